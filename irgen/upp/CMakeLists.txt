generate_parser(generated upp)
add_layer(upp
  SOURCES build.c complete.c flat_memory.c interpret.c parse.c parse_expr.c print.c scale.c
          sorts.c verify.c walk.c ${generated}
  LINKS support)
