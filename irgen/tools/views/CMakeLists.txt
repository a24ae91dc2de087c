add_layer(views HEADERS views.h LINKS fold java passes pipeline pp support target upp)
