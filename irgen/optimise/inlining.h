// Decides which calls are inlined; LLVM then does it. Its own inliner would let a caller grow
// without bound, and does not inline a routine into itself.
//
// A recursive routine is inlined by way of numbered copies. Copy 0 is the routine. Its recursive
// calls go to copy 1, whose own go to copy 2, and so on; the last copy calls the routine again. All
// but copy 0 are then inlined away.
#pragma once

#include "irgen/optimise/facts.h"

typedef struct InliningPlan InliningPlan;

// `room` is how many nodes a recursive routine may grow to; with 0, it has no copies.
InliningPlan *inlining_plan(Arena *arena, const Facts *facts, int room);
void inlining_free(InliningPlan *plan);

typedef struct {
  int copy; // of the callee
  bool is_inlined;
} Callee;

// These three take a NULL plan for one that inlines nothing.
int inlining_last_copy(const InliningPlan *plan, const UppRoutine *routine);
Callee inlining_callee(const InliningPlan *plan, const UppRoutine *caller, int copy,
                       const UppExpr *call);
// The body of a last copy that holds only the routine's base cases, or else NULL.
UppStmt *inlining_base_cases(const InliningPlan *plan, const UppRoutine *routine, int copy);

// Whether the loop is small, and seems to run only a few times, so that it is worth unrolling.
bool inlining_is_short_loop(UppStmt *stmt);

// base_cases.c. Returns NULL if the routine has none that is small.
UppStmt *inlining_find_base_cases(Arena *arena, const Facts *facts, UppRoutine *routine);
