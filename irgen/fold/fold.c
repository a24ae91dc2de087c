// The folder's constructors, and its rules for constants, conditions and addresses. The rules for
// integer arithmetic are in fold_arithmetic.c. Here a is an expression, c and d are constants.
//
//   constant        c op d, -c, not c      =>  its value       unless it divides by zero
//   less-than       a < c,  c > a          =>  (< c)a          if c fits an immediate
//                   a <= c, c >= a         =>  (< c+1)a        if c+1 does
//                   a >= c, a > c          =>  not (< c)a, not (< c+1)a      likewise
//   displacement    (p + (<< n)(c +)a)[d]  =>  (p + (<< n)a)[d + (c << n)]   if that fits
//                   (p + (<< n)c)[d]       =>  p[d + (c << n)]
//   not-twice       not not a              =>  a
//   logic-constant  true and a, a and true =>  a               and dually for `or`
//                   false and a            =>  false
//                   a and false            =>  false           if a has no effect
//   if-constant     if c then s else t     =>  s or t
//   while-false     while false do s       =>  nothing
//
// Each of these takes one step and calls no other rule, but for the `not` of less-than.
#include "irgen/fold/rules.h"

const char *fold_rule_name(FoldRule rule) {
  static const char *const NAMES[RULE_COUNT] = {
      [RULE_CONSTANT] = "constant",
      [RULE_ADD_ZERO] = "add-zero",
      [RULE_ADD_IMMEDIATE] = "add-immediate",
      [RULE_ADD_MERGE] = "add-merge",
      [RULE_ADD_OUTWARD] = "add-outward",
      [RULE_SUBTRACT_FROM_CONSTANT] = "subtract-from-constant",
      [RULE_NEGATE_TWICE] = "negate-twice",
      [RULE_NEGATE_INWARD] = "negate-inward",
      [RULE_NEGATE_ABSORB] = "negate-absorb",
      [RULE_MULTIPLY_ZERO] = "multiply-zero",
      [RULE_MULTIPLY_ONE] = "multiply-one",
      [RULE_MULTIPLY_MINUS_ONE] = "multiply-minus-one",
      [RULE_MULTIPLY_SHIFT] = "multiply-shift",
      [RULE_MULTIPLY_DISTRIBUTE] = "multiply-distribute",
      [RULE_FACTOR_MERGE] = "factor-merge",
      [RULE_FACTOR_OUTWARD] = "factor-outward",
      [RULE_DIVIDE_ONE] = "divide-one",
      [RULE_DIVIDE_MINUS_ONE] = "divide-minus-one",
      [RULE_LESS_THAN] = "less-than",
      [RULE_DISPLACEMENT] = "displacement",
      [RULE_NOT_TWICE] = "not-twice",
      [RULE_LOGIC_CONSTANT] = "logic-constant",
      [RULE_IF_CONSTANT] = "if-constant",
      [RULE_WHILE_FALSE] = "while-false",
  };
  return NAMES[rule];
}

static UppExpr *record(const Folder *folder, const UppExpr *before, Folded folded, Position at) {
  Rewrite rewrite = {folded.rule, at, before, folded.result};
  if (folded.rule != RULE_NONE && folder->rewrites && at.column)
    g_array_append_val(folder->rewrites, rewrite);
  return folded.result;
}

static Folded constant(const Folder *folder, const UppExpr *expr, int32_t value) {
  return (Folded){RULE_CONSTANT, upp_constant(folder->arena, expr->sort, value, expr->position)};
}

