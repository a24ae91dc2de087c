// Changes a module just before code generation, so that LLVM writes what a textbook would.
#include "irgen/target/textbook.h"

static void make_accesses_volatile(LLVMValueRef variable) {
  for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use))
    if (LLVMIsALoadInst(LLVMGetUser(use)) || LLVMIsAStoreInst(LLVMGetUser(use)))
      LLVMSetVolatile(LLVMGetUser(use), true);
}

void textbook_pin_variables(LLVMModuleRef module) {
  for (LLVMValueRef global = LLVMGetFirstGlobal(module); global; global = LLVMGetNextGlobal(global))
    make_accesses_volatile(global);
  FOR_EACH_FUNCTION (function, module) {
    LLVMBasicBlockRef entry = LLVMGetFirstBasicBlock(function);
    for (LLVMValueRef value = entry ? LLVMGetFirstInstruction(entry) : NULL;
         LLVMIsAAllocaInst(value); value = LLVMGetNextInstruction(value))
      make_accesses_volatile(value);
  }
}

// Returns the rank of the constant operand, or -1. A shift for a power of 2 is in every textbook.
static int constant_to_hide(LLVMValueRef instruction, LLVMTypeRef word, bool keeps_products) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (LLVMTypeOf(instruction) != word)
    return -1;
  if (opcode == LLVMSDiv || opcode == LLVMSRem)
    return LLVMIsAConstantInt(LLVMGetOperand(instruction, 1)) ? 1 : -1;
  for (int rank = 0; opcode == LLVMMul && keeps_products && rank < 2; rank++) {
    LLVMValueRef factor = LLVMIsAConstantInt(LLVMGetOperand(instruction, (unsigned)rank));
    if (factor && __builtin_popcountll(LLVMConstIntGetZExtValue(factor)) > 1)
      return rank;
  }
  return -1;
}

// The constant passes through empty inline assembly, after which LLVM no longer knows its value.
void textbook_keep_operators(LLVMModuleRef module, bool keeps_products) {
  static const char SAME_REGISTER[] = "=r,0";
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMTypeRef word = LLVMInt32TypeInContext(context);
  LLVMTypeRef type = LLVMFunctionType(word, &word, 1, false);
  LLVMValueRef hide = LLVMGetInlineAsm(type, "", 0, SAME_REGISTER, strlen(SAME_REGISTER), false,
                                       false, LLVMInlineAsmDialectATT, false);
  FOR_EACH_FUNCTION (function, module)
    FOR_EACH_INSTRUCTION (operation, function) {
      int rank = constant_to_hide(operation, word, keeps_products);
      if (rank < 0)
        continue;
      LLVMValueRef constant = LLVMGetOperand(operation, (unsigned)rank);
      LLVMPositionBuilderBefore(builder, operation);
      LLVMSetOperand(operation, (unsigned)rank,
                     LLVMBuildCall2(builder, type, hide, &constant, 1, ""));
    }
  LLVMDisposeBuilder(builder);
}
