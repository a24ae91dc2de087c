// If-conversion. A processor cannot predict how the elements of an array compare, or whether a
// number is odd, and each branch misprediction is dear. So where a hot `if` chooses between two
// short arms on such a test, both arms run, under masks; and where it makes several such tests in a
// row, all are made before one branch. LLVM could not do this itself, because of the checks.
#include "irgen/llvm/vectorise/vectorise.h"

#include "irgen/llvm/vectorise/planner.h"
#include "irgen/upp/walk.h"

enum { LARGEST_PLAN = 100 };
// In cycles. If the branch turns out to be predictable, this is all that can be lost.
enum { MISPREDICTION_COST = 20 };

static bool is_unpredictable(const UppExpr *test) {
  if (test->kind != UPP_BINARY || !operator_is_comparison(test->binary.op))
    return false;
  const UppExpr *left = test->binary.left, *right = test->binary.right;
  return (left->kind == UPP_LOAD && right->kind != UPP_CONSTANT) ||
         (right->kind == UPP_LOAD && left->kind != UPP_CONSTANT);
}

static bool tests_parity(const UppExpr *test) {
  if (!upp_is_binary(test, OP_EQUAL) && !upp_is_binary(test, OP_NOT_EQUAL))
    return false;
  const UppExpr *bit = test->binary.left;
  return upp_is_binary(bit, OP_MODULO) && upp_is_word(bit->binary.right, 2);
}

static bool is_choice_at_random(const UppStmt *branch) {
  return tests_parity(branch->branch.condition) ||
         (is_unpredictable(branch->branch.condition) && !upp_is_empty(branch->branch.then) &&
          !upp_is_empty(branch->branch.otherwise));
}

typedef struct {
  Arena *arena;
  const Facts *facts;
  int depth;
  UppExpr *loop_test; // of the innermost loop, or NULL
} Search;

static void note_load(UppExpr *expr, void *is_found) {
  *(bool *)is_found |= expr->kind == UPP_LOAD;
}

// An element whose index is itself loaded costs too much to fetch in vain.
static bool is_direct_element(const UppExpr *expr) {
  UppExpr *index = expr->kind == UPP_LOAD ? expr->access.index : NULL;
  bool is_indirect = false;
  if (index)
    upp_walk_expr(index, note_load, &is_indirect);
  return expr->kind == UPP_LOAD && !is_indirect;
}

static bool tests_only_elements(const UppExpr *test) {
  if (test->kind == UPP_BINARY && operator_is_logical(test->binary.op))
    return tests_only_elements(test->binary.left) && tests_only_elements(test->binary.right);
  if (test->kind == UPP_BINARY)
    return is_direct_element(test->binary.left) || is_direct_element(test->binary.right);
  return test->kind == UPP_UNARY ? tests_only_elements(test->unary.operand)
                                 : is_direct_element(test);
}

typedef struct {
  const UppVariable *variable;
  bool is_found;
} Lookout;

static void note_variable(UppExpr *expr, void *context) {
  Lookout *lookout = context;
  lookout->is_found |= expr->kind == UPP_VARIABLE && expr->variable == lookout->variable;
}

static bool mentions(UppExpr *expr, const UppVariable *variable) {
  Lookout lookout = {variable, false};
  upp_walk_expr(expr, note_variable, &lookout);
  return lookout.is_found;
}

// PP has no `break`, so a program sets a flag instead, or sets the counter to a constant or to its
// bound. Such an arm runs once, and is easy to predict.
static bool ends_loop(UppExpr *test, const UppStmt *arm) {
  if (arm->kind == UPP_BLOCK)
    return arm->block.count > 0 && (ends_loop(test, arm->block.statements[0]) ||
                                    ends_loop(test, arm->block.statements[arm->block.count - 1]));
  if (arm->kind == UPP_IF)
    return ends_loop(test, arm->branch.then) || ends_loop(test, arm->branch.otherwise);
  if (arm->kind != UPP_ASSIGN)
    return false;
  const UppVariable *variable = arm->assign.variable;
  const UppExpr *value = arm->assign.value;
  value = upp_is_unary(value, UPP_ADD_CONSTANT) ? value->unary.operand : value;
  if (!test || !mentions(test, variable))
    return upp_is_constant(value) && value->sort == UPP_FLAG;
  return upp_is_constant(value) || (value->kind == UPP_VARIABLE && value->variable != variable &&
                                    mentions(test, value->variable));
}

