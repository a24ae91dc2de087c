// LLVM moves the stores of a global out of a loop, to each way out. Most of those are failures.
#include "irgen/passes/passes.h"

static bool is_failure(LLVMValueRef value) {
  return LLVMIsACallInst(value) &&
         g_str_has_prefix(LLVMGetValueName2(LLVMGetCalledValue(value), &(size_t){0}), "ppc_fail_");
}

// An earlier call or load in the block may still read what was stored.
static void drop_stores_before(LLVMValueRef failure) {
  LLVMValueRef value = LLVMGetPreviousInstruction(failure);
  while (value && !LLVMIsACallInst(value) && !LLVMIsALoadInst(value)) {
    LLVMValueRef earlier = LLVMGetPreviousInstruction(value);
    if (LLVMIsAStoreInst(value) && LLVMIsAGlobalVariable(LLVMGetOperand(value, 1)))
      LLVMInstructionEraseFromParent(value);
    value = earlier;
  }
}

void ir_drop_stores_before_failures(LLVMModuleRef module) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMValueRef value = ir_first_instruction(function); value;
         value = ir_next_instruction(value))
      if (is_failure(value))
        drop_stores_before(value);
}
