// The folder's rules for integer arithmetic. Here a and b are expressions, c and d constants, and
// (c +)a, (<< n)a the unary operators. Arithmetic wraps, so the laws of a ring all hold.
//
//   add-zero                a + 0, 0 + a, a - 0  =>  a
//   add-immediate           a + c, c + a         =>  (c +)a          if c fits an immediate
//                           a - c                =>  (-c +)a         if -c does
//   add-merge               (c +)a + d           =>  (c+d +)a
//   add-outward             (c +)a + b           =>  (c +)(a + b)    on either side, also for -
//   subtract-from-constant  c - a                =>  (c +)-a
//   negate-twice            --a                  =>  a
//   negate-inward           -(c +)a              =>  (-c +)-a
//                           -(c * a)             =>  -c * a
//                           -(a - b)             =>  b - a           if neither has an effect
//   negate-absorb           a + -b, a - -b       =>  a - b, a + b
//                           -a + b, -a - b       =>  -(a - b), -(a + b)
//   multiply-zero           0 * a                =>  0               if a has no effect
//   multiply-one            1 * a                =>  a
//   multiply-minus-one      -1 * a               =>  -a
//   multiply-shift          2^n * a              =>  (<< n)a
//   multiply-distribute     c * (d +)a           =>  (c*d +)(c * a)
//   factor-merge            c * (d * a)          =>  c*d * a         (<< n) and - are factors too
//   factor-outward          (c * a) * b          =>  c * (a * b)     on either side
//   divide-one              a / 1                =>  a
//                           a mod 1, a mod -1    =>  0 * a
//   divide-minus-one        a / -1               =>  -a
//
// A sum with a constant too wide for an immediate stays binary, but moves and merges as (c +) does.
// An effect is a call or a possible error. Only constants change places with other operands, and an
// operand is dropped only if it has no effect, so effects all happen, and in order.
//
// The normal form is `offset + factor * core`, where offset and factor may be absent. Each rule
// takes one of these wrappers off an operand and works on what is under it, so a constructor does
// a bounded amount of work and folding takes linear time.
#include "irgen/fold/rules.h"

static int32_t minus(int32_t constant) {
  return operator_apply(OP_SUBTRACT, 0, constant);
}

bool fold_fits_immediate(const Folder *folder, int64_t constant) {
  int64_t limit = (int64_t)1 << (folder->machine.immediate_bits - 1);
  return constant >= -limit && constant < limit;
}

// Whether a binary node has a constant operand; if so, returns both operands.
static bool split_constant(const UppExpr *expr, UppExpr **other, int32_t *constant) {
  UppExpr *left = expr->binary.left, *right = expr->binary.right;
  if (!upp_is_constant(left) && !upp_is_constant(right))
    return false;
  *other = upp_is_constant(right) ? left : right;
  *constant = upp_is_constant(right) ? right->constant : left->constant;
  return true;
}

bool fold_split_offset(UppExpr *expr, UppExpr **core, int32_t *offset) {
  if (upp_is_unary(expr, UPP_ADD_CONSTANT)) {
    *core = expr->unary.operand;
    *offset = expr->unary.constant;
    return true;
  }
  if (upp_is_binary(expr, OP_SUBTRACT) && upp_is_constant(expr->binary.right)) {
    *core = expr->binary.left;
    *offset = minus(expr->binary.right->constant);
    return true;
  }
  return upp_is_binary(expr, OP_ADD) && split_constant(expr, core, offset);
}

// Whether `expr` is `factor * core`, for a constant factor.
static bool split_factor(UppExpr *expr, UppExpr **core, int32_t *factor) {
  if (upp_is_unary(expr, UPP_SHIFT_LEFT) || upp_is_unary(expr, UPP_NEGATE)) {
    *core = expr->unary.operand;
    *factor = upp_unary_apply(expr->unary.op, expr->unary.constant, 1);
    return true;
  }
  return upp_is_binary(expr, OP_MULTIPLY) && split_constant(expr, core, factor);
}

static UppExpr *word(const Folder *folder, int32_t value, Position at) {
  return upp_constant(folder->arena, UPP_WORD, value, at);
}

static UppExpr *sum(const Folder *folder, Operator op, UppExpr *left, UppExpr *right, Position at) {
  return fold_sum(folder, upp_binary(folder->arena, op, left, right, at)).result;
}

static UppExpr *plus(const Folder *folder, UppExpr *operand, int32_t offset, Position at) {
  if (upp_is_constant(operand))
    return word(folder, operator_apply(OP_ADD, operand->constant, offset), at);
  return sum(folder, OP_ADD, operand, word(folder, offset, at), at);
}

static UppExpr *product(const Folder *folder, UppExpr *left, UppExpr *right, Position at) {
  return fold_product(folder, upp_binary(folder->arena, OP_MULTIPLY, left, right, at)).result;
}

static UppExpr *times(const Folder *folder, int32_t factor, UppExpr *operand, Position at) {
  return product(folder, word(folder, factor, at), operand, at);
}

static UppExpr *negated(const Folder *folder, UppExpr *operand, Position at) {
  return fold_negation(folder, upp_unary(folder->arena, UPP_NEGATE, 0, operand, at)).result;
}

// `expr` is `operand + offset`.
static Folded fold_offset(const Folder *folder, UppExpr *expr, UppExpr *operand, int32_t offset) {
  Position at = expr->position;
  UppExpr *core;
  int32_t inner;
  if (offset == 0)
    return (Folded){RULE_ADD_ZERO, operand};
  if (fold_split_offset(operand, &core, &inner))
    return (Folded){RULE_ADD_MERGE, plus(folder, core, operator_apply(OP_ADD, inner, offset), at)};
  if (fold_fits_immediate(folder, offset))
    return (Folded){RULE_ADD_IMMEDIATE,
                    upp_unary(folder->arena, UPP_ADD_CONSTANT, offset, operand, at)};
  return (Folded){RULE_NONE, expr};
}

