generate_parser(generated pp)
add_layer(syntax FOLDERS repair HEADERS parse.h token.h SOURCES ${generated} LINKS pp support)
