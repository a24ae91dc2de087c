// Chooses the loops for LLVM's vectoriser, which knows maxima, products, and reversed and strided
// accesses, but gives up at a check. Loop versioning has made copies that have none. This is only a
// forecast, to save compile time: LLVM decides what is safe.
#include "irgen/vectorise/vectorise.h"

#include "irgen/upp/walk.h"
#include "irgen/vectorise/planner.h"

enum { LARGEST_LOOP = 150 }; // in nodes

typedef struct {
  Planner *planner;
  const Loop *loop;
  GHashTable *defined; // the variables that this iteration has surely assigned
  GPtrArray *accesses;
  const UppVariable *reduction; // which the current statement may read, once
  bool is_conditional;
} Forecast;

static void refuse_if(const Forecast *forecast, bool condition) {
  planner_refuse_if(forecast->planner, condition, "LLVM would decline it");
}

// The kernel has its own copy of each variable, which a callee would not see.
static void note_variable(const Forecast *forecast, const UppVariable *variable) {
  bool is_assigned = g_hash_table_contains(forecast->loop->assignments, variable);
  planner_stand_in(forecast->planner, variable)->is_assigned = is_assigned;
  refuse_if(forecast, is_assigned && variable->is_global && forecast->loop->makes_call);
}

static void note_access(const Forecast *forecast, UppAccess *access) {
  refuse_if(forecast, access->is_checked || !loop_invariant(forecast->loop, access->array));
  g_ptr_array_add(forecast->accesses, access);
}

static bool only_computes(const Facts *facts, const UppRoutine *routine) {
  const RoutineFacts *own = facts_of(facts, routine);
  return !own->is_recursive && !own->effects.uses_arrays && !own->effects.written_globals &&
         !own->effects.does_io;
}

static void forecast_expr(UppExpr **place, void *context) {
  Forecast *forecast = context;
  UppExpr *expr = *place;
  if (expr->kind == UPP_VARIABLE) {
    note_variable(forecast, expr->variable);
    bool is_carried = !loop_keeps(forecast->loop, expr->variable) &&
                      !g_hash_table_contains(forecast->defined, expr->variable);
    refuse_if(forecast, is_carried && expr->variable != forecast->reduction);
    forecast->reduction = is_carried ? NULL : forecast->reduction;
  } else if (expr->kind == UPP_LOAD) {
    note_access(forecast, &expr->access);
  }
  refuse_if(forecast, expr->kind == UPP_ALLOC || expr->kind == UPP_PRIMITIVE ||
                          (expr->kind == UPP_CALL &&
                           !only_computes(forecast->loop->facts, expr->call.routine)) ||
                          (expr->kind == UPP_BINARY && operator_is_division(expr->binary.op) &&
                           !upp_is_constant(expr->binary.right)));
  upp_each_operand(expr, forecast_expr, forecast);
}

// Whether the variable is one of the operands of a chain of sums, of products, or of a call.
static bool is_reduced(const UppExpr *value, const UppVariable *variable, Operator op) {
  if (upp_is_binary(value, op))
    return is_reduced(value->binary.left, variable, op) ||
           is_reduced(value->binary.right, variable, op);
  if (op == OP_ADD && (upp_is_unary(value, UPP_ADD_CONSTANT) || upp_is_binary(value, OP_SUBTRACT)))
    return is_reduced(value->kind == UPP_UNARY ? value->unary.operand : value->binary.left,
                      variable, op);
  return value->kind == UPP_VARIABLE && value->variable == variable;
}

