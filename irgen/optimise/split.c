// Adds up the cost of each tree, from the leaves. Where the sum passes the budget, that tree
// becomes a part, and then costs only a call.
#include "irgen/optimise/split.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

// Beyond the 1 that each node costs.
enum { CALL_COST = 4, BRANCH_COST = 6, LOOP_COST = 30 };
// A loop makes all that it holds this much dearer, so a deep nest soon passes the budget.
enum { NESTING_PERCENT = 8 };

typedef struct {
  Facts *facts;
  const InliningPlan *inlining;
  int budget;
  int *routine_costs; // by index, of those seen so far
  const UppRoutine *routine;
  int cost; // of the siblings seen so far
} Splitter;

// Returns the cost of calling it.
static int make_part(const Splitter *splitter, void *first, int length) {
  g_hash_table_insert(splitter->facts->parts, first, GINT_TO_POINTER(length));
  facts_of(splitter->facts, splitter->routine)->is_split = true;
  return CALL_COST;
}

static int own_cost(const Splitter *splitter, const UppExpr *expr) {
  if (expr->kind == UPP_CALL &&
      inlining_callee(splitter->inlining, splitter->routine, 0, expr).is_inlined)
    return splitter->routine_costs[expr->call.routine->index];
  if (expr->kind == UPP_CALL || expr->kind == UPP_PRIMITIVE || expr->kind == UPP_ALLOC)
    return CALL_COST;
  if (expr->kind == UPP_BINARY)
    return operator_is_logical(expr->binary.op) || expr->binary.mark == UPP_CHECKED ? BRANCH_COST
                                                                                    : 0;
  if (expr->kind == UPP_VARIABLE) // it may be kept in a register, and stored at each way out
    return expr->variable->is_global ? BRANCH_COST : 0;
  return expr->kind == UPP_LOAD && expr->access.is_checked ? BRANCH_COST : 0;
}

// The siblings count too, since a call may have any number of arguments.
static void split_expr(UppExpr **place, void *context) {
  Splitter *outer = context, inner = *outer;
  UppExpr *expr = *place;
  inner.cost = 0;
  upp_each_operand(expr, split_expr, &inner);
  int cost = 1 + inner.cost + own_cost(outer, expr);
  bool is_worth_a_call = cost > LOOP_COST && upp_gives_value(expr) && expr->kind != UPP_LINEAR;
  outer->cost +=
      is_worth_a_call && outer->cost + cost > outer->budget ? make_part(outer, expr, 1) : cost;
}

static void split_sequence(UppStmt **place, void *context);

static int stmt_cost(const Splitter *outer, UppStmt *stmt) {
  Splitter inner = *outer;
  inner.cost = 0;
  upp_each_part(stmt, split_expr, split_sequence, &inner);
  if (upp_is_loop(stmt))
    return LOOP_COST + inner.cost + inner.cost * NESTING_PERCENT / 100;
  bool is_plain = stmt->kind == UPP_ASSIGN && !stmt->assign.variable->is_global;
  return 1 + inner.cost + (is_plain ? 0 : BRANCH_COST);
}

// A part is a run of statements.
static void split_sequence(UppStmt **place, void *context) {
  Splitter *splitter = context;
  bool is_block = (*place)->kind == UPP_BLOCK;
  UppStmt **statements = is_block ? (*place)->block.statements : place;
  int count = is_block ? (*place)->block.count : 1, first = 0, run_cost = 0;
  for (int i = 0; i < count; i++) {
    run_cost += stmt_cost(splitter, statements[i]);
    if (run_cost > splitter->budget) {
      splitter->cost += make_part(splitter, statements[first], i + 1 - first);
      first = i + 1;
      run_cost = 0;
    }
  }
  splitter->cost += run_cost;
}

void split_large_routines(Facts *facts, const InliningPlan *inlining, int budget) {
  g_autofree int *costs = g_new0(int, (gsize)facts->program->routine_count);
  for (int i = 0; i < facts->program->routine_count; i++) {
    UppRoutine *routine = facts->callees_first[i];
    Splitter splitter = {facts, inlining, budget, costs, routine, 0};
    if (routine->body)
      split_sequence(&routine->body, &splitter);
    costs[routine->index] = splitter.cost;
  }
}