static int test_count(const UppExpr *test) {
  if (upp_is_unary(test, UPP_NOT))
    return test_count(test->unary.operand);
  bool is_chain = test->kind == UPP_BINARY && operator_is_logical(test->binary.op);
  return is_chain ? test_count(test->binary.left) + test_count(test->binary.right) : 1;
}

// In `a and b and c`, the tests of elements may be just the last ones, after others that guard
// them. Returns them, and sets `guard` to the rest or to NULL. With fewer than two, it returns
// NULL.
static UppExpr *split_tests(Arena *arena, UppExpr *test, UppExpr **guard) {
  *guard = NULL;
  if (test_count(test) > 1 && tests_only_elements(test))
    return test;
  UppExpr *chain = NULL;
  int count = 0;
  for (; upp_is_binary(test, OP_AND) && tests_only_elements(test->binary.right); count++) {
    UppExpr *last = test->binary.right;
    chain = chain ? upp_binary(arena, OP_AND, last, chain, test->position) : last;
    test = test->binary.left;
  }
  *guard = test;
  return count >= 2 ? chain : NULL;
}

const LanePlan *plan_branch(Arena *arena, const Facts *facts, UppStmt *branch) {
  bool is_choice = is_choice_at_random(branch);
  g_auto(Planner) planner;
  planner_start(&planner, arena, facts, NULL, LARGEST_PLAN);
  UppExpr *chain = planner.plan->tests =
      split_tests(arena, branch->branch.condition, &planner.plan->guard);
  if (!is_choice && !chain)
    return NULL;
  LaneVariable *condition = planner.plan->condition = planner_temporary(&planner, "test", UPP_FLAG);
  if (is_choice)
    planner_arms(&planner, branch, condition);
  else
    planner_assign(&planner, condition, planner_expr(&planner, chain), branch->position);
  int branches_saved = is_choice ? 1 : test_count(chain) - 1;
  bool pays = branch->is_speculated || planner.cost.scalar <= branches_saved * MISPREDICTION_COST;
  // A division that ran in vain would hold up each later iteration.
  if (planner.refusal || !pays || (is_choice && planner.divides_slowly))
    return NULL;
  return is_choice || planner.plan->streams ? planner.plan : NULL;
}

static void find_branches(UppStmt **place, void *context) {
  Search search = *(Search *)context;
  UppStmt *stmt = *place;
  const LanePlan *plan = stmt->kind == UPP_IF && search.depth >= HOT_DEPTH
                             ? plan_branch(search.arena, search.facts, stmt)
                             : NULL;
  if (plan && !lane_plan_is_condition(plan) && ends_loop(search.loop_test, stmt))
    plan = NULL;
  if (plan)
    stmt->is_speculated = facts_remark(search.facts, stmt->position, "branch", "removed", NULL);
  search.depth += upp_is_loop(stmt);
  search.loop_test = upp_is_loop(stmt) ? *upp_condition(stmt) : search.loop_test;
  // The plain form of a statement seldom runs if it has a plan, unless that is only for its test.
  if (!stmt->is_speculated || (plan && lane_plan_is_condition(plan)))
    upp_each_part(stmt, NULL, find_branches, &search);
}

void vectorise_branches(Arena *arena, UppProgram *program, const Facts *facts) {
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body && !facts_of(facts, routine)->is_cold)
      find_branches(&routine->body,
                    &(Search){arena, facts, facts_of(facts, routine)->loop_depth, NULL});
}
