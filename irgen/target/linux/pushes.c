// Makes the calls of 32-bit x86 read as in a textbook: pad the stack, push the arguments, call,
// pop.
#include "irgen/target/linux/linux.h"

#include "irgen/target/assembly/annotate.h"

enum { WORD_SIZE = 4, STACK_ALIGNMENT = 16 };

static bool passes_arguments(LLVMValueRef function) {
  FOR_EACH_INSTRUCTION (call, function)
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
  FOR_EACH_FUNCTION (function, module) {
    if (!passes_arguments(function))
      continue;
    LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    LLVMValueRef zero = LLVMConstNull(LLVMInt32TypeInContext(context));
    LLVMBuildArrayAlloca(builder, LLVMInt8TypeInContext(context),
                         LLVMBuildFreeze(builder, zero, ""), "");
  }
  LLVMDisposeBuilder(builder);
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
  pad->position = asm_next_statement(pop)->position;
  asm_insert(&pop->next, pad);
}

// `pushes` holds those since the last call, so the first argument is the last.
static void name_runtime_arguments(const AsmLine *call, const GPtrArray *pushes) {
  for (guint rank = 0; rank < pushes->len; rank++) {
    const char *name = annotate_runtime_argument(call->operands->text, (int)rank, true);
    if (name)
      ((AsmLine *)pushes->pdata[pushes->len - 1 - rank])->comment = name;
  }
}

void linux_explain_pushes(const Build *build, AsmPart *function) {
  bool is_in_prologue = true;
  g_autoptr(GPtrArray) pushes = g_ptr_array_new();
  for (AsmLine *line = function->lines; line; line = line->next) {
    if (line->kind != ASM_INSTRUCTION)
      continue;
    if (is_in_prologue && asm_line_is(line, "pushl") && strcmp(line->operands->text, "%eax") == 0)
      asm_replace(line, asm_lines(build->arena, "subl $%d, %%esp", WORD_SIZE));
    if (moves_stack(line, "subl"))
      line->comment = is_in_prologue ? "for any slots, then to a multiple of 16"
                                     : "so that the call finds %esp aligned";
    if (asm_line_is(line, "pushl"))
      g_ptr_array_add(pushes, line);
    if (asm_line_is(line, "calll")) {
      name_runtime_arguments(line, pushes);
      g_ptr_array_set_size(pushes, 0);
      if (moves_stack(asm_next_statement(line), "addl"))
        pop_arguments(build, line, asm_next_statement(line));
    }
    is_in_prologue &= asm_line_is(line, "pushl") ||
                      (asm_line_is(line, "movl") && strcmp(line->operands->text, "%esp") == 0);
  }
}
