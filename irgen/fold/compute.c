// Computes the value of a pattern, given those of its letters.
#include "irgen/fold/rules.h"

bool immediate_fits(int bits, int64_t constant) {
  int64_t limit = (int64_t)1 << (bits - 1);
  return constant >= -limit && constant < limit;
}

bool unary_holds(UppUnaryOp op, int bits, int32_t constant) {
  return op == UPP_SHIFT_LEFT ? constant >= 0 && constant < 32 : immediate_fits(bits, constant);
}

bool pattern_is_constant(const Rule *rule, const Pattern *pattern) {
  if (!pattern)
    return true;
  if (pattern->kind == PATTERN_LETTER)
    return rule->letters[pattern->letter].is_constant;
  return pattern_is_constant(rule, pattern->left) && pattern_is_constant(rule, pattern->right);
}

static int32_t compute_binary(Computation *computation, Operator op, const Pattern *pattern) {
  int32_t left = pattern_compute(computation, pattern->left);
  if (operator_is_logical(op) && left == (op == OP_OR))
    return left;
  int32_t right = pattern_compute(computation, pattern->right);
  if (!operator_is_division(op) || right != 0)
    return operator_apply(op, left, right);
  if (!computation->has_failed)
    computation->dividend = left;
  computation->has_failed = true;
  return 0;
}

static int32_t compute_function(Computation *computation, const Pattern *pattern) {
  if (pattern->function == FUNCTION_PURE || pattern->function == FUNCTION_CONSTANT)
    return computation->look_up(computation, pattern);
  if (pattern->right)
    return compute_binary(computation, pattern->function == FUNCTION_PLUS ? OP_ADD : OP_MULTIPLY,
                          pattern);
  int32_t value = pattern_compute(computation, pattern->left);
  if (pattern->function == FUNCTION_FITS)
    return immediate_fits(computation->immediate_bits, value);
  if (pattern->function == FUNCTION_POWER2)
    return __builtin_popcount((uint32_t)value) == 1;
  return 31 - __builtin_clz((uint32_t)value | 1);
}

int32_t pattern_compute(Computation *computation, const Pattern *pattern) {
  switch (pattern->kind) {
  case PATTERN_NUMBER:
    return pattern->number;
  case PATTERN_LETTER:
    return computation->look_up(computation, pattern);
  case PATTERN_UNARY: {
    int32_t constant = pattern->right ? pattern_compute(computation, pattern->right) : 0;
    return upp_unary_apply(pattern->unary,
                           pattern->unary == UPP_SHIFT_LEFT ? constant & 31 : constant,
                           pattern_compute(computation, pattern->left));
  }
  case PATTERN_BINARY:
    return compute_binary(computation, pattern->binary, pattern);
  case PATTERN_FUNCTION:
    return compute_function(computation, pattern);
  }
  g_assert_not_reached();
}
