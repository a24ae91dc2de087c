// Gives each tail call a `ret` of its own. LLVM's passes merge all of a function's returns into one
// block, but its MIPS back end makes a call a jump only if the `ret` comes right after it.
#include "irgen/llvm/passes/passes.h"

static bool ends_in_tail_call(LLVMBasicBlockRef block, LLVMValueRef result) {
  LLVMValueRef jump = LLVMGetBasicBlockTerminator(block);
  LLVMValueRef call = LLVMIsACallInst(LLVMGetPreviousInstruction(jump));
  return LLVMGetNumSuccessors(jump) == 1 && call && LLVMIsTailCall(call) &&
         (!result || result == call) && LLVMIsAFunction(LLVMGetCalledValue(call)) &&
         !LLVMIsDeclaration(LLVMGetCalledValue(call));
}

static void return_from(LLVMBuilderRef builder, LLVMBasicBlockRef block, LLVMValueRef result) {
  LLVMValueRef jump = LLVMGetBasicBlockTerminator(block);
  LLVMPositionBuilderBefore(builder, jump);
  if (result)
    LLVMBuildRet(builder, result);
  else
    LLVMBuildRetVoid(builder);
  LLVMInstructionEraseFromParent(jump);
}

static void copy_plain_return(LLVMBuilderRef builder, LLVMBasicBlockRef exit) {
  for (LLVMUseRef edge = LLVMGetFirstUse(LLVMBasicBlockAsValue(exit)), next; edge; edge = next) {
    next = LLVMGetNextUse(edge);
    LLVMBasicBlockRef source = LLVMGetInstructionParent(LLVMGetUser(edge));
    if (ends_in_tail_call(source, NULL))
      return_from(builder, source, NULL);
  }
}

// The C API cannot take an operand out of a phi node, so this builds another.
static void copy_return_of_phi(LLVMBuilderRef builder, LLVMValueRef phi) {
  LLVMPositionBuilderBefore(builder, phi);
  LLVMValueRef rest = LLVMBuildPhi(builder, LLVMTypeOf(phi), "result");
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMValueRef value = LLVMGetIncomingValue(phi, i);
    LLVMBasicBlockRef source = LLVMGetIncomingBlock(phi, i);
    if (ends_in_tail_call(source, value))
      return_from(builder, source, value);
    else
      LLVMAddIncoming(rest, &value, &source, 1);
  }
  LLVMReplaceAllUsesWith(phi, LLVMCountIncoming(rest) ? rest : LLVMGetPoison(LLVMTypeOf(phi)));
  LLVMInstructionEraseFromParent(phi);
  if (!LLVMCountIncoming(rest))
    LLVMInstructionEraseFromParent(rest);
}

void ir_return_after_tail_calls(LLVMModuleRef module) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  FOR_EACH_FUNCTION (function, module)
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
      LLVMValueRef first = LLVMGetFirstInstruction(block), last = LLVMGetLastInstruction(block);
      if (LLVMIsAReturnInst(first) && LLVMGetNumOperands(first) == 0)
        copy_plain_return(builder, block);
      else if (LLVMIsAPHINode(first) && LLVMIsAReturnInst(last) &&
               LLVMGetNextInstruction(first) == last && LLVMGetNumOperands(last) == 1 &&
               LLVMGetOperand(last, 0) == first)
        copy_return_of_phi(builder, first);
    }
  LLVMDisposeBuilder(builder);
}
