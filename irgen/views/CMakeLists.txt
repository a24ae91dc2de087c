add_layer(views
  SOURCES folding.c frames.c page.c picture.c rewrites.c routine.c
  LINKS pipeline)
embeds(page.c page/page.html page/page.css page/page.js page/pane.js page/syntax.js)
