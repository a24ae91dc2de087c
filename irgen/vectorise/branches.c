// If-conversion. A processor cannot predict how the elements of an array compare, and each branch
// misprediction is dear. So where a hot `if` chooses between two short arms on such a test, both
// arms run, under masks; and where it makes several such tests in a row, all are made before one
// branch. LLVM could not do this itself, because of the checks.
#include "irgen/vectorise/vectorise.h"

#include "irgen/upp/walk.h"
#include "irgen/vectorise/planner.h"

enum { LARGEST_PLAN = 60 };
// In cycles. If the branch turns out to be predictable, this is all that can be lost.
enum { MISPREDICTION_COST = 20 };

static bool is_unpredictable(const UppExpr *test) {
  if (test->kind != UPP_BINARY || !operator_is_comparison(test->binary.op))
    return false;
  const UppExpr *left = test->binary.left, *right = test->binary.right;
  return (left->kind == UPP_LOAD && right->kind != UPP_CONSTANT) ||
         (right->kind == UPP_LOAD && left->kind != UPP_CONSTANT);
}

typedef struct {
  Arena *arena;
  const Facts *facts;
  int depth;
} Search;

static bool tests_only_elements(const UppExpr *test) {
  if (test->kind == UPP_BINARY && operator_is_logical(test->binary.op))
    return tests_only_elements(test->binary.left) && tests_only_elements(test->binary.right);
  if (test->kind == UPP_BINARY)
    return test->binary.left->kind == UPP_LOAD || test->binary.right->kind == UPP_LOAD;
  return test->kind == UPP_UNARY ? tests_only_elements(test->unary.operand)
                                 : test->kind == UPP_LOAD;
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

static bool is_chain_of_tests(const UppExpr *test) {
  return test->kind == UPP_BINARY && operator_is_logical(test->binary.op) &&
         tests_only_elements(test);
}

const LanePlan *plan_branch(Arena *arena, const Facts *facts, UppStmt *branch) {
  UppExpr *test = branch->branch.condition;
  bool is_choice = is_unpredictable(test) && !upp_is_empty(branch->branch.then) &&
                   !upp_is_empty(branch->branch.otherwise);
  if (!is_choice && !is_chain_of_tests(test))
    return NULL;
  g_auto(Planner) planner;
  planner_start(&planner, arena, facts, NULL, LARGEST_PLAN);
  LaneVariable *condition = planner.plan->condition = planner_temporary(&planner, "test", UPP_FLAG);
  if (is_choice)
    planner_arms(&planner, branch, condition);
  else
    planner_assign(&planner, condition, planner_expr(&planner, test), branch->position);
  if (planner.refusal || planner.divides || planner.cost.scalar > MISPREDICTION_COST)
    return NULL;
  return (is_choice ? !ends_loop(branch) : planner.plan->streams != NULL) ? planner.plan : NULL;
}

static void find_branches(UppStmt **place, void *context) {
  Search search = *(Search *)context;
  UppStmt *stmt = *place;
  if (stmt->kind == UPP_IF && search.depth >= HOT_DEPTH &&
      plan_branch(search.arena, search.facts, stmt))
    stmt->is_speculated = facts_remark(search.facts, stmt->position, "branch", "removed", NULL);
  search.depth += upp_is_loop(stmt);
  // The plain form of a statement seldom runs if it has a plan, unless that is only for its test.
  if (!stmt->is_speculated || (stmt->kind == UPP_IF && is_chain_of_tests(stmt->branch.condition)))
    upp_each_part(stmt, NULL, find_branches, &search);
}

void vectorise_branches(Arena *arena, UppProgram *program, const Facts *facts) {
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body && facts_of(facts, routine)->bulk == BULK_ORDINARY)
      find_branches(&routine->body, &(Search){arena, facts, facts_of(facts, routine)->loop_depth});
}
