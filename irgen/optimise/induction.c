// Finds the induction variable of a loop that counts: `while i < n ... do begin ...; i := i + step;
// ... end`, in either direction, and the form with a flag that `for` is lowered to.
#include "irgen/optimise/loop.h"

typedef struct {
  Operator op;
  UppExpr *left, *right; // NULL if it is not a comparison
} Comparison;

static Comparison as_comparison(const Loop *loop, UppExpr *expr) {
  if (expr->kind == UPP_BINARY && operator_is_comparison(expr->binary.op))
    return (Comparison){expr->binary.op, expr->binary.left, expr->binary.right};
  if (expr->kind == UPP_UNARY && expr->unary.op == UPP_LESS_THAN)
    return (Comparison){OP_LESS, expr->unary.operand, loop_word(loop, expr->unary.constant)};
  if (expr->kind != UPP_UNARY || expr->unary.op != UPP_NOT)
    return (Comparison){0};
  Comparison negated = as_comparison(loop, expr->unary.operand);
  negated.op = OPERATORS[negated.op].opposite;
  return negated;
}

// Returns the loop's only assignment to `expr`, if that is a variable and it is at the top level.
static UppStmt *sole_assignment(const Loop *loop, const UppExpr *expr) {
  if (expr->kind != UPP_VARIABLE || !loop_assigns_once(loop, expr->variable))
    return NULL;
  for (guint i = 0; i < loop->body->len; i++) {
    UppStmt *stmt = loop->body->pdata[i];
    if (stmt->kind == UPP_ASSIGN && stmt->assign.variable == expr->variable)
      return stmt;
  }
  return NULL;
}

static bool try_counter(Loop *loop, UppExpr *counter, Operator test, UppExpr *bound) {
  loop->increment = sole_assignment(loop, counter);
  if (!loop->increment || counter->sort != UPP_WORD || test == OP_EQUAL)
    return false;
  loop->counter = counter->variable;
  Linear next = loop_linear(loop, loop->increment->assign.value);
  if (!next.base || !upp_is_word(next.stride, 1))
    return false;
  // Counting by one towards the bound, `<>` stops where a strict test would.
  if (test == OP_NOT_EQUAL && !upp_is_word(next.base, 1) && !upp_is_word(next.base, -1))
    return false;
  loop->test = test != OP_NOT_EQUAL ? test : upp_is_word(next.base, 1) ? OP_LESS : OP_GREATER;
  loop->is_upward = loop->test == OP_LESS || loop->test == OP_LESS_EQUAL;
  loop->step = next.base;
  loop->bound = bound;
  return true;
}

// `while more do begin ...; more := i < n; i := i + 1 end` runs while i <= n.
static bool try_flag(Loop *loop, const UppExpr *flag) {
  const UppStmt *setting = sole_assignment(loop, flag);
  guint count = loop->body->len;
  if (!setting || count < 2 || setting != loop->body->pdata[count - 2])
    return false;
  Comparison test = as_comparison(loop, setting->assign.value);
  // The bound will be read before the loop, where the source might never have read it.
  if (!test.left || test.right->has_effect || (test.op != OP_LESS && test.op != OP_GREATER))
    return false;
  bool is_upward = test.op == OP_LESS;
  return try_counter(loop, test.left, is_upward ? OP_LESS_EQUAL : OP_GREATER_EQUAL, test.right) &&
         loop->increment == loop->body->pdata[count - 1] &&
         upp_is_word(loop->step, is_upward ? 1 : -1);
}

// Further conditions after an `and` can only end the loop sooner.
static UppExpr *first_test(const Loop *loop) {
  UppExpr *condition = loop->stmt->loop.condition;
  while (condition->kind == UPP_BINARY && condition->binary.op == OP_AND)
    condition = condition->binary.left;
  return condition;
}

bool loop_find_counter(Loop *loop) {
  UppExpr *condition = first_test(loop);
  Comparison test = as_comparison(loop, condition);
  if (!test.left)
    return try_flag(loop, condition);
  return try_counter(loop, test.left, test.op, test.right) ||
         try_counter(loop, test.right, OPERATORS[test.op].mirror, test.left);
}

void loop_mark_step_exact(const Loop *loop) {
  UppStmt *stmt = loop->increment;
  stmt->assign.value =
      upp_binary(loop->arena, OP_ADD, upp_variable(loop->arena, loop->counter, stmt->position),
                 loop->step, stmt->position);
  stmt->assign.value->binary.mark = UPP_EXACT;
}
