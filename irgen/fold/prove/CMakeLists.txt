add_layer(prove HEADERS prove.h LINKS check fold lower support syntax upp)
