add_layer(mark HEADERS grade.h LINKS pipeline pp support target)
