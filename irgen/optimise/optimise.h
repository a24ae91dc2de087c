// The passes that ppc runs on folded UPP, because they need what LLVM does not know.
#pragma once

#include "irgen/optimise/facts.h"

// Moves globals out of memory: into constants, or into the main block's locals.
void optimise_globals(Arena *arena, UppProgram *program);

// Loop versioning: tests the indexes of a hot counting loop once, before it, and then runs a copy
// of the loop that does not check them.
void optimise_loop_checks(Arena *arena, UppProgram *program, const Facts *facts);

// Returns the set of divisions whose dividend is seldom negative, and that a loop waits for.
GHashTable *optimise_find_carries(const Facts *facts);
