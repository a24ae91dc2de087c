// Plans inlining from the sizes of routines, counted in UPP nodes, callees first.
#include "irgen/llvm/inlining.h"

#include "irgen/upp/bulk.h"
#include "irgen/upp/effects.h"
#include "irgen/upp/walk.h"

enum {
  SMALL_CALLEE = 40,      // always worth inlining
  LARGEST_CALLEE = 160,   // worth inlining where it is called often
  LARGEST_CALLER = 2000,  // beyond it, only small callees in loops are inlined
  LARGEST_UNROLLED = 260, // a recursive routine, with all its copies inside it
  DEEPEST_UNROLLING = 6,
};

typedef struct {
  int size;            // with what is inlined in it
  int recursive_calls; // call sites inside its own cycle, that do not become loops
  int recursion_depth;
  bool ends_in_base_cases; // its deepest copy has only these
  bool has_loop;
  bool loops_by_call, recurses_in_loop;
} RoutinePlan;

struct InliningPlan {
  RoutinePlan *routines; // by index
  GHashTable *inlined;   // the calls, outside cycles, to inline
};

typedef struct {
  InliningPlan *plan;
  const UppRoutine *caller;
  bool is_main;
  int loop_depth;
} Inliner;

// A lone tail call is worth copying like any other call. Several would use up the room too soon, so
// each copy of the routine makes them to itself.
static bool becomes_loop(const UppExpr *call) {
  return call->call.is_tail && call->call.routine->tail_call_count > 1;
}

static bool is_worth_inlining(const Inliner *inliner, const UppRoutine *callee) {
  const RoutinePlan *routines = inliner->plan->routines;
  int size = routines[callee->index].size;
  int total = routines[inliner->caller->index].size + size;
  bool is_in_loop = inliner->loop_depth > 0;
  // Beside a loop of the callee's own, a call costs little.
  if (!callee->body || callee->origin->is_recursive || routines[callee->index].has_loop)
    return false;
  if (is_in_loop && size <= SMALL_CALLEE)
    return total <= UPP_LARGEST_ORDINARY;
  if (total > LARGEST_CALLER || (inliner->is_main && !is_in_loop)) // that call runs once
    return false;
  return size <=
         (is_in_loop || inliner->caller->origin->is_recursive ? LARGEST_CALLEE : SMALL_CALLEE);
}

static void plan_expr(UppExpr **place, void *context) {
  Inliner *inliner = context;
  UppExpr *expr = *place;
  upp_each_operand(expr, plan_expr, inliner);
  if (expr->kind != UPP_CALL)
    return;
  RoutinePlan *routines = inliner->plan->routines;
  RoutinePlan *caller = &routines[inliner->caller->index];
  const UppRoutine *callee = expr->call.routine;
  if (becomes_loop(expr)) {
    caller->loops_by_call = true;
  } else if (callee->origin->component == inliner->caller->origin->component) {
    caller->recursive_calls++;
    caller->recurses_in_loop |= inliner->loop_depth > 0;
  } else if (is_worth_inlining(inliner, callee)) {
    g_hash_table_add(inliner->plan->inlined, expr);
    caller->size += routines[callee->index].size;
  }
}

static void plan_stmt(UppStmt **place, void *context) {
  Inliner *inliner = context;
  bool is_loop = (*place)->kind == UPP_WHILE;
  inliner->plan->routines[inliner->caller->index].has_loop |= is_loop;
  inliner->loop_depth += is_loop;
  upp_each_part(*place, plan_expr, plan_stmt, inliner);
  inliner->loop_depth -= is_loop;
}

// The routines of one cycle get the same depth: the greatest at which the largest still fits.
static void plan_recursion(InliningPlan *plan, UppRoutine **cycle, guint count, int largest) {
  int size = 0, calls = 0;
  bool loops = false;
  for (guint i = 0; i < count; i++) {
    loops |= plan->routines[cycle[i]->index].loops_by_call;
    size = MAX(size, plan->routines[cycle[i]->index].size);
    calls = MAX(calls, plan->routines[cycle[i]->index].recursive_calls);
  }
  int depth = 0;
  for (int64_t copies = calls, total = size;
       calls + loops > 1 && depth < DEEPEST_UNROLLING && (total += copies * size) <= largest;
       copies *= calls)
    depth++;
  for (guint i = 0; i < count; i++) {
    RoutinePlan *own = &plan->routines[cycle[i]->index];
    own->ends_in_base_cases = (calls + loops > 1 || own->recurses_in_loop) &&
                              cycle[i]->base_cases && cycle[i]->bulk == UPP_BULK_ORDINARY;
    own->recursion_depth = depth + own->ends_in_base_cases;
  }
}

static void plan_routine(InliningPlan *plan, UppRoutine *routine, bool is_main) {
  bool is_ordinary = routine->bulk == UPP_BULK_ORDINARY;
  plan->routines[routine->index].size =
      is_ordinary ? upp_node_count(routine->body) : UPP_LARGEST_ORDINARY;
  if (is_ordinary)
    plan_stmt(&routine->body, &(Inliner){plan, routine, is_main, 0});
}

InliningPlan *inlining_plan(const UppProgram *program, int level) {
  InliningPlan *plan = g_new(InliningPlan, 1);
  *plan = (InliningPlan){g_new0(RoutinePlan, (gsize)program->routine_count),
                         g_hash_table_new(NULL, NULL)};
  if (level == 0)
    return plan;
  g_autoptr(GPtrArray) order = upp_routines_callees_first(program);
  UppRoutine **routines = (UppRoutine **)order->pdata;
  for (guint first = 0, end = 0; first < order->len; first = end) {
    end = upp_cycle_end(order, first);
    for (guint i = first; i < end; i++)
      if (routines[i]->body)
        plan_routine(plan, routines[i], routines[i] == program->main);
    if (level >= 2)
      plan_recursion(plan, routines + first, end - first, LARGEST_UNROLLED * (level - 1));
  }
  return plan;
}

void inlining_free(InliningPlan *plan) {
  g_free(plan->routines);
  g_hash_table_unref(plan->inlined);
  g_free(plan);
}

int inlining_recursion_depth(const InliningPlan *plan, const UppRoutine *routine) {
  return plan->routines[routine->index].recursion_depth;
}

bool inlining_is_late(const InliningPlan *plan, const UppRoutine *routine, int depth) {
  const RoutinePlan *own = &plan->routines[routine->index];
  return own->ends_in_base_cases && depth == own->recursion_depth;
}

Inlining inlining_of_call(const InliningPlan *plan, const UppRoutine *caller, int caller_depth,
                          const UppExpr *call) {
  const UppRoutine *callee = call->call.routine;
  if (callee->origin->component != caller->origin->component)
    return (Inlining){g_hash_table_contains(plan->inlined, call), 0};
  if (becomes_loop(call))
    return (Inlining){false, caller_depth};
  if (caller_depth < inlining_recursion_depth(plan, callee))
    return (Inlining){!inlining_is_late(plan, callee, caller_depth + 1), caller_depth + 1};
  return (Inlining){false, 0};
}
