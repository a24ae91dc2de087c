// What a pattern means. This is the one definition of the rules' operators: the folder evaluates
// conditions and constants with it, and the prover whole rules.
#pragma once

#include "irgen/fold/rules.h"
#include "irgen/fold/value.h"

typedef struct Evaluation {
  const Arithmetic *arithmetic;
  int immediate_bits;
  // The value of a letter, of pure(a) or of constant(a).
  Value (*look_up)(struct Evaluation *evaluation, const Pattern *pattern);
  void *context;
  // The rest starts as 0.
  Value is_skipped; // an `and` or an `or` has been cut short here
  Value failure;    // the `place` of the division that was by zero
  Value dividend;
  Value is_misfit; // a constant of the side does not fit its operator, or cannot be computed
} Evaluation;

// Evaluates a side of a rule as a program would, from left to right.
Value evaluate_side(Evaluation *evaluation, const Pattern *side);
// Evaluates a condition or a constant, which is never built. So no constant in it has to fit.
Value evaluate_constant(Evaluation *evaluation, const Pattern *pattern);
// Whether evaluation gets to the current point: it has neither skipped it nor failed.
Value evaluation_is_running(const Evaluation *evaluation);

// Whether an instruction of a target with that width of immediate can hold the constant.
bool immediate_fits(int immediate_bits, int64_t constant);
// Likewise, for the constant of a unary operator.
bool unary_holds(UppUnaryOp op, int immediate_bits, int32_t constant);
