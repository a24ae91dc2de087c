// Calls between PP and C. At each crossing, pending output is handed over so that it stays in
// order, and C's NULL becomes nil.
#include "irgen/llvm/emit/emitter.h"

bool needs_wrapper(const Facts *facts, const UppRoutine *routine) {
  for (const UppVariable *variable = routine->variables; variable; variable = variable->next)
    if (variable->sort == UPP_ADDRESS &&
        (variable->slot < routine->formal_count || variable == routine->result))
      return true;
  Effects effects = facts_of(facts, routine)->effects;
  return effects.does_io || (effects.allocates && effects.uses_arrays);
}

// A routine that does no input or output of its own is called with none pending, so that its own
// calls of C are plain ones.
void emit_hand_over(Emitter *emitter, const UppRoutine *callee) {
  Effects effects = facts_of(emitter->facts, callee)->effects;
  if (effects.calls_c && !effects.does_io && emitter->current.may_hold_io)
    emit_runtime_call(emitter, "ppc_yield", NULL, 0, NOWHERE, "");
  emitter->current.may_hold_io |= effects.does_io;
}

void emit_c_signature(LLVMValueRef target, const UppRoutine *routine) {
  emit_attribute(target, LLVMAttributeFunctionIndex, "nobuiltin"); // it may be the user's own `abs`
  const UppVariable *formal = routine->variables;
  for (int i = 0; i < routine->formal_count; i++, formal = formal->next)
    if (formal->sort == UPP_FLAG)
      emit_attribute(target, (unsigned)i + 1, "zeroext");
  if (routine->result && routine->result->sort == UPP_FLAG)
    emit_attribute(target, LLVMAttributeReturnIndex, "zeroext");
}

static LLVMValueRef accept_from_c(Emitter *emitter, LLVMValueRef value) {
  if (LLVMTypeOf(value) != emitter->pointer)
    return value;
  return emit_runtime_call(emitter, "ppc_accept", &value, 1, NOWHERE, "array");
}

LLVMValueRef emit_external_call(Emitter *emitter, const UppRoutine *routine,
                                LLVMValueRef *arguments) {
  LLVMValueRef call =
      emit_call(emitter, emitter_function(emitter, routine, 0), arguments, routine->name);
  emit_c_signature(call, routine);
  for (int i = 0; i < routine->formal_count; i++)
    if (LLVMTypeOf(arguments[i]) == emitter->pointer && emitter->options.platform.has_collector)
      emit_operand_root(emitter, arguments[i]); // a use after the call keeps it alive until then
  return accept_from_c(emitter, call);
}

// The routine is never inlined into its wrapper, so all that it holds is below the wrapper's frame.
void emit_export_wrapper(Emitter *emitter, const UppRoutine *routine) {
  LLVMValueRef inner = emitter_function(emitter, routine, 0);
  LLVMValueRef wrapper =
      LLVMAddFunction(emitter->module, routine->name, LLVMGlobalGetValueType(inner));
  emit_function_attributes(emitter, wrapper);
  emit_c_signature(wrapper, routine);
  emitter->current = (Activation){.routine = routine, .function = wrapper};
  LLVMSetCurrentDebugLocation2(emitter->builder, NULL);
  emit_start_block(emitter, emit_new_block(emitter, "entry"));

  LLVMTypeRef visit_type = LLVMArrayType2(emitter->pointer, sizeof(PpcVisit) / sizeof(void *));
  LLVMValueRef visit = LLVMBuildAlloca(emitter->builder, visit_type, "visit");
  emit_runtime_call(emitter, "ppc_enter", &visit, 1, NOWHERE, "");
  if (emitter->options.collects_always)
    emit_runtime_call(emitter, "ppc_set_collecting",
                      (LLVMValueRef[]){emit_word(emitter, PPC_COLLECT_ALWAYS)}, 1, NOWHERE, "");
  g_autofree LLVMValueRef *arguments = g_new(LLVMValueRef, (gsize)routine->formal_count);
  for (int i = 0; i < routine->formal_count; i++)
    arguments[i] = accept_from_c(emitter, LLVMGetParam(wrapper, (unsigned)i));
  LLVMValueRef result = emit_call(emitter, inner, arguments, routine->name);
  emit_c_signature(result, routine);
  emit_attribute(result, LLVMAttributeFunctionIndex, "noinline");
  if (LLVMTypeOf(result) == emitter->pointer)
    emit_runtime_call(emitter, "ppc_retain", &result, 1, NOWHERE, "");
  emit_runtime_call(emitter, "ppc_leave", &visit, 1, NOWHERE, "");
  if (routine->result)
    LLVMBuildRet(emitter->builder, result);
  else
    LLVMBuildRetVoid(emitter->builder);
}
