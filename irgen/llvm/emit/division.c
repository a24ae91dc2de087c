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

LLVMValueRef emit_division(Emitter *emitter, const UppExpr *expr, LLVMValueRef dividend,
                           LLVMValueRef divisor) {
  Operator op = expr->binary.op;
  if (is_ordinary_divisor(expr->binary.right))
    return emit_operator(emitter, op, dividend, divisor);
  if (expr->binary.right->kind == UPP_CONSTANT)
    return emit_special_division(emitter, expr, dividend, divisor);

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
