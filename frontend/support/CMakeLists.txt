add_layer(support
  SOURCES arena.c big_stack.c calls.c diagnostics.c excerpt.c graph.c listing.c operator.c source.c
          spelling.c
  LINKS runtime PkgConfig::GLIB Threads::Threads)
# glibc's obstack macros align an address by adding it to a null pointer.
set_source_files_properties(arena.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
