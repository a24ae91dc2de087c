add_layer(pp HEADERS *.h LINKS runtime support)

# A processor guesses a few comparisons better than one jump that goes everywhere.
set_source_files_properties(interpret.c PROPERTIES COMPILE_OPTIONS -fno-jump-tables)
