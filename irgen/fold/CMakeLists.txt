add_layer(fold
  SOURCES arithmetic.c fold.c program.c
  LINKS upp)
