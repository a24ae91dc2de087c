add_layer(lower
  SOURCES expression.c for.c lower.c
  LINKS pp upp)
