// Emits operators, conditions and calls.
#include "irgen/llvm/emit/emitter.h"

#include <string.h>

typedef struct {
  LLVMOpcode opcode;
  LLVMIntPredicate predicate; // of LLVMICmp
  const char *name;
} Instruction;

static const Instruction INSTRUCTIONS[] = {
    [OP_ADD] = {LLVMAdd, 0, "sum"},
    [OP_SUBTRACT] = {LLVMSub, 0, "difference"},
    [OP_MULTIPLY] = {LLVMMul, 0, "product"},
    [OP_DIVIDE] = {LLVMSDiv, 0, "quotient"},
    [OP_MODULO] = {LLVMSRem, 0, "remainder"},
    [OP_LESS] = {LLVMICmp, LLVMIntSLT, "less"},
    [OP_LESS_EQUAL] = {LLVMICmp, LLVMIntSLE, "at_most"},
    [OP_GREATER] = {LLVMICmp, LLVMIntSGT, "greater"},
    [OP_GREATER_EQUAL] = {LLVMICmp, LLVMIntSGE, "at_least"},
    [OP_EQUAL] = {LLVMICmp, LLVMIntEQ, "equal"},
    [OP_NOT_EQUAL] = {LLVMICmp, LLVMIntNE, "differs"},
    [OP_AND] = {LLVMAnd, 0, "and"},
    [OP_OR] = {LLVMOr, 0, "or"},
};

LLVMValueRef emit_operator(Emitter *emitter, Operator op, LLVMValueRef left, LLVMValueRef right) {
  Instruction instruction = INSTRUCTIONS[op];
  if (instruction.opcode == LLVMICmp)
    return emit_compare(emitter, instruction.predicate, left, right, instruction.name);
  return emit_arithmetic(emitter, instruction.opcode, left, right, instruction.name);
}

static LLVMValueRef emit_negation(Emitter *emitter, LLVMValueRef operand) {
  return emit_arithmetic(emitter, LLVMSub, LLVMConstNull(LLVMTypeOf(operand)), operand, "negated");
}

LLVMValueRef emit_unary_operator(Emitter *emitter, UppUnaryOp op, LLVMValueRef operand,
                                 LLVMValueRef constant) {
  switch (op) {
  case UPP_NEGATE:
    return emit_negation(emitter, operand);
  case UPP_NOT:
    return emit_arithmetic(emitter, LLVMXor, operand, LLVMConstAllOnes(LLVMTypeOf(operand)), "not");
  case UPP_ADD_CONSTANT:
    return emit_operator(emitter, OP_ADD, operand, constant);
  case UPP_SHIFT_LEFT:
    return emit_arithmetic(emitter, LLVMShl, operand, constant, "shifted");
  case UPP_LESS_THAN:
    return emit_operator(emitter, OP_LESS, operand, constant);
  }
  g_assert_not_reached();
}

static LLVMValueRef emit_unary(Emitter *emitter, const UppExpr *expr) {
  LLVMValueRef operand = emit_expr(emitter, expr->unary.operand);
  debug_set_line(emitter, expr->position.line);
  return emit_unary_operator(emitter, expr->unary.op, operand,
                             emit_word(emitter, expr->unary.constant));
}

void emit_condition(Emitter *emitter, const UppExpr *condition, LLVMBasicBlockRef if_true,
                    LLVMBasicBlockRef if_false) {
  bool is_here = !part_length(emitter, condition);
  if (is_here && upp_is_unary(condition, UPP_NOT)) {
    emit_condition(emitter, condition->unary.operand, if_false, if_true);
  } else if (is_here && condition->kind == UPP_BINARY &&
             operator_is_logical(condition->binary.op)) {
    bool is_and = condition->binary.op == OP_AND;
    LLVMBasicBlockRef right = emit_new_block(emitter, is_and ? "and.right" : "or.right");
    emit_condition(emitter, condition->binary.left, is_and ? right : if_true,
                   is_and ? if_false : right);
    emit_start_block(emitter, right);
    emit_condition(emitter, condition->binary.right, if_true, if_false);
  } else if (condition->kind == UPP_VALID) {
    emit_likely_branch(emitter, emit_expr(emitter, condition), if_true, if_false);
  } else {
    LLVMBuildCondBr(emitter->builder, emit_expr(emitter, condition), if_true, if_false);
  }
}

static LLVMValueRef emit_logical_value(Emitter *emitter, const UppExpr *expr) {
  bool is_and = expr->binary.op == OP_AND;
  LLVMBasicBlockRef blocks[] = {emit_new_block(emitter, is_and ? "and.false" : "or.true"),
                                emit_new_block(emitter, is_and ? "and.right" : "or.right")};
  emit_condition(emitter, expr->binary.left, blocks[is_and], blocks[!is_and]);
  emit_start_block(emitter, blocks[0]);
  emit_start_block(emitter, blocks[1]);
  LLVMValueRef values[] = {emit_constant(emitter, UPP_FLAG, !is_and),
                           emit_expr(emitter, expr->binary.right)};
  blocks[1] = LLVMGetInsertBlock(emitter->builder);
  return emit_join(emitter, blocks, values, is_and ? "and.end" : "or.end", is_and ? "and" : "or");
}

