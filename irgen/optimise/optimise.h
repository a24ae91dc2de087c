// The passes that ppc runs on folded UPP, because they need what LLVM does not know.
#pragma once

#include "irgen/optimise/facts.h"

// Moves globals out of memory: into constants, or into the main block's locals.
void optimise_globals(Arena *arena, UppProgram *program);

// Gives each call of a small function that returns an array its own copy of that function. Returns
// whether it made any, and so left `facts` out of date.
bool optimise_clone_helpers(Arena *arena, UppProgram *program, const Facts *facts);

// Rewrites `a - a / b * b` as `a mod b`.
void optimise_remainders(Arena *arena, UppProgram *program);

// Loop versioning: tests the indexes of a hot counting loop once, before it, and then runs a copy
// of the loop that does not check them.
void optimise_loop_checks(Arena *arena, UppProgram *program, const Facts *facts);
