add_layer(prove
  SOURCES counterexample.c instance.c prove.c sample.c trial.c z3.c
  LINKS check fold lower)
