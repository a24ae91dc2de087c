add_layer(page HEADERS page.h LINKS machine pipeline support upp views)
file(GLOB assets *.html *.css *.js)
embeds(page.c ${assets})
