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
  int recursive_calls; // call sites inside its own cycle, other than `tail_calls`
  int recursion_depth;
  bool ends_in_base_cases; // its deepest copy has only these
  bool has_loop;
  bool has_tail_call, recurses_in_loop;
} RoutinePlan;

struct InliningPlan {
  RoutinePlan *routines;  // by index
  GHashTable *inlined;    // the calls, outside cycles, to inline
  GHashTable *tail_calls; // of a routine to itself, which become loops in each copy
};

typedef struct {
  InliningPlan *plan;
  const UppRoutine *caller;
  bool is_main;
  int loop_depth;
} Planner;

static bool is_worth_inlining(const Planner *planner, const UppRoutine *callee) {
  const RoutinePlan *routines = planner->plan->routines;
  int size = routines[callee->index].size;
  int total = routines[planner->caller->index].size + size;
  bool is_in_loop = planner->loop_depth > 0;
  // Beside a loop of the callee's own, a call costs little.
  if (!callee->body || callee->origin->is_recursive || routines[callee->index].has_loop)
    return false;
  if (is_in_loop && size <= SMALL_CALLEE)
    return total <= UPP_LARGEST_ORDINARY;
  if (total > LARGEST_CALLER || (planner->is_main && !is_in_loop)) // that call runs once
    return false;
  return size <=
         (is_in_loop || planner->caller->origin->is_recursive ? LARGEST_CALLEE : SMALL_CALLEE);
}

static void plan_expr(UppExpr **place, void *context) {
  Planner *planner = context;
  UppExpr *expr = *place;
  upp_each_operand(expr, plan_expr, planner);
  if (expr->kind != UPP_CALL)
    return;
  RoutinePlan *routines = planner->plan->routines;
  RoutinePlan *caller = &routines[planner->caller->index];
  const UppRoutine *callee = expr->call.routine;
  if (g_hash_table_contains(planner->plan->tail_calls, expr)) {
    caller->has_tail_call = true;
  } else if (callee->origin->component == planner->caller->origin->component) {
    caller->recursive_calls++;
    caller->recurses_in_loop |= planner->loop_depth > 0;
  } else if (is_worth_inlining(planner, callee)) {
    g_hash_table_add(planner->plan->inlined, expr);
    caller->size += routines[callee->index].size;
  }
}

static void plan_stmt(UppStmt **place, void *context) {
  Planner *planner = context;
  bool is_loop = (*place)->kind == UPP_WHILE;
  planner->plan->routines[planner->caller->index].has_loop |= is_loop;
  planner->loop_depth += is_loop;
  upp_each_part(*place, plan_expr, plan_stmt, planner);
  planner->loop_depth -= is_loop;
}

static void find_tail_calls(GPtrArray *calls, const UppRoutine *routine, const UppStmt *stmt) {
  UppExpr *last = NULL;
  if (stmt->kind == UPP_BLOCK && stmt->block.count > 0) {
    find_tail_calls(calls, routine, stmt->block.statements[stmt->block.count - 1]);
  } else if (stmt->kind == UPP_IF) {
    find_tail_calls(calls, routine, stmt->branch.then);
    find_tail_calls(calls, routine, stmt->branch.otherwise);
  } else if (stmt->kind == UPP_PERFORM) {
    last = stmt->action;
  } else if (stmt->kind == UPP_ASSIGN && stmt->assign.variable == routine->result) {
    last = stmt->assign.value;
  }
  if (last && last->kind == UPP_CALL && last->call.routine == routine)
    g_ptr_array_add(calls, last);
}

// A lone tail call is worth copying like any other call. Several would use up the room too soon.
static void plan_tail_calls(InliningPlan *plan, const UppRoutine *routine) {
  g_autoptr(GPtrArray) calls = g_ptr_array_new();
  find_tail_calls(calls, routine, routine->body);
  for (guint i = 0; calls->len > 1 && i < calls->len; i++)
    g_hash_table_add(plan->tail_calls, calls->pdata[i]);
}

// The routines of one cycle get the same depth: the greatest at which the largest still fits.
static void plan_recursion(InliningPlan *plan, UppRoutine **cycle, guint count, int largest) {
  int size = 0, calls = 0;
  bool loops = false;
  for (guint i = 0; i < count; i++) {
    loops |= plan->routines[cycle[i]->index].has_tail_call;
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
  plan_tail_calls(plan, routine);
  if (is_ordinary)
    plan_stmt(&routine->body, &(Planner){plan, routine, is_main, 0});
}

InliningPlan *inlining_plan(const UppProgram *program, int level) {
  InliningPlan *plan = g_new(InliningPlan, 1);
  *plan = (InliningPlan){g_new0(RoutinePlan, (gsize)program->routine_count),
                         g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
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
  g_hash_table_unref(plan->tail_calls);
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
  if (g_hash_table_contains(plan->tail_calls, call))
    return (Inlining){false, caller_depth};
  if (caller_depth < inlining_recursion_depth(plan, callee))
    return (Inlining){!inlining_is_late(plan, callee, caller_depth + 1), caller_depth + 1};
  return (Inlining){false, 0};
}
