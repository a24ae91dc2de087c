add_layer(passes
  SOURCES divisions.c halves.c loops.c returns.c run.c
  LINKS llvm)
