generate_parser(generated upp)
add_layer(upp
  SOURCES build.c complete.c elements.c flat_memory.c interpret.c parse.c parse_expr.c print.c scale.c
          sorts.c verify.c walk.c ${generated}
  LINKS support)

# A processor guesses a few comparisons better than one jump that goes everywhere.
set_source_files_properties(interpret.c PROPERTIES COMPILE_OPTIONS -fno-jump-tables)
