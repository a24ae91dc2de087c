// Takes in IR that a user wrote, or printed and edited.
#include "irgen/llvm/emit/emitter.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>

static bool is_only_called(LLVMValueRef function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
    // The callee is the last operand. Any other use is as an argument.
    if (!call || use != LLVMGetOperandUse(call, (unsigned)LLVMGetNumOperands(call) - 1) ||
        LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(function))
      return false;
  }
  return true;
}

static void check_runtime_calls(LLVMModuleRef module, Diagnostics *diagnostics) {
  LLVMModuleRef runtime = ir_parse_runtime(LLVMGetModuleContext(module));
  FOR_EACH_FUNCTION (function, module) {
    const char *name = ir_name(function);
    if (!g_str_has_prefix(name, "ppc_") || strcmp(name, ir_main_symbol(true)) == 0)
      continue;
    LLVMValueRef own = LLVMGetNamedFunction(runtime, name);
    char *type = own ? LLVMPrintTypeToString(LLVMGlobalGetValueType(own)) : NULL;
    if (!own)
      diagnostics_error(diagnostics, (Range){0}, "the runtime has no function '%s'", name);
    else if (LLVMGlobalGetValueType(own) != LLVMGlobalGetValueType(function) ||
             !LLVMIsDeclaration(function) || !is_only_called(function))
      diagnostics_error(diagnostics, (Range){0},
                        "'%s' is the runtime's; only declare and call it, as '%s'", name, type);
    LLVMDisposeMessage(type);
  }
  LLVMDisposeModule(runtime);
}

// LLVM gives its parser's error only as text: "ir:LINE:COLUMN: error: MESSAGE", then the line.
static void report_syntax_error(const Source *source, const char *text, Diagnostics *diagnostics) {
  char *rest;
  int line = (int)strtol(text + strlen("ir:"), &rest, 10),
      column = *rest ? (int)strtol(rest + 1, NULL, 10) : 0, length;
  const char *message =
      strstr(text, "error: ") ? strstr(text, "error: ") + strlen("error: ") : text;
  Position at = {0};
  if (line >= 1 && line <= source->line_count) {
    const char *start = source_line(source, line, &length);
    at = position_advance((Position){(int)(start - source->text), line, 1}, start,
                          CLAMP(column - 1, 0, length));
  }
  diagnostics_error(diagnostics, (Range){at, at}, "%.*s", (int)strcspn(message, "\n"), message);
}

LLVMModuleRef ir_read(LLVMContextRef context, const Source *source, Diagnostics *diagnostics) {
  LLVMMemoryBufferRef text =
      LLVMCreateMemoryBufferWithMemoryRange(source->text, (size_t)source->length, "ir", true);
  LLVMModuleRef module;
  char *message = NULL;
  if (LLVMParseIRInContext(context, text, &module, &message))
    report_syntax_error(source, message, diagnostics);
  else if (LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
    diagnostics_error(diagnostics, (Range){0}, "the IR is not valid: %s", g_strchomp(message));
  else
    check_runtime_calls(module, diagnostics);
  LLVMDisposeMessage(message);
  return diagnostics_error_count(diagnostics) ? NULL : module;
}

const char *ir_first_external(LLVMModuleRef module) {
  FOR_EACH_FUNCTION (function, module)
    if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) && !LLVMGetIntrinsicID(function) &&
        !g_str_has_prefix(ir_name(function), "ppc_"))
      return ir_name(function);
  return NULL;
}

int ir_largest_function(LLVMModuleRef module) {
  int largest = 0;
  FOR_EACH_FUNCTION (function, module)
    largest = MAX(largest, ir_instruction_count(function));
  return largest;
}

static void stop_collector(LLVMModuleRef module, LLVMValueRef main) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef word = LLVMInt32TypeInContext(context);
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), &word, 1, false);
  LLVMValueRef callee = LLVMGetNamedFunction(module, "ppc_set_collecting");
  LLVMValueRef never = LLVMConstInt(word, PPC_COLLECT_NEVER, false);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(main)));
  LLVMBuildCall2(builder, type,
                 callee ? callee : LLVMAddFunction(module, "ppc_set_collecting", type), &never, 1,
                 "");
  LLVMDisposeBuilder(builder);
}

// The collector is safe only with the roots that ppc writes for optimised code. IR that does not
// say that it has them, such as that of -O0, never frees an array.
void ir_adopt(LLVMModuleRef module, LLVMTargetMachineRef machine, IrOptions options) {
  ir_set_machine(module, machine);
  FOR_EACH_FUNCTION (function, module)
    if (!LLVMIsDeclaration(function))
      emit_platform_attributes(options.platform, function);
  LLVMValueRef main = LLVMGetNamedFunction(module, ir_main_symbol(!options.is_beside_libc));
  const char *symbol = ir_main_symbol(options.is_beside_libc);
  if (main)
    LLVMSetValueName2(main, symbol, strlen(symbol));
  main = LLVMGetNamedFunction(module, symbol);
  if (main && !LLVMIsDeclaration(main) && options.platform.has_collector &&
      LLVMGetNamedFunction(module, "ppc_alloc") &&
      !LLVMGetNamedMetadata(module, HAS_ROOTS, strlen(HAS_ROOTS)))
    stop_collector(module, main);
}
