// The course's language has no `mod`, so its programs write `a - a / b * b`. LLVM cannot see that
// this is a remainder, because of the guards around its own division.
#include "irgen/optimise/optimise.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

static bool divides(const UppExpr *quotient, const UppExpr *dividend, const UppExpr *divisor) {
  return upp_is_binary(quotient, OP_DIVIDE) && upp_same_value(quotient->binary.left, dividend) &&
         upp_same_value(quotient->binary.right, divisor);
}

// Returns the quotient, if the product is that of `dividend / b` and `b`. The folder may have made
// it a shift.
static const UppExpr *quotient_in(Arena *arena, const UppExpr *product, const UppExpr *dividend) {
  if (upp_is_unary(product, UPP_SHIFT_LEFT)) {
    const UppExpr *power = upp_word(
        arena, upp_unary_apply(UPP_SHIFT_LEFT, product->unary.constant, 1), product->position);
    return divides(product->unary.operand, dividend, power) ? product->unary.operand : NULL;
  }
  if (!upp_is_binary(product, OP_MULTIPLY))
    return NULL;
  const UppExpr *left = product->binary.left, *right = product->binary.right;
  if (divides(left, dividend, right))
    return left;
  return divides(right, dividend, left) ? right : NULL;
}

// The operands call nothing, so a second evaluation of one can neither fail nor differ.
static void rewrite_expr(UppExpr **place, void *arena) {
  UppExpr *expr = *place;
  upp_each_operand(expr, rewrite_expr, arena);
  const UppExpr *quotient = upp_is_binary(expr, OP_SUBTRACT)
                                ? quotient_in(arena, expr->binary.right, expr->binary.left)
                                : NULL;
  if (!quotient)
    return;
  // If the divisor fails, it does so where it first stands.
  const UppExpr *product = expr->binary.right;
  bool is_divisor_first = product->kind == UPP_BINARY && product->binary.right == quotient;
  *place = upp_binary(arena, OP_MODULO, expr->binary.left,
                      is_divisor_first ? product->binary.left : quotient->binary.right,
                      quotient->position);
  (*place)->binary.mark = quotient->binary.mark;
  upp_summarise(*place);
}

static void rewrite_stmt(UppStmt **place, void *arena) {
  upp_each_part(*place, rewrite_expr, rewrite_stmt, arena);
}

void optimise_remainders(Arena *arena, UppProgram *program) {
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body)
      rewrite_stmt(&routine->body, arena);
}
