// Emits the parts of a routine that was too large for one function (see optimise/split.h). The
// routine keeps its variables in one array on the stack, and passes each part the address of that.
#include "irgen/llvm/emit/emitter.h"

int part_length(const Emitter *emitter, const void *node) {
  const Activation *current = &emitter->current;
  return current->shared_variables && node != current->part
             ? GPOINTER_TO_INT(g_hash_table_lookup(emitter->facts->parts, node))
             : 0;
}

LLVMValueRef emit_shared_variable(Emitter *emitter, const UppVariable *variable) {
  LLVMValueRef slot = emit_word(emitter, variable->slot);
  return LLVMBuildInBoundsGEP2(emitter->builder, emitter->pointer,
                               emitter->current.shared_variables, &slot, 1, "variable.addr");
}

// These attributes let LLVM keep the variables in registers while the part runs.
static LLVMValueRef declare_part(Emitter *emitter, LLVMTypeRef result) {
  const Activation *whole = &emitter->current;
  LLVMValueRef owner = emitter_function(emitter, whole->routine, whole->copy);
  g_autofree char *name = g_strdup_printf("%s.part%d", ir_name(owner), ++emitter->part_count);
  LLVMValueRef part =
      LLVMAddFunction(emitter->module, name, LLVMFunctionType(result, &emitter->pointer, 1, false));
  LLVMSetLinkage(part, LLVMInternalLinkage);
  emit_routine_attributes(emitter, part, whole->routine);
  emit_attribute(part, LLVMAttributeFunctionIndex, "noinline");
  emit_attribute(part, 1, "noalias");
  emit_attribute(part, 1, "writable");
  emit_sized_attribute(part, 1, "align", (uint64_t)emitter->program->machine.address_size);
  emit_sized_attribute(
      part, 1, "dereferenceable",
      (uint64_t)MAX(1, whole->routine->variable_count * emitter->program->machine.address_size));
  return part;
}

// The part is `expr`, or else the statements.
LLVMValueRef emit_part(Emitter *emitter, const UppExpr *expr, UppStmt **statements) {
  Activation whole = emitter->current;
  const void *first = expr ? (const void *)expr : *statements;
  int length = part_length(emitter, first);
  int line = expr ? expr->position.line : (*statements)->position.line;
  LLVMBasicBlockRef block = LLVMGetInsertBlock(emitter->builder);
  LLVMValueRef part = declare_part(emitter, expr ? emit_type(emitter, expr->sort)
                                                 : LLVMVoidTypeInContext(emitter->context));
  emit_start_function(emitter, part, whole.routine, whole.copy);
  emitter->current.part = first;
  emitter->current.shared_variables = LLVMGetParam(part, 0);
  emitter->current.loop_depth = whole.loop_depth;
  emitter->current.may_hold_io = whole.may_hold_io;
  debug_set_line(emitter, line);
  if (!expr)
    emit_sequence(emitter, statements, length);
  LLVMValueRef result = expr ? emit_expr(emitter, expr) : NULL;
  whole.may_hold_io = emitter->current.may_hold_io;
  emit_end_function(emitter, result);

  emitter->current = whole;
  LLVMPositionBuilderAtEnd(emitter->builder, block);
  debug_set_line(emitter, line);
  emit_call_site(emitter, PPC_CALL_OF_PART);
  return emit_call(emitter, part, &whole.shared_variables, "part");
}
