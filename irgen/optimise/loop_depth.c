// Estimates how often each routine runs, so that only hot code is made larger to be made faster.
#include "irgen/optimise/optimise.h"

#include "irgen/upp/effects.h"
#include "irgen/upp/walk.h"

static void note_calls(UppExpr **place, void *depth) {
  UppExpr *expr = *place;
  if (expr->kind == UPP_CALL)
    expr->call.routine->loop_depth = MAX(expr->call.routine->loop_depth, *(int *)depth);
  upp_each_operand(expr, note_calls, depth);
}

static void visit(UppStmt **place, void *outer_depth) {
  int depth = *(int *)outer_depth + ((*place)->kind == UPP_WHILE);
  upp_each_part(*place, note_calls, visit, &depth);
}

void optimise_find_loop_depths(UppProgram *program) {
  g_autoptr(GPtrArray) order = upp_routines_callees_first(program);
  for (guint i = order->len; i-- > 0;) {
    UppRoutine *routine = order->pdata[i];
    if (routine->origin->is_recursive || routine->origin->is_exported)
      routine->loop_depth = MAX(routine->loop_depth, 1);
    int depth = routine->loop_depth;
    if (routine->body)
      visit(&routine->body, &depth);
  }
}
