add_layer(views
  SOURCES call_graph.c folding.c frames.c page.c rewrites.c
  LINKS pipeline)
embeds(page.c page/page.html page/page.css page/page.js page/pane.js page/syntax.js)
