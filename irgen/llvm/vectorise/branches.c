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

static void note_flag_setting(UppStmt *stmt, void *is_found) {
  *(bool *)is_found |= stmt->kind == UPP_ASSIGN && stmt->assign.value->kind == UPP_CONSTANT &&
                       stmt->assign.value->sort == UPP_FLAG;
}

// PP has no `break`, so a flag is set instead. Such an arm runs once, and is easy to predict.
static bool ends_loop(UppStmt *branch) {
  bool is_found = false;
  upp_walk(branch, (UppVisitor){NULL, note_flag_setting, &is_found});
  return is_found;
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
  return (is_choice ? !ends_loop(branch) : planner.plan->streams != NULL) ? planner.plan : NULL;
}

static void find_branches(UppStmt **place, void *context) {
  Search search = *(Search *)context;
  UppStmt *stmt = *place;
  const LanePlan *plan = stmt->kind == UPP_IF && search.depth >= HOT_DEPTH
                             ? plan_branch(search.arena, search.facts, stmt)
                             : NULL;
  if (plan)
    stmt->is_speculated = facts_remark(search.facts, stmt->position, "branch", "removed", NULL);
  search.depth += upp_is_loop(stmt);
  // The plain form of a statement seldom runs if it has a plan, unless that is only for its test.
  if (!stmt->is_speculated || (plan && lane_plan_is_condition(plan)))
    upp_each_part(stmt, NULL, find_branches, &search);
}

void vectorise_branches(Arena *arena, UppProgram *program, const Facts *facts) {
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body && !facts_of(facts, routine)->is_cold)
      find_branches(&routine->body, &(Search){arena, facts, facts_of(facts, routine)->loop_depth});
}