static LLVMValueRef emit_binary(Emitter *emitter, const UppExpr *expr) {
  Operator op = expr->binary.op;
  if (operator_is_logical(op))
    return emit_logical_value(emitter, expr);
  LLVMValueRef left = emit_expr(emitter, expr->binary.left);
  LLVMValueRef right = emit_expr(emitter, expr->binary.right);
  debug_set_line(emitter, expr->position.line);
  if (operator_is_division(op))
    return emit_division(emitter, expr, left, right);
  LLVMValueRef result = emit_operator(emitter, op, left, right);
  if (expr->binary.mark == UPP_EXACT)
    LLVMSetNSW(result, true);
  return result;
}

static LLVMValueRef emit_routine_call(Emitter *emitter, const UppExpr *expr) {
  const UppRoutine *callee = expr->call.routine;
  g_autofree LLVMValueRef *arguments = g_new(LLVMValueRef, (gsize)callee->formal_count);
  int last_call = upp_last_calling_argument(expr);
  for (int i = 0; i < callee->formal_count; i++)
    arguments[i] = emit_operand(emitter, expr->call.arguments[i], i < last_call);
  debug_set_line(emitter, expr->position.line);
  emit_hand_over(emitter, callee);
  emit_call_site(emitter, expr->position.line);
  if (!callee->body)
    return emit_external_call(emitter, callee, arguments);

  Callee inlining = inlining_callee(emitter->options.inlining, emitter->current.routine,
                                    emitter->current.copy, expr);
  LLVMValueRef call =
      emit_call(emitter, emitter_function(emitter, callee, inlining.copy), arguments, callee->name);
  if (inlining.is_inlined)
    emit_attribute(call, LLVMAttributeFunctionIndex, "alwaysinline");
  else if (emitter->current.shared_variables && emitter->options.has_whole_pipeline)
    emit_attribute(call, LLVMAttributeFunctionIndex, "noinline"); // the caller is large enough
  if (callee->is_exported)
    emit_c_signature(call, callee);
  return call;
}

static LLVMValueRef emit_primitive(Emitter *emitter, const UppExpr *expr) {
  static const char *const FUNCTIONS[] = {
      [UPP_WRITE] = "ppc_write_integer",   [UPP_WRITELN] = "ppc_writeln_integer",
      [UPP_WRITE_CHAR] = "ppc_write_char", [UPP_WRITE_TEXT] = "ppc_write_text",
      [UPP_READLN] = "ppc_read_integer",   [UPP_READ_CHAR] = "ppc_read_char"};
  const char *text = expr->primitive.text;
  LLVMValueRef arguments[2];
  unsigned count = 0;
  if (text) {
    arguments[count++] = emit_string(emitter, text, "text");
    arguments[count++] = emit_word(emitter, (int32_t)strlen(text));
  } else if (expr->primitive.argument) {
    arguments[count++] = emit_expr(emitter, expr->primitive.argument);
  }
  debug_set_line(emitter, expr->position.line);
  emitter->current.may_hold_io = true;
  return emit_runtime_call(emitter, FUNCTIONS[expr->primitive.kind], arguments, count,
                           expr->position, "input");
}

static LLVMValueRef emit_conversion(Emitter *emitter, const UppExpr *expr) {
  LLVMValueRef value = emit_expr(emitter, expr->operand);
  if (expr->sort == UPP_FLAG)
    return emit_operator(emitter, OP_NOT_EQUAL, value, emit_word(emitter, 0));
  if (expr->sort == UPP_ADDRESS)
    return LLVMBuildIntToPtr(emitter->builder, value, emitter->pointer, "address");
  return expr->operand->sort == UPP_FLAG
             ? LLVMBuildZExt(emitter->builder, value, emitter->word, "word")
             : LLVMBuildPtrToInt(emitter->builder, value, emitter->word, "word");
}

LLVMValueRef emit_expr(Emitter *emitter, const UppExpr *expr) {
  if (part_length(emitter, expr))
    return emit_part(emitter, expr, NULL);
  switch (expr->kind) {
  case UPP_CONSTANT:
    return emit_constant(emitter, expr->sort, expr->constant);
  case UPP_VARIABLE:
    return emit_variable(emitter, expr->variable);
  case UPP_UNARY:
    return emit_unary(emitter, expr);
  case UPP_BINARY:
    return emit_binary(emitter, expr);
  case UPP_LOAD:
    return emit_load(emitter, expr);
  case UPP_LENGTH:
    return emit_length_of(emitter, expr->operand,
                          emit_indexed_array(emitter, expr->operand, false));
  case UPP_CONVERT:
    return emit_conversion(emitter, expr);
  case UPP_ALLOC:
    return emit_alloc(emitter, expr);
  case UPP_CALL:
    return emit_routine_call(emitter, expr);
  case UPP_PRIMITIVE:
    return emit_primitive(emitter, expr);
  case UPP_VALID:
    return emit_valid(emitter, &expr->access);
  case UPP_LINEAR:
    break; // it is only ever an index
  }
  g_assert_not_reached();
}
