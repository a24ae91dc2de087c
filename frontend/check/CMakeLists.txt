add_layer(check
  SOURCES call.c call_graph.c check.c constants.c expression.c letter_case.c names.c warnings.c
  LINKS syntax)
