add_layer(optimise
  SOURCES ahead.c arrays.c base_cases.c facts.c fill.c formulas.c globals.c induction.c inlining.c loop.c nil.c
          recursion.c regions.c remainders.c split.c timeline.c versioning.c weight.c
  LINKS fold)
