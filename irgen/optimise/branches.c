// A processor cannot guess how the elements of an array compare, and each wrong guess is dear. So
// where a hot `if` chooses between two short arms on such a test, both arms run, under masks; and
// where it makes several such tests in a row, all are made before one branch. LLVM could not do
// this itself, because of the checks.
#include "irgen/optimise/optimise.h"

#include "irgen/optimise/planner.h"
#include "irgen/upp/walk.h"

enum { LARGEST_PLAN = 60 };

static bool is_hard_to_guess(const UppExpr *test) {
  if (test->kind != UPP_BINARY || !operator_is_comparison(test->binary.op))
    return false;
  const UppExpr *left = test->binary.left, *right = test->binary.right;
  return (left->kind == UPP_LOAD && right->kind != UPP_CONSTANT) ||
         (right->kind == UPP_LOAD && left->kind != UPP_CONSTANT);
}

typedef struct {
  Arena *arena;
  UppMachine machine;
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

// PP has no `break`, so a flag is set instead. Such an arm runs once, and is easy to guess.
static bool ends_loop(UppStmt *branch) {
  bool is_found = false;
  upp_walk(branch, (UppVisitor){NULL, note_flag_setting, &is_found});
  return is_found;
}

static const LanePlan *plan_branch(const Search *search, UppStmt *stmt) {
  UppExpr *test = stmt->branch.condition;
  bool is_choice = is_hard_to_guess(test) && !upp_is_empty(stmt->branch.then) &&
                   !upp_is_empty(stmt->branch.otherwise);
  bool is_chain =
      test->kind == UPP_BINARY && operator_is_logical(test->binary.op) && tests_only_elements(test);
  if (search->depth < HOT_DEPTH || !(is_choice || is_chain))
    return NULL;
  g_auto(Planner) planner;
  planner_start(&planner, search->arena, search->machine, NULL, LARGEST_PLAN);
  LaneVariable *condition = planner.plan->condition = planner_temporary(&planner, "test", UPP_FLAG);
  if (is_chain)
    planner_assign(&planner, condition, planner_expr(&planner, test), stmt->position);
  else
    planner_arms(&planner, stmt, condition);
  bool gains = is_choice ? !ends_loop(stmt) : planner.plan->streams != NULL;
  return gains && !planner.is_refused && !planner.divides ? planner.plan : NULL;
}

static void find_branches(UppStmt **place, void *context) {
  Search search = *(Search *)context;
  UppStmt *stmt = *place;
  if (stmt->kind == UPP_IF)
    stmt->branch.lanes = plan_branch(&search, stmt);
  search.depth += stmt->kind == UPP_WHILE;
  // The plain form of a statement that has a plan seldom runs.
  const LanePlan *plan = stmt->kind == UPP_IF      ? stmt->branch.lanes
                         : stmt->kind == UPP_WHILE ? stmt->loop.lanes
                                                   : NULL;
  if (!plan || lane_plan_is_condition(plan))
    upp_each_part(stmt, NULL, find_branches, &search);
}

void optimise_branches(Arena *arena, UppProgram *program) {
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body)
      find_branches(&routine->body, &(Search){arena, program->machine, routine->loop_depth});
}
