// Makes the calls of 32-bit x86 read as in a textbook: pad the stack, push the arguments, call,
// pop.
#include "irgen/target/linux/linux.h"

#include <llvm-c/Core.h>

enum { WORD_SIZE = 4, STACK_ALIGNMENT = 16 };

static bool passes_arguments(LLVMValueRef function) {
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef call = LLVMGetFirstInstruction(block); call;
         call = LLVMGetNextInstruction(call))
      if (LLVMIsACallInst(call) && LLVMGetNumArgOperands(call) > 0 &&
          !LLVMIsAUnreachableInst(LLVMGetNextInstruction(call)))
        return true;
  return false;
}

// LLVM pushes arguments only where that is shorter than storing them, unless the frame's size may
// vary. So each caller gets an empty slot whose size is no constant.
void linux_ask_for_pushes(LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    if (!passes_arguments(function))
      continue;
    LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    LLVMValueRef zero = LLVMConstNull(LLVMInt32TypeInContext(context));
    LLVMBuildArrayAlloca(builder, LLVMInt8TypeInContext(context),
                         LLVMBuildFreeze(builder, zero, ""), "");
  }
  LLVMDisposeBuilder(builder);
}

static AsmLine *next_instruction(AsmLine *line) {
  do
    line = line->next;
  while (line && line->kind != ASM_INSTRUCTION && line->kind != ASM_LABEL);
  return line;
}

static bool moves_stack(const AsmLine *line, const char *word) {
  return line && asm_line_is(line, word) && *line->operands[0].text == '$' &&
         strcmp(line->operands[1].text, "%esp") == 0;
}

// LLVM merges the pop after a call with the padding for the next. This parts them again.
static void pop_arguments(const Build *build, const AsmLine *call, AsmLine *pop) {
  LLVMValueRef callee = LLVMGetNamedFunction(build->module, call->operands->text);
  int size = callee ? (int)LLVMCountParams(callee) * WORD_SIZE : 0;
  size += -size & (STACK_ALIGNMENT - 1);
  int padding = size - (int)pop->operands[0].number;
  pop->comment = "pops the arguments";
  if (padding <= 0)
    return;
  pop->operands[0] = asm_operand(build->arena, "$%d", size);
  AsmLine *pad = asm_lines(build->arena, "subl $%d, %%esp", padding);
  pad->position = next_instruction(pop)->position;
  asm_insert(&pop->next, pad);
}

void linux_explain_pushes(const Build *build, AsmPart *function) {
  bool is_in_prologue = true;
  AsmLine *previous = NULL;
  for (AsmLine *line = function->lines; line; line = line->next) {
    if (line->kind != ASM_INSTRUCTION)
      continue;
    if (is_in_prologue && asm_line_is(line, "pushl") && strcmp(line->operands->text, "%eax") == 0)
      asm_replace(line, asm_lines(build->arena, "subl $%d, %%esp", WORD_SIZE));
    if (moves_stack(line, "subl"))
      line->comment = is_in_prologue ? "room for the frame" : "so that the call finds %esp aligned";
    if (asm_line_is(line, "calll") && moves_stack(next_instruction(line), "addl"))
      pop_arguments(build, line, next_instruction(line));
    if (previous && asm_line_is(line, "pushl") &&
        g_str_has_prefix(line->operands->text, "$.Lplace")) {
      previous->comment = "the line, for an error";
      line->comment = "and its text";
    }
    previous = line;
    is_in_prologue &= asm_line_is(line, "pushl") ||
                      (asm_line_is(line, "movl") && strcmp(line->operands->text, "%esp") == 0);
  }
}
