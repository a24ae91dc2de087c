generate_parser(generated upp)
add_layer(upp HEADERS build.h interpret.h parse.h print.h query.h scale.h upp.h verify.h walk.h
          SOURCES ${generated} LINKS runtime support)

# A processor guesses a few comparisons better than one jump that goes everywhere.
set_source_files_properties(interpret.c PROPERTIES COMPILE_OPTIONS -fno-jump-tables)
