// Keeps compile time linear. Many of LLVM's algorithms take time quadratic, or worse, in a
// function's length, its depth of loops, its branches or its live values. So no function is allowed
// to be large: a routine that passes the budget is split into parts, each a function of its own.
#pragma once

#include "irgen/optimise/inlining.h"

// In units of about one instruction. Unoptimised code has more room, so that it stays as written.
enum { OPTIMISED_BUDGET = 2500, PLAIN_BUDGET = 10000 };

// Fills in `facts->parts`. `inlining` may be NULL.
void split_large_routines(Facts *facts, const InliningPlan *inlining, int budget);
