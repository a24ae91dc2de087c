// Evaluation never branches on a value, since the value may be unknown. It chooses between values.
#include "irgen/fold/evaluate.h"

#define APPLY(op, left, right) value_apply(evaluation->arithmetic, op, left, right)

static Value evaluate(Evaluation *evaluation, const Pattern *pattern, bool is_built);

static Value is_between(const Evaluation *evaluation, Value value, int64_t least,
                        int64_t greatest) {
  return APPLY(OP_AND, APPLY(OP_GREATER_EQUAL, value, value_known((int32_t)least)),
               APPLY(OP_LESS_EQUAL, value, value_known((int32_t)greatest)));
}

static Value fits(const Evaluation *evaluation, Value constant) {
  int64_t limit = (int64_t)1 << (evaluation->immediate_bits - 1);
  return is_between(evaluation, constant, -limit, limit - 1);
}

static Value holds(const Evaluation *evaluation, UppUnaryOp op, Value constant) {
  return op == UPP_SHIFT_LEFT
             ? is_between(evaluation, constant, 0, evaluation->arithmetic->width - 1)
             : fits(evaluation, constant);
}

bool unary_holds(UppUnaryOp op, int immediate_bits, int32_t constant) {
  return holds(&(Evaluation){&FULL_ARITHMETIC, .immediate_bits = immediate_bits}, op,
               value_known(constant))
      .number;
}

bool immediate_fits(int immediate_bits, int64_t constant) {
  return constant == (int32_t)constant &&
         unary_holds(UPP_ADD_CONSTANT, immediate_bits, (int32_t)constant);
}

// The place of the highest bit, which for a negative number is the sign's. It is 0 for 0.
static Value logarithm(const Evaluation *evaluation, Value value) {
  const Arithmetic *arithmetic = evaluation->arithmetic;
  Value place = value_known(0);
  for (int bit = 1; bit < arithmetic->width; bit++) {
    Value has_bit = bit < arithmetic->width - 1
                        ? APPLY(OP_GREATER_EQUAL, value, value_known(1 << bit))
                        : APPLY(OP_LESS, value, value_known(0));
    place = value_choose(arithmetic, has_bit, value_known(bit), place);
  }
  return place;
}

static Value is_power_of_two(const Evaluation *evaluation, Value value) {
  return APPLY(OP_EQUAL, value,
               value_power_of_two(evaluation->arithmetic, logarithm(evaluation, value)));
}

Value evaluation_is_running(const Evaluation *evaluation) {
  return APPLY(OP_AND, value_not(evaluation->arithmetic, evaluation->is_skipped),
               value_not(evaluation->arithmetic, evaluation->failure));
}

static Value evaluate_binary(Evaluation *evaluation, Operator op, const Pattern *pattern,
                             bool is_built) {
  const Arithmetic *arithmetic = evaluation->arithmetic;
  Value left = evaluate(evaluation, pattern->left, is_built);
  Value was_skipped = evaluation->is_skipped;
  if (operator_is_logical(op))
    evaluation->is_skipped =
        APPLY(OP_OR, was_skipped, op == OP_OR ? left : value_not(arithmetic, left));
  Value right = evaluate(evaluation, pattern->right, is_built);
  evaluation->is_skipped = was_skipped;
  if (operator_is_division(op)) {
    Value fails = APPLY(OP_AND, evaluation_is_running(evaluation), value_not(arithmetic, right));
    evaluation->dividend = value_choose(arithmetic, fails, left, evaluation->dividend);
    evaluation->failure =
        value_choose(arithmetic, fails, value_known(pattern->place), evaluation->failure);
  }
  return APPLY(op, left, right);
}

// The folder computes the constants of a side as it builds it, whether or not they will be reached.
static Value evaluate_operator_constant(Evaluation *evaluation, const Pattern *constant,
                                        bool is_built) {
  if (!is_built)
    return evaluate(evaluation, constant, false);
  Evaluation folding = {evaluation->arithmetic, evaluation->immediate_bits, evaluation->look_up,
                        .context = evaluation->context};
  Value value = evaluate(&folding, constant, false);
  evaluation->is_misfit =
      APPLY(OP_OR, evaluation->is_misfit, APPLY(OP_NOT_EQUAL, folding.failure, value_known(0)));
  return value;
}

static Value evaluate_unary(Evaluation *evaluation, const Pattern *pattern, bool is_built) {
  const Arithmetic *arithmetic = evaluation->arithmetic;
  Value constant = pattern->right ? evaluate_operator_constant(evaluation, pattern->right, is_built)
                                  : value_known(0);
  if (is_built)
    evaluation->is_misfit =
        APPLY(OP_OR, evaluation->is_misfit,
              value_not(arithmetic, holds(evaluation, pattern->unary, constant)));
  Value operand = evaluate(evaluation, pattern->left, is_built);
  switch (pattern->unary) {
  case UPP_NEGATE:
    return APPLY(OP_SUBTRACT, constant, operand);
  case UPP_NOT:
    return value_not(arithmetic, operand);
  case UPP_ADD_CONSTANT:
    return APPLY(OP_ADD, operand, constant);
  case UPP_SHIFT_LEFT:
    return APPLY(OP_MULTIPLY, operand, value_power_of_two(arithmetic, constant));
  case UPP_LESS_THAN:
    return APPLY(OP_LESS, operand, constant);
  }
  g_assert_not_reached();
}

static Value evaluate_function(Evaluation *evaluation, const Pattern *call, bool is_built) {
  switch (call->function) {
  case FUNCTION_PLUS:
    return evaluate_binary(evaluation, OP_ADD, call, is_built);
  case FUNCTION_TIMES:
    return evaluate_binary(evaluation, OP_MULTIPLY, call, is_built);
  case FUNCTION_LOG2:
    return logarithm(evaluation, evaluate_operator_constant(evaluation, call->left, is_built));
  case FUNCTION_FITS:
    return fits(evaluation, evaluate(evaluation, call->left, false));
  case FUNCTION_POWER2:
    return is_power_of_two(evaluation, evaluate(evaluation, call->left, false));
  case FUNCTION_PURE:
  case FUNCTION_CONSTANT:
    return evaluation->look_up(evaluation, call);
  }
  g_assert_not_reached();
}

// In fewer bits, the extreme numbers stay extreme.
static Value evaluate_number(const Evaluation *evaluation, int32_t number) {
  bool is_extreme = ABS((int64_t)number) >= INT32_MAX;
  return is_extreme ? value_known(number >> (32 - evaluation->arithmetic->width))
                    : APPLY(OP_ADD, value_known(number), value_known(0));
}

static Value evaluate(Evaluation *evaluation, const Pattern *pattern, bool is_built) {
  switch (pattern->kind) {
  case PATTERN_NUMBER:
    return evaluate_number(evaluation, pattern->number);
  case PATTERN_LETTER:
    return evaluation->look_up(evaluation, pattern);
  case PATTERN_UNARY:
    return evaluate_unary(evaluation, pattern, is_built);
  case PATTERN_BINARY:
    return evaluate_binary(evaluation, pattern->binary, pattern, is_built);
  case PATTERN_FUNCTION:
    return evaluate_function(evaluation, pattern, is_built);
  }
  g_assert_not_reached();
}

Value evaluate_side(Evaluation *evaluation, const Pattern *side) {
  return evaluate(evaluation, side, true);
}

Value evaluate_constant(Evaluation *evaluation, const Pattern *pattern) {
  return evaluate(evaluation, pattern, false);
}
