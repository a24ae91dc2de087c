add_layer(views
  SOURCES folding.c frames.c picture.c rewrites.c routine.c
  LINKS pipeline)
