add_layer(pipeline
  SOURCES back.c compilation.c front.c halves.c pipeline.c stages.c
  LINKS check lower target vectorise)
