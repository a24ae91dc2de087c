add_layer(check HEADERS check.h LINKS pp support)
