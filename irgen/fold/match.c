// There is no backtracking: a pattern fits a tree in at most one way.
#include "irgen/fold/match.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

// If a binary node has a constant operand, returns the other. Otherwise returns the node.
static UppExpr *without_constant(UppExpr *expr, Operator op, int32_t *constant) {
  if (!upp_is_binary(expr, op))
    return expr;
  UppExpr *left = expr->binary.left, *right = expr->binary.right;
  if (!upp_is_constant(left) && !upp_is_constant(right))
    return expr;
  *constant = upp_is_constant(right) ? right->constant : left->constant;
  return upp_is_constant(right) ? left : right;
}

UppExpr *match_offset(Arena *arena, UppExpr *expr, int32_t *offset) {
  *offset = 0;
  if (upp_is_unary(expr, UPP_ADD_CONSTANT)) {
    *offset = expr->unary.constant;
    return expr->unary.operand;
  }
  UppExpr *core = without_constant(expr, OP_SUBTRACT, offset);
  if (core == expr)
    return without_constant(expr, OP_ADD, offset);
  if (core == expr->binary.right)
    return upp_unary(arena, UPP_NEGATE, 0, core, expr->position);
  *offset = operator_apply(OP_SUBTRACT, 0, *offset);
  return core;
}

static UppExpr *match_factor(UppExpr *expr, int32_t *factor) {
  *factor = 1;
  if (!upp_is_unary(expr, UPP_SHIFT_LEFT) && !upp_is_unary(expr, UPP_NEGATE))
    return without_constant(expr, OP_MULTIPLY, factor);
  *factor = upp_unary_apply(expr->unary.op, expr->unary.constant, 1);
  return expr->unary.operand;
}

// Returns whether the letter was free until now.
static bool bind(Match *match, const Pattern *letter) {
  unsigned bit = 1U << letter->letter;
  bool is_free = !(match->bound & bit);
  match->bound |= bit;
  return is_free;
}

static bool match_constant(Match *match, const Pattern *pattern, int32_t constant) {
  if (pattern->kind == PATTERN_NUMBER)
    return pattern->number == constant;
  if (bind(match, pattern))
    match->bindings[pattern->letter].constant = constant;
  return match->bindings[pattern->letter].constant == constant;
}

static bool match_tree(Match *match, const Pattern *pattern, UppExpr *expr);

static bool match_leaf(Match *match, const Pattern *pattern, UppExpr *expr) {
  if (expr->sort != pattern->sort)
    return false;
  if (pattern->kind == PATTERN_NUMBER || match->rule->letters[pattern->letter].is_constant)
    return upp_is_constant(expr) && match_constant(match, pattern, expr->constant);
  if (!bind(match, pattern))
    return upp_same_tree(match->bindings[pattern->letter].tree, expr);
  match->bindings[pattern->letter].tree = expr;
  return true;
}

static bool match_wrapped(Match *match, const Pattern *pattern, UppExpr *expr) {
  int32_t constant;
  bool is_plus = pattern->function == FUNCTION_PLUS;
  UppExpr *core =
      is_plus ? match_offset(match->folder->arena, expr, &constant) : match_factor(expr, &constant);
  return match_constant(match, is_plus ? pattern->right : pattern->left, constant) &&
         match_tree(match, is_plus ? pattern->left : pattern->right, core);
}

static bool match_tree(Match *match, const Pattern *pattern, UppExpr *expr) {
  match->matched[pattern->place] = expr;
  switch (pattern->kind) {
  case PATTERN_NUMBER:
  case PATTERN_LETTER:
    return match_leaf(match, pattern, expr);
  case PATTERN_UNARY:
    return upp_is_unary(expr, pattern->unary) &&
           unary_holds(pattern->unary, match->folder->machine.immediate_bits,
                       expr->unary.constant) &&
           (!pattern->right || match_constant(match, pattern->right, expr->unary.constant)) &&
           match_tree(match, pattern->left, expr->unary.operand);
  case PATTERN_BINARY:
    return upp_is_binary(expr, pattern->binary) &&
           match_tree(match, pattern->left, expr->binary.left) &&
           match_tree(match, pattern->right, expr->binary.right);
  case PATTERN_FUNCTION:
    return match_wrapped(match, pattern, expr);
  }
  g_assert_not_reached();
}

static Value look_up(Evaluation *evaluation, const Pattern *pattern) {
  const Match *match = evaluation->context;
  if (pattern->kind == PATTERN_LETTER)
    return value_known(match->bindings[pattern->letter].constant);
  if (match->rule->letters[pattern->left->letter].is_constant)
    return value_known(true);
  const UppExpr *tree = match->bindings[pattern->left->letter].tree;
  return value_known(pattern->function == FUNCTION_PURE ? !tree->has_effect
                                                        : upp_is_constant(tree));
}

bool match_compute(Match *match, const Pattern *pattern, int32_t *value) {
  Evaluation evaluation = {&FULL_ARITHMETIC, match->folder->machine.immediate_bits, look_up,
                           .context = match};
  *value = evaluate_constant(&evaluation, pattern).number;
  return !evaluation.failure.number;
}

bool match_rule(Match *match, const Folder *folder, const Rule *rule, UppExpr *expr) {
  match->folder = folder;
  match->rule = rule;
  match->bound = 0;
  int32_t holds = true;
  return match_tree(match, rule->from, expr) &&
         (!rule->condition || match_compute(match, rule->condition, &holds)) && holds;
}
