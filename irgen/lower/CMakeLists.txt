add_layer(lower HEADERS lower.h LINKS pp support upp)
