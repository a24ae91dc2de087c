generate_parser(generated pp)
add_layer(syntax
  SOURCES parse.c repair/keyword.c repair/pascal.c repair/repair.c syntax_error.c token.c
          ${generated}
  LINKS pp)
