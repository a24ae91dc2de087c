// Small building blocks over LLVM's builder: constants, blocks, calls and checks.
#include "irgen/llvm/emit/emitter.h"

LLVMTypeRef emit_type(const Emitter *emitter, UppSort sort) {
  if (sort == UPP_ADDRESS)
    return emitter->pointer;
  return sort == UPP_FLAG ? emitter->flag : emitter->word;
}

LLVMValueRef emit_word(const Emitter *emitter, int32_t value) {
  return LLVMConstInt(emitter->word, (uint32_t)value, false);
}

LLVMValueRef emit_constant(const Emitter *emitter, UppSort sort, int32_t value) {
  if (sort != UPP_ADDRESS)
    return LLVMConstInt(emit_type(emitter, sort), (uint32_t)value, false);
  LLVMValueRef header_size = emit_word(emitter, sizeof(PpcHeader));
  return LLVMConstInBoundsGEP2(emitter->byte, LLVMGetNamedGlobal(emitter->module, "ppc_nil_header"),
                               &header_size, 1);
}

LLVMValueRef emit_string(Emitter *emitter, const char *text, const char *name) {
  LLVMValueRef string = g_hash_table_lookup(emitter->strings, text);
  if (!string) {
    string = LLVMBuildGlobalString(emitter->builder, text, name);
    g_hash_table_insert(emitter->strings, (char *)text, string);
  }
  return string;
}

// The builder folds an operation on two constants, so one of them is hidden from it for a moment.
static LLVMValueRef disguise(Emitter *emitter, LLVMValueRef left, LLVMValueRef right) {
  bool would_fold = LLVMIsConstant(left) && LLVMIsConstant(right);
  return would_fold ? LLVMBuildFreeze(emitter->builder, left, "") : left;
}

static LLVMValueRef reveal(LLVMValueRef instruction, LLVMValueRef left) {
  LLVMValueRef operand = LLVMGetOperand(instruction, 0);
  if (operand != left) {
    LLVMSetOperand(instruction, 0, left);
    LLVMInstructionEraseFromParent(operand);
  }
  return instruction;
}

LLVMValueRef emit_arithmetic(Emitter *emitter, LLVMOpcode opcode, LLVMValueRef left,
                             LLVMValueRef right, const char *name) {
  return reveal(
      LLVMBuildBinOp(emitter->builder, opcode, disguise(emitter, left, right), right, name), left);
}

LLVMValueRef emit_compare(Emitter *emitter, LLVMIntPredicate predicate, LLVMValueRef left,
                          LLVMValueRef right, const char *name) {
  return reveal(
      LLVMBuildICmp(emitter->builder, predicate, disguise(emitter, left, right), right, name),
      left);
}

LLVMBasicBlockRef emit_new_block(const Emitter *emitter, const char *name) {
  return LLVMCreateBasicBlockInContext(emitter->context, name);
}

void emit_start_block(Emitter *emitter, LLVMBasicBlockRef block) {
  LLVMAppendExistingBasicBlock(emitter->current.function, block);
  LLVMPositionBuilderAtEnd(emitter->builder, block);
}

void ir_mark_likely(LLVMValueRef choice, bool outcome) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(choice));
  LLVMTypeRef word = LLVMInt32TypeInContext(context);
  LLVMMetadataRef weights[] = {
      LLVMMDStringInContext2(context, "branch_weights", strlen("branch_weights")),
      LLVMValueAsMetadata(LLVMConstInt(word, outcome ? 2000 : 1, false)),
      LLVMValueAsMetadata(LLVMConstInt(word, outcome ? 1 : 2000, false))};
  LLVMSetMetadata(
      choice, LLVMGetMDKindIDInContext(context, "prof", strlen("prof")),
      LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, weights, G_N_ELEMENTS(weights))));
}

void emit_likely_branch(Emitter *emitter, LLVMValueRef condition, LLVMBasicBlockRef likely,
                        LLVMBasicBlockRef unlikely) {
  LLVMValueRef branch = LLVMBuildCondBr(emitter->builder, condition, likely, unlikely);
  if (emitter->options.is_optimised)
    ir_mark_likely(branch, true);
}

LLVMValueRef emit_call(Emitter *emitter, LLVMValueRef function, LLVMValueRef *arguments,
                       const char *name) {
  LLVMTypeRef type = LLVMGlobalGetValueType(function);
  bool gives_value = LLVMGetTypeKind(LLVMGetReturnType(type)) != LLVMVoidTypeKind;
  return LLVMBuildCall2(emitter->builder, type, function, arguments, LLVMCountParams(function),
                        gives_value ? name : "");
}

LLVMValueRef emit_runtime_call(Emitter *emitter, const char *function,
                               const LLVMValueRef *arguments, unsigned count, Position place,
                               const char *name) {
  LLVMValueRef callee = LLVMGetNamedFunction(emitter->module, function);
  LLVMValueRef all[4];
  for (unsigned i = 0; i < count; i++)
    all[i] = arguments[i];
  if (LLVMCountParams(callee) > count) {
    all[count] = emit_place(emitter, place);
    all[count + 1] = emit_word(emitter, place.line);
    emit_call_site(emitter, place.line);
  }
  return emit_call(emitter, callee, all, name);
}

void emit_check(Emitter *emitter, LLVMValueRef is_fine, const char *name, const char *failure,
                const LLVMValueRef *arguments, unsigned count, Position place) {
  char label[32];
  g_snprintf(label, sizeof label, "%s.ok", name);
  LLVMBasicBlockRef fine = emit_new_block(emitter, label);
  g_snprintf(label, sizeof label, "%s.fail", name);
  LLVMBasicBlockRef failed = emit_new_block(emitter, label);
  LLVMBuildCondBr(emitter->builder, is_fine, fine, failed);

  emit_start_block(emitter, failed);
  g_ptr_array_add(emitter->current.failures, failed);
  emit_runtime_call(emitter, failure, arguments, count, place, "");
  LLVMBuildUnreachable(emitter->builder);
  emit_start_block(emitter, fine);
}

LLVMValueRef emit_join(Emitter *emitter, LLVMBasicBlockRef blocks[2], LLVMValueRef values[2],
                       const char *end_name, const char *name) {
  LLVMBasicBlockRef end = emit_new_block(emitter, end_name);
  for (int i = 0; i < 2; i++) {
    LLVMPositionBuilderAtEnd(emitter->builder, blocks[i]);
    LLVMBuildBr(emitter->builder, end);
  }
  emit_start_block(emitter, end);
  LLVMValueRef phi = LLVMBuildPhi(emitter->builder, LLVMTypeOf(values[0]), name);
  LLVMAddIncoming(phi, values, blocks, 2);
  return phi;
}

LLVMValueRef ir_first_instruction(LLVMValueRef function) {
  LLVMBasicBlockRef entry = LLVMGetFirstBasicBlock(function);
  return entry ? LLVMGetFirstInstruction(entry) : NULL;
}

LLVMValueRef ir_next_instruction(LLVMValueRef instruction) {
  LLVMValueRef next = LLVMGetNextInstruction(instruction);
  LLVMBasicBlockRef block = LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
  return next || !block ? next : LLVMGetFirstInstruction(block);
}

int ir_instruction_count(LLVMValueRef function) {
  int count = 0;
  FOR_EACH_INSTRUCTION (value, function)
    count++;
  return count;
}

const char *ir_name(LLVMValueRef value) {
  return LLVMGetValueName2(value, &(size_t){0});
}
