add_layer(pp
  SOURCES interpret.c json.c pp.c print.c
  LINKS support PkgConfig::JANSSON)

# A processor guesses a few comparisons better than one jump that goes everywhere.
set_source_files_properties(interpret.c PROPERTIES COMPILE_OPTIONS -fno-jump-tables)
