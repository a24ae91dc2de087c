// Decides which calls are inlined. LLVM's own inliner would let a caller grow without bound, and
// does not inline a routine into itself.
#pragma once

#include "irgen/upp/upp.h"

typedef struct InliningPlan InliningPlan;

typedef struct {
  bool is_inlined;
  int depth; // the copy of the callee to call
} Inlining;

InliningPlan *inlining_plan(const UppProgram *program, int level);
void inlining_free(InliningPlan *plan);

// How many extra copies of a recursive routine are emitted, each to be inlined in the one before.
int inlining_recursion_depth(const InliningPlan *plan, const UppRoutine *routine);
// Whether this copy is the routine's base cases. It is inlined only after LLVM has merged the calls
// that are alike, which it could no longer do once each stood under a test of its own.
bool inlining_is_late(const InliningPlan *plan, const UppRoutine *routine, int depth);
#define INLINED_LATE "ppc-inlined-late" // the attribute of such a copy
Inlining inlining_of_call(const InliningPlan *plan, const UppRoutine *caller, int caller_depth,
                          const UppExpr *call);
