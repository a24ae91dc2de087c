add_layer(passes
  SOURCES divisions.c halves.c last_stores.c loops.c records.c run.c
  LINKS llvm)