// The variable that the statement may accumulate into, as `if a[i] > most then most := a[i]` does.
static const UppVariable *reduction_of(const UppStmt *stmt) {
  if (stmt->kind == UPP_ASSIGN) {
    const UppVariable *variable = stmt->assign.variable;
    const UppExpr *value = stmt->assign.value;
    bool reduces = value->kind == UPP_CALL || is_reduced(value, variable, OP_ADD) ||
                   is_reduced(value, variable, OP_MULTIPLY);
    return reduces ? variable : NULL;
  }
  if (stmt->kind != UPP_IF || stmt->branch.then->kind != UPP_ASSIGN ||
      stmt->branch.condition->kind != UPP_BINARY || !upp_is_empty(stmt->branch.otherwise))
    return NULL;
  const UppExpr *test = stmt->branch.condition, *value = stmt->branch.then->assign.value;
  bool keeps_extreme =
      upp_same_value(test->binary.left, value) || upp_same_value(test->binary.right, value);
  return keeps_extreme ? stmt->branch.then->assign.variable : NULL;
}

// A store under a mask is very slow on some processors.
static void forecast_stmt(UppStmt **place, void *context) {
  Forecast forecast = *(Forecast *)context;
  UppStmt *stmt = *place;
  forecast.reduction = reduction_of(stmt);
  if (forecast.reduction && !loop_assigns_once(forecast.loop, forecast.reduction))
    forecast.reduction = NULL;
  forecast.is_conditional |= stmt->kind == UPP_IF;
  upp_each_part(stmt, forecast_expr, forecast_stmt, &forecast);
  if (stmt->kind == UPP_STORE) {
    UppAccess *access = &stmt->store.access;
    refuse_if(&forecast, forecast.is_conditional || !access->index ||
                             loop_invariant(forecast.loop, access->index));
    note_access(&forecast, access);
  } else if (stmt->kind == UPP_ASSIGN) {
    note_variable(&forecast, stmt->assign.variable);
    if (!forecast.is_conditional && (forecast.reduction || !reduction_of(stmt)))
      g_hash_table_add(forecast.defined, stmt->assign.variable);
  }
}

// As in a[i] := a[i - 1], where each iteration needs the one before.
static void note_recurrence(UppStmt *stmt, void *context) {
  const Forecast *forecast = context;
  const UppAccess *store = &stmt->store.access;
  for (guint i = 0; stmt->kind == UPP_STORE && i < forecast->accesses->len; i++) {
    const UppAccess *other = forecast->accesses->pdata[i];
    int32_t ahead = upp_index_offset(store) - upp_index_offset(other);
    refuse_if(forecast, upp_same_value(other->array, store->array) &&
                            upp_same_value(other->index, store->index) &&
                            (forecast->loop->is_upward ? ahead > 0 : ahead < 0));
  }
}

const LanePlan *plan_hand_over(Arena *arena, const Facts *facts, UppStmt *stmt) {
  g_auto(Loop) loop = loop_analyse(arena, facts, stmt);
  g_auto(Planner) planner;
  planner_start(&planner, arena, facts, &loop, 0);
  UppExpr *condition = stmt->loop.condition;
  if (upp_node_count(stmt) > LARGEST_LOOP || loop.holds_loop || !planner_count(&planner, &loop) ||
      plan_is_short(planner.plan))
    return NULL;
  g_autoptr(GHashTable) defined = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) accesses = g_ptr_array_new();
  g_hash_table_add(defined, loop.counter);
  if (condition->kind == UPP_VARIABLE)
    g_hash_table_add(defined, condition->variable);
  Forecast forecast = {&planner, &loop, defined, accesses, NULL, false};
  forecast_stmt(&stmt, &forecast);
  upp_walk(stmt, (UppVisitor){NULL, note_recurrence, &forecast});
  planner.plan->handed_loop = stmt;
  return planner.refusal || accesses->len == 0 ? NULL : planner.plan;
}

static bool try_loop(const LoopSite *site, UppStmt **loop) {
  if (site->height == 0 && site->depth >= HOT_DEPTH && !(*loop)->is_speculated &&
      plan_hand_over(site->arena, site->facts, *loop))
    (*loop)->is_speculated =
        facts_remark(site->facts, (*loop)->position, NULL, "handed to LLVM's vectoriser", NULL);
  return true;
}

void vectorise_hand_over(Arena *arena, UppProgram *program, const Facts *facts) {
  loop_run_pass(arena, program, facts, try_loop);
}