static Folded fold_comparison(const Folder *folder, UppExpr *expr) {
  bool is_mirrored = upp_is_constant(expr->binary.left);
  Operator op = is_mirrored ? OPERATORS[expr->binary.op].mirror : expr->binary.op;
  UppExpr *operand = is_mirrored ? expr->binary.right : expr->binary.left;
  const UppExpr *limit = is_mirrored ? expr->binary.left : expr->binary.right;
  if (!upp_is_constant(limit) || op == OP_EQUAL || op == OP_NOT_EQUAL)
    return (Folded){RULE_NONE, expr};
  int64_t bound = (int64_t)limit->constant + (op == OP_LESS_EQUAL || op == OP_GREATER);
  if (!fold_fits_immediate(folder, bound))
    return (Folded){RULE_NONE, expr};
  UppExpr *test = upp_unary(folder->arena, UPP_LESS_THAN, (int32_t)bound, operand, expr->position);
  if (op == OP_GREATER || op == OP_GREATER_EQUAL)
    test = upp_unary(folder->arena, UPP_NOT, 0, test, expr->position);
  return (Folded){RULE_LESS_THAN, test};
}

static Folded fold_logic(UppExpr *expr) {
  UppExpr *left = expr->binary.left, *right = expr->binary.right;
  int32_t decisive = expr->binary.op == OP_OR;
  if (upp_is_constant(left))
    return (Folded){RULE_LOGIC_CONSTANT, left->constant == decisive ? left : right};
  if (upp_is_constant(right) && right->constant != decisive)
    return (Folded){RULE_LOGIC_CONSTANT, left};
  if (upp_is_constant(right) && !left->has_effect)
    return (Folded){RULE_LOGIC_CONSTANT, right};
  return (Folded){RULE_NONE, expr};
}

static Folded fold_binary(const Folder *folder, UppExpr *expr) {
  Operator op = expr->binary.op;
  const UppExpr *left = expr->binary.left, *right = expr->binary.right;
  if (upp_is_constant(left) && upp_is_constant(right) && !expr->has_effect)
    return constant(folder, expr, operator_apply(op, left->constant, right->constant));
  if (operator_is_comparison(op))
    return fold_comparison(folder, expr);
  if (operator_is_logical(op))
    return fold_logic(expr);
  if (operator_is_division(op))
    return fold_division(folder, expr);
  return op == OP_MULTIPLY ? fold_product(folder, expr) : fold_sum(folder, expr);
}

static Folded fold_unary(const Folder *folder, UppExpr *expr) {
  const UppExpr *operand = expr->unary.operand;
  if (upp_is_constant(operand))
    return constant(folder, expr,
                    upp_unary_apply(expr->unary.op, expr->unary.constant, operand->constant));
  if (expr->unary.op == UPP_NEGATE)
    return fold_negation(folder, expr);
  if (expr->unary.op == UPP_NOT && upp_is_unary(operand, UPP_NOT))
    return (Folded){RULE_NOT_TWICE, operand->unary.operand};
  return (Folded){RULE_NONE, expr};
}

UppExpr *fold_node(const Folder *folder, UppExpr *expr) {
  if (expr->kind == UPP_BINARY && expr->binary.mark != UPP_EXACT)
    return record(folder, expr, fold_binary(folder, expr), expr->position);
  if (expr->kind == UPP_UNARY)
    return record(folder, expr, fold_unary(folder, expr), expr->position);
  return expr;
}

UppAccess fold_access(const Folder *folder, UppAccess access, Position position) {
  if (!access.index)
    return access;
  UppAccess folded = access;
  int32_t offset;
  if (upp_is_constant(access.index)) {
    offset = access.index->constant;
    folded.index = NULL;
  } else if (!fold_split_offset(access.index, &folded.index, &offset)) {
    return access;
  }
  int64_t displacement = access.displacement + (int64_t)offset * (1 << access.shift);
  bool looks_like_length = !folded.index && displacement == -4 && !access.is_checked;
  if (!fold_fits_immediate(folder, displacement) || ABS(displacement) > UPP_LARGEST_DISPLACEMENT ||
      looks_like_length)
    return access;
  folded.displacement = (int32_t)displacement;
  record(folder, upp_load(folder->arena, access, position),
         (Folded){RULE_DISPLACEMENT, upp_load(folder->arena, folded, position)}, position);
  return folded;
}
