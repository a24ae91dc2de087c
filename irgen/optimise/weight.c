// Weighs each routine: how large it is, and how often it may run. Only hot code is made
// larger to be made faster.
#include "irgen/optimise/facts.h"

#include "irgen/upp/walk.h"

typedef struct {
  Facts *facts;
  int loop_depth, heat;
} Scale;

static void note_calls(UppExpr **place, void *context) {
  const Scale *scale = context;
  UppExpr *expr = *place;
  if (expr->kind == UPP_CALL) {
    RoutineFacts *callee = facts_of(scale->facts, expr->call.routine);
    callee->loop_depth = MAX(callee->loop_depth, scale->loop_depth);
  }
  if (expr->makes_call)
    upp_each_operand(expr, note_calls, context);
}

static void weigh(UppStmt **place, void *context) {
  Scale *scale = context;
  bool is_loop = upp_is_loop(*place);
  scale->loop_depth += is_loop;
  scale->heat = MAX(scale->heat, scale->loop_depth);
  upp_each_part(*place, note_calls, weigh, scale);
  scale->loop_depth -= is_loop;
}

void facts_find_weights(Facts *facts) {
  for (int i = facts->program->routine_count; i-- > 0;) {
    UppRoutine *routine = facts->callees_first[i];
    RoutineFacts *own = facts_of(facts, routine);
    facts->most_formals = MAX(facts->most_formals, routine->formal_count);
    if (!routine->body)
      continue;
    own->loop_depth = MAX(own->loop_depth, own->is_recursive || routine->is_exported);
    Scale scale = {facts, .loop_depth = own->loop_depth};
    weigh(&routine->body, &scale);
    own->heat = scale.heat;
    own->size = upp_node_count(routine->body);
  }
}

static int compare_claims(const void *left, const void *right) {
  const RoutineFacts *a = *(RoutineFacts *const *)left, *b = *(RoutineFacts *const *)right;
  return a->heat != b->heat ? b->heat - a->heat : a->size - b->size;
}

// The hottest routines come first, and among equals the smallest.
void facts_limit_effort(Facts *facts) {
  enum { MOST_OPTIMISED = 20000 }; // in nodes: about 4,000 lines
  g_autoptr(GPtrArray) claims = g_ptr_array_new();
  for (int i = 0; i < facts->program->routine_count; i++)
    if (facts->routines[i].is_reachable)
      g_ptr_array_add(claims, &facts->routines[i]);
  g_ptr_array_sort(claims, compare_claims);
  int total = 0;
  for (guint i = 0; i < claims->len; i++) {
    RoutineFacts *own = claims->pdata[i];
    total += own->size;
    own->is_cold = total > MOST_OPTIMISED;
    facts->has_cold_routine |= own->is_cold;
  }
}
