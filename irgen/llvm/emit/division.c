// Emits `div` and `mod`, with the guards that LLVM's own division needs.
#include "irgen/llvm/emit/emitter.h"

bool is_ordinary_divisor(const UppExpr *divisor) {
  return divisor->kind == UPP_CONSTANT && divisor->constant != 0 && divisor->constant != -1;
}

// For a divisor that is 0 or -1, on which LLVM's division is undefined and x86's traps.
static LLVMValueRef emit_special_division(Emitter *emitter, const UppExpr *expr,
                                          LLVMValueRef dividend, LLVMValueRef divisor) {
  if (expr->binary.mark == UPP_CHECKED)
    emit_check(emitter, emit_compare(emitter, LLVMIntNE, divisor, emit_word(emitter, 0), "nonzero"),
               "divisor", "ppc_fail_division", &dividend, 1, expr->position);
  return expr->binary.op == OP_DIVIDE ? emit_unary_operator(emitter, UPP_NEGATE, dividend, NULL)
                                      : emit_word(emitter, 0);
}

static LLVMValueRef emit_guarded_division(Emitter *emitter, const UppExpr *expr,
                                          LLVMValueRef dividend, LLVMValueRef divisor) {
  Operator op = expr->binary.op;
  if (is_ordinary_divisor(expr->binary.right))
    return emit_operator(emitter, op, dividend, divisor);
  if (expr->binary.right->kind == UPP_CONSTANT)
    return emit_special_division(emitter, expr, dividend, divisor);
  if (emitter->options.trusts_divisors && expr->binary.mark != UPP_CHECKED)
    return emit_operator(emitter, op, dividend, divisor);

  LLVMValueRef one = emit_word(emitter, 1);
  LLVMValueRef successor = emit_arithmetic(emitter, LLVMAdd, divisor, one, "divisor_plus_1");
  LLVMBasicBlockRef blocks[] = {emit_new_block(emitter, "divide"),
                                emit_new_block(emitter, "divide.by_0_or_minus_1")};
  emit_likely_branch(emitter, emit_compare(emitter, LLVMIntUGT, successor, one, "ordinary"),
                     blocks[0], blocks[1]);
  LLVMValueRef results[2];
  emit_start_block(emitter, blocks[0]);
  results[0] = emit_operator(emitter, op, dividend, divisor);
  emit_start_block(emitter, blocks[1]);
  results[1] = emit_special_division(emitter, expr, dividend, divisor);
  blocks[1] = LLVMGetInsertBlock(emitter->builder);
  return emit_join(emitter, blocks, results, "divide.end",
                   op == OP_DIVIDE ? "quotient" : "remainder");
}

static bool is_plain_sum(const UppExpr *expr) {
  if (upp_is_binary(expr, OP_ADD) || upp_is_binary(expr, OP_SUBTRACT))
    return expr->binary.right->kind == UPP_VARIABLE && is_plain_sum(expr->binary.left);
  return upp_is_unary(expr, UPP_ADD_CONSTANT) ? is_plain_sum(expr->unary.operand)
                                              : expr->kind == UPP_VARIABLE;
}

// `(i + 1) mod n` and `(i + n - 1) mod n` go round a ring. The dividend is then below twice the
// divisor, so one subtraction does the work of a division.
static LLVMValueRef emit_wrap_around(Emitter *emitter, const UppExpr *expr, LLVMValueRef dividend,
                                     LLVMValueRef divisor) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef is_past = emit_compare(emitter, LLVMIntSGE, dividend, divisor, "is_past");
  LLVMValueRef results[] = {LLVMBuildSelect(builder, is_past,
                                            emit_operator(emitter, OP_SUBTRACT, dividend, divisor),
                                            dividend, "wrapped"),
                            NULL};
  LLVMValueRef is_positive = emit_operator(emitter, OP_GREATER, divisor, emit_word(emitter, 0));
  LLVMValueRef limit =
      LLVMBuildSelect(builder, is_positive, divisor, emit_word(emitter, 0), "limit");
  LLVMBasicBlockRef blocks[] = {emit_new_block(emitter, "ring.near"),
                                emit_new_block(emitter, "ring.far")};
  emit_likely_branch(emitter, emit_compare(emitter, LLVMIntULT, results[0], limit, "is_near"),
                     blocks[0], blocks[1]);
  emit_start_block(emitter, blocks[0]);
  emit_start_block(emitter, blocks[1]);
  results[1] = emit_guarded_division(emitter, expr, dividend, divisor);
  blocks[1] = LLVMGetInsertBlock(builder);
  return emit_join(emitter, blocks, results, "ring.end", "remainder");
}

LLVMValueRef emit_division(Emitter *emitter, const UppExpr *expr, LLVMValueRef dividend,
                           LLVMValueRef divisor) {
  const UppExpr *left = expr->binary.left, *right = expr->binary.right;
  bool goes_round = emitter->options.speculator && expr->binary.op == OP_MODULO &&
                    right->kind == UPP_VARIABLE && upp_is_unary(left, UPP_ADD_CONSTANT) &&
                    is_plain_sum(left);
  return (goes_round ? emit_wrap_around : emit_guarded_division)(emitter, expr, dividend, divisor);
}