Folded fold_sum(const Folder *folder, UppExpr *expr) {
  Operator op = expr->binary.op;
  Operator inverse = op == OP_ADD ? OP_SUBTRACT : OP_ADD;
  UppExpr *left = expr->binary.left, *right = expr->binary.right;
  Position at = expr->position;
  UppExpr *core;
  int32_t offset;
  if (fold_split_offset(expr, &core, &offset))
    return fold_offset(folder, expr, core, offset);
  if (upp_is_constant(left))
    return (Folded){RULE_SUBTRACT_FROM_CONSTANT,
                    plus(folder, negated(folder, right, at), left->constant, at)};
  if (fold_split_offset(left, &core, &offset))
    return (Folded){RULE_ADD_OUTWARD, plus(folder, sum(folder, op, core, right, at), offset, at)};
  if (fold_split_offset(right, &core, &offset))
    return (Folded){RULE_ADD_OUTWARD, plus(folder, sum(folder, op, left, core, at),
                                           operator_apply(op, 0, offset), at)};
  if (upp_is_unary(right, UPP_NEGATE))
    return (Folded){RULE_NEGATE_ABSORB, sum(folder, inverse, left, right->unary.operand, at)};
  if (upp_is_unary(left, UPP_NEGATE))
    return (Folded){RULE_NEGATE_ABSORB,
                    negated(folder, sum(folder, inverse, left->unary.operand, right, at), at)};
  return (Folded){RULE_NONE, expr};
}

Folded fold_negation(const Folder *folder, UppExpr *expr) {
  UppExpr *operand = expr->unary.operand;
  Position at = expr->position;
  UppExpr *core;
  int32_t constant;
  if (upp_is_unary(operand, UPP_NEGATE))
    return (Folded){RULE_NEGATE_TWICE, operand->unary.operand};
  if (fold_split_offset(operand, &core, &constant))
    return (Folded){RULE_NEGATE_INWARD,
                    plus(folder, negated(folder, core, at), minus(constant), at)};
  if (upp_is_binary(operand, OP_MULTIPLY) && split_constant(operand, &core, &constant))
    return (Folded){RULE_NEGATE_INWARD, times(folder, minus(constant), core, at)};
  if (upp_is_binary(operand, OP_SUBTRACT) && !operand->has_effect)
    return (Folded){
        RULE_NEGATE_INWARD,
        upp_binary(folder->arena, OP_SUBTRACT, operand->binary.right, operand->binary.left, at)};
  return (Folded){RULE_NONE, expr};
}

// `expr` is `factor * operand`.
static Folded fold_scaling(const Folder *folder, UppExpr *expr, int32_t factor, UppExpr *operand) {
  Position at = expr->position;
  UppExpr *core;
  int32_t inner;
  if (factor == 0 && !operand->has_effect)
    return (Folded){RULE_MULTIPLY_ZERO, word(folder, 0, at)};
  if (factor == 1)
    return (Folded){RULE_MULTIPLY_ONE, operand};
  if (factor == -1)
    return (Folded){RULE_MULTIPLY_MINUS_ONE, negated(folder, operand, at)};
  if (fold_split_offset(operand, &core, &inner))
    return (Folded){RULE_MULTIPLY_DISTRIBUTE, plus(folder, times(folder, factor, core, at),
                                                   operator_apply(OP_MULTIPLY, factor, inner), at)};
  // Factors merge by a wrapping product, so a shift by 32 or more cannot arise.
  if (split_factor(operand, &core, &inner))
    return (Folded){RULE_FACTOR_MERGE,
                    times(folder, operator_apply(OP_MULTIPLY, factor, inner), core, at)};
  if (__builtin_popcount((uint32_t)factor) == 1)
    return (Folded){RULE_MULTIPLY_SHIFT, upp_unary(folder->arena, UPP_SHIFT_LEFT,
                                                   __builtin_ctz((uint32_t)factor), operand, at)};
  return (Folded){RULE_NONE, expr};
}

Folded fold_product(const Folder *folder, UppExpr *expr) {
  UppExpr *left = expr->binary.left, *right = expr->binary.right;
  Position at = expr->position;
  UppExpr *core;
  int32_t factor;
  if (split_constant(expr, &core, &factor))
    return fold_scaling(folder, expr, factor, core);
  if (split_factor(left, &core, &factor))
    return (Folded){RULE_FACTOR_OUTWARD,
                    times(folder, factor, product(folder, core, right, at), at)};
  if (split_factor(right, &core, &factor))
    return (Folded){RULE_FACTOR_OUTWARD,
                    times(folder, factor, product(folder, left, core, at), at)};
  return (Folded){RULE_NONE, expr};
}

Folded fold_division(const Folder *folder, UppExpr *expr) {
  UppExpr *dividend = expr->binary.left, *divisor = expr->binary.right;
  if (!upp_is_constant(divisor) || (divisor->constant != 1 && divisor->constant != -1))
    return (Folded){RULE_NONE, expr};
  if (expr->binary.op == OP_MODULO)
    return (Folded){RULE_DIVIDE_ONE, times(folder, 0, dividend, expr->position)};
  if (divisor->constant == 1)
    return (Folded){RULE_DIVIDE_ONE, dividend};
  return (Folded){RULE_DIVIDE_MINUS_ONE, negated(folder, dividend, expr->position)};
}
