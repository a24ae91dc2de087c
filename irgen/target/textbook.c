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

static bool divides_word_by_constant(LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  return (opcode == LLVMSDiv || opcode == LLVMSRem) &&
         LLVMTypeOf(instruction) ==
             LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(instruction))) &&
         LLVMIsAConstantInt(LLVMGetOperand(instruction, 1));
}

// The divisor passes through empty inline assembly, after which LLVM no longer knows its value.
void textbook_keep_divisions(LLVMModuleRef module) {
  static const char SAME_REGISTER[] = "=r,0";
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMTypeRef word = LLVMInt32TypeInContext(context);
  LLVMTypeRef type = LLVMFunctionType(word, &word, 1, false);
  LLVMValueRef hide = LLVMGetInlineAsm(type, "", 0, SAME_REGISTER, strlen(SAME_REGISTER), false,
                                       false, LLVMInlineAsmDialectATT, false);
  FOR_EACH_FUNCTION (function, module)
    FOR_EACH_INSTRUCTION (division, function) {
      if (!divides_word_by_constant(division))
        continue;
      LLVMValueRef divisor = LLVMGetOperand(division, 1);
      LLVMPositionBuilderBefore(builder, division);
      LLVMSetOperand(division, 1, LLVMBuildCall2(builder, type, hide, &divisor, 1, ""));
    }
  LLVMDisposeBuilder(builder);
}
