add_layer(passes
  SOURCES divisions.c halves.c loops.c run.c
  LINKS llvm)
