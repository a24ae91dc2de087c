// The passes that ppc runs on folded UPP, because they need what LLVM does not know.
#pragma once

#include "irgen/upp/upp.h"

// From -O1. Moves globals out of memory: into constants, or into the main block's locals.
void optimise_globals(Arena *arena, UppProgram *program);

// From -O2. Tests the indexes of a counting loop once, before it, and then runs a copy of the loop
// that does not check them.
void optimise_loop_checks(Arena *arena, UppProgram *program);
