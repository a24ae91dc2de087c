add_layer(grade
  SOURCES answer.c grade.c harness_mips.c harness_x86.c inputs.c judge.c report.c run.c sandbox.c
  LINKS pipeline)
