add_layer(page HEADERS page.h LINKS fold machine pipeline support upp views)
file(GLOB assets *.html *.css *.js)
embeds(page.c ${assets})
