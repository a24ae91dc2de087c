// The passes that ppc runs on folded UPP, because they need what LLVM does not know.
#pragma once

#include "irgen/upp/upp.h"

// From -O1. Moves globals out of memory: into constants, or into the main block's locals.
void optimise_globals(Arena *arena, UppProgram *program);

// From -O2. Fills in the `base_cases` of recursive routines.
void optimise_base_cases(Arena *arena, UppProgram *program);

// Fills in each routine's `loop_depth`. Code inside HOT_DEPTH loops or more is taken to be hot.
void optimise_find_loop_depths(UppProgram *program);
enum { HOT_DEPTH = 2 };

// From -O2, on x86. These two give a LanePlan to the loops and to the `if`s that would gain by one.
void optimise_vector_loops(Arena *arena, UppProgram *program);
void optimise_branches(Arena *arena, UppProgram *program);

// From -O2, on x86. Fills in `is_seldom_negative`.
void optimise_carries(UppProgram *program);

// From -O2. Tests the indexes of a hot counting loop once, before it, and then runs a copy of the
// loop that does not check them.
void optimise_loop_checks(Arena *arena, UppProgram *program);
