// Makes the calls of 32-bit x86 read as in a textbook: pad the stack, push the arguments, call,
// pop.
#include "irgen/target/linux/linux.h"

#include "irgen/target/assembly/annotate.h"

static bool passes_arguments(LLVMValueRef call) {
  return LLVMIsACallInst(call) && LLVMGetNumArgOperands(call) > 0 &&
         !LLVMIsAInlineAsm(LLVMGetCalledValue(call)) &&
         !LLVMIsAUnreachableInst(LLVMGetNextInstruction(call));
}

// LLVM would merge the pop after a call with the padding for the next, but moves nothing across
// inline assembly, even if it is empty.
static void keep_pop_apart(LLVMBuilderRef builder, LLVMValueRef call) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(call));
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false);
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(call));
  LLVMSetCurrentDebugLocation2(builder, NULL);
  LLVMValueRef nothing =
      LLVMGetInlineAsm(type, "", 0, "", 0, true, false, LLVMInlineAsmDialectATT, false);
  LLVMBuildCall2(builder, type, nothing, NULL, 0, "");
}

// LLVM pushes arguments only where that is shorter than storing them, unless the frame's size may
// vary. So each caller gets an empty slot whose size is no constant.
void linux_ask_for_pushes(LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  FOR_EACH_FUNCTION (function, module) {
    bool is_caller = false;
    FOR_EACH_INSTRUCTION (instruction, function)
      if (passes_arguments(instruction)) {
        keep_pop_apart(builder, instruction);
        is_caller = true;
      }
    if (!is_caller)
      continue;
    LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    LLVMValueRef zero = LLVMConstNull(LLVMInt32TypeInContext(context));
    LLVMBuildArrayAlloca(builder, LLVMInt8TypeInContext(context),
                         LLVMBuildFreeze(builder, zero, ""), "");
  }
  LLVMDisposeBuilder(builder);
}

static bool moves_stack(const AsmLine *line, const char *word) {
  return asm_line_is(line, word) && *line->operands[0].text == '$' &&
         strcmp(line->operands[1].text, "%esp") == 0;
}

// `pushes` holds those since the last call, so the first argument is the last.
static void name_runtime_arguments(const AsmLine *call, const GPtrArray *pushes) {
  for (guint rank = 0; rank < pushes->len; rank++) {
    const char *name = annotate_runtime_argument(call->operands->text, (int)rank, true);
    if (name)
      ((AsmLine *)pushes->pdata[pushes->len - 1 - rank])->comment = name;
  }
}

void linux_explain_pushes(AsmPart *function) {
  bool is_in_prologue = true, follows_call = false;
  g_autoptr(GPtrArray) pushes = g_ptr_array_new();
  for (AsmLine *line = function->lines; line; line = line->next) {
    if (line->kind != ASM_INSTRUCTION)
      continue;
    bool is_push = asm_line_is(line, "pushl");
    bool makes_room = is_in_prologue && is_push && strcmp(line->operands->text, "%eax") == 0;
    if (makes_room)
      line->comment = "only makes room, as subl $4 would";
    else if (is_push)
      g_ptr_array_add(pushes, line);
    else if (moves_stack(line, "subl"))
      line->comment = is_in_prologue ? "the rest of the frame, which keeps %esp aligned"
                                     : "so that the call finds %esp aligned";
    else if (asm_line_is(line, "leal") && g_str_equal(line->operands[1].text, "%esp"))
      line->comment = "back to the saved registers";
    if (asm_line_is(line, "calll")) {
      name_runtime_arguments(line, pushes);
      g_ptr_array_set_size(pushes, 0);
    }
    if (follows_call && moves_stack(line, "addl"))
      line->comment = "pops the arguments";
    follows_call = asm_line_is(line, "calll");
    is_in_prologue &= (is_push && !makes_room) ||
                      (asm_line_is(line, "movl") && strcmp(line->operands->text, "%esp") == 0);
  }
}
