// From checked PP to UPP. Nothing after this stage reads PP.
#pragma once

#include "frontend/pp/pp.h"
#include "irgen/upp/upp.h"

typedef struct {
  UppMachine machine;
  bool has_checks;
  bool is_for_optimiser; // rather than for a reader: it changes the shape of `for` loops
} LowerOptions;

// A program that exports routines is a library: its main block is left out.
UppProgram *lower_program(Arena *arena, const PpProgram *program, LowerOptions options);
