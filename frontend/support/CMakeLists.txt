add_layer(support HEADERS *.h LINKS runtime PkgConfig::GLIB PkgConfig::JANSSON Threads::Threads)
# glibc's obstack macros align an address by adding it to a null pointer.
set_source_files_properties(arena.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
