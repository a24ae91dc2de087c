add_layer(optimise
  SOURCES base_cases.c carries.c facts.c globals.c induction.c inlining.c loop.c recursion.c
          versioning.c weight.c
  LINKS fold)
