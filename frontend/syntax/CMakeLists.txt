generate_parser(generated pp)
add_layer(syntax
  SOURCES parse.c repair/dialect.c repair/keyword.c repair/pascal.c repair/repair.c syntax_error.c
          token.c words.c ${generated}
  LINKS pp)
