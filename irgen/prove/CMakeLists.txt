add_layer(prove
  SOURCES counterexample.c formula.c prove.c z3.c
  LINKS fold)
