add_layer(check
  SOURCES call.c call_graph.c check.c expression.c names.c warnings.c
  LINKS syntax)
