add_layer(page
  SOURCES build.c jobs.c page.c run.c
  LINKS lecture record)
file(GLOB assets *.html *.css *.js)
embeds(page.c ${assets})
