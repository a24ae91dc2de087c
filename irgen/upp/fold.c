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
#include "irgen/upp/fold_rules.h"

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
  if (folded.rule != RULE_NONE && folder->rewrites)
    g_array_append_val(folder->rewrites, rewrite);
  return folded.result;
}

static Folded constant(const Folder *folder, const UppExpr *expr, int32_t value) {
  return (Folded){RULE_CONSTANT, upp_constant(folder->arena, expr->sort, value, expr->position)};
}

static Folded fold_comparison(const Folder *folder, UppExpr *expr) {
  bool is_mirrored = is_constant(expr->binary.left);
  Operator op = is_mirrored ? OPERATORS[expr->binary.op].mirror : expr->binary.op;
  UppExpr *operand = is_mirrored ? expr->binary.right : expr->binary.left;
  const UppExpr *limit = is_mirrored ? expr->binary.left : expr->binary.right;
  if (!is_constant(limit) || op == OP_EQUAL || op == OP_NOT_EQUAL)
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
  if (is_constant(left))
    return (Folded){RULE_LOGIC_CONSTANT, left->constant == decisive ? left : right};
  if (is_constant(right) && right->constant != decisive)
    return (Folded){RULE_LOGIC_CONSTANT, left};
  if (is_constant(right) && !left->has_effect)
    return (Folded){RULE_LOGIC_CONSTANT, right};
  return (Folded){RULE_NONE, expr};
}

static Folded fold_binary(const Folder *folder, UppExpr *expr) {
  Operator op = expr->binary.op;
  const UppExpr *left = expr->binary.left, *right = expr->binary.right;
  if (is_constant(left) && is_constant(right) && !expr->has_effect)
    return constant(folder, expr, operator_apply(op, left->constant, right->constant));
  if (operator_is_comparison(op))
    return fold_comparison(folder, expr);
  if (operator_is_logical(op))
    return fold_logic(expr);
  if (operator_is_division(op))
    return fold_division(folder, expr);
  return op == OP_MULTIPLY ? fold_product(folder, expr) : fold_sum(folder, expr);
}

UppExpr *upp_fold_binary(const Folder *folder, Operator op, UppExpr *left, UppExpr *right,
                         Position position) {
  UppExpr *expr = upp_binary(folder->arena, op, left, right, position);
  return folder->is_enabled ? record(folder, expr, fold_binary(folder, expr), position) : expr;
}

static Folded fold_unary(const Folder *folder, UppExpr *expr) {
  const UppExpr *operand = expr->unary.operand;
  if (is_constant(operand))
    return constant(folder, expr, upp_unary_apply(expr->unary.op, 0, operand->constant));
  if (expr->unary.op == UPP_NEGATE)
    return fold_negation(folder, expr);
  if (is_unary(operand, UPP_NOT))
    return (Folded){RULE_NOT_TWICE, operand->unary.operand};
  return (Folded){RULE_NONE, expr};
}

static UppExpr *build_unary(const Folder *folder, UppUnaryOp op, UppExpr *operand, Position at) {
  UppExpr *expr = upp_unary(folder->arena, op, 0, operand, at);
  return folder->is_enabled ? record(folder, expr, fold_unary(folder, expr), at) : expr;
}

UppExpr *upp_fold_negate(const Folder *folder, UppExpr *operand, Position position) {
  return build_unary(folder, UPP_NEGATE, operand, position);
}

UppExpr *upp_fold_not(const Folder *folder, UppExpr *operand, Position position) {
  return build_unary(folder, UPP_NOT, operand, position);
}

// The index wraps at 32 bits and the address does not. They differ only when the sum wraps, and
// with a displacement this small the index is then out of range (see PPC_MAX_LENGTH).
static bool fits_displacement(const Folder *folder, int64_t displacement) {
  return fold_fits_immediate(folder, displacement) &&
         ABS(displacement) <= INT32_MAX - PPC_MAX_LENGTH;
}

UppAccess upp_fold_access(const Folder *folder, UppAccess access, Position position) {
  if (!folder->is_enabled)
    return access;
  UppAccess folded = access;
  int32_t offset;
  if (is_constant(access.index)) {
    offset = access.index->constant;
    folded.index = NULL;
  } else if (!fold_split_offset(access.index, &folded.index, &offset)) {
    return access;
  }
  int64_t displacement = access.displacement + (int64_t)offset * (1 << access.shift);
  if (!fits_displacement(folder, displacement))
    return access;
  folded.displacement = (int32_t)displacement;
  record(folder, upp_load(folder->arena, access, position),
         (Folded){RULE_DISPLACEMENT, upp_load(folder->arena, folded, position)}, position);
  return folded;
}

UppStmt *upp_fold_if(const Folder *folder, UppExpr *condition, UppStmt *then, UppStmt *otherwise,
                     Position position) {
  if (!folder->is_enabled || !is_constant(condition))
    return upp_if(folder->arena, condition, then, otherwise, position);
  record(folder, condition, (Folded){RULE_IF_CONSTANT, NULL}, position);
  return condition->constant ? then : otherwise;
}

UppStmt *upp_fold_while(const Folder *folder, UppExpr *condition, UppStmt *body,
                        Position position) {
  if (!folder->is_enabled || !is_constant(condition) || condition->constant)
    return ARENA_NEW(folder->arena, UppStmt, UPP_WHILE, position, .loop = {condition, body, NULL});
  record(folder, condition, (Folded){RULE_WHILE_FALSE, NULL}, position);
  return upp_empty(folder->arena);
}
