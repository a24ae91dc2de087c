// Takes in IR that a user wrote, or printed and edited.
#include "irgen/llvm/emitter.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>

static const char *name_of(LLVMValueRef value) {
  size_t length;
  return LLVMGetValueName2(value, &length);
}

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

static void check_runtime_calls(LLVMModuleRef module, const char *file, GString *problem) {
  LLVMModuleRef runtime = ir_parse_runtime(LLVMGetModuleContext(module));
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    const char *name = name_of(function);
    if (!g_str_has_prefix(name, "ppc_") || strcmp(name, ir_main_symbol(true)) == 0)
      continue;
    LLVMValueRef own = LLVMGetNamedFunction(runtime, name);
    char *type = own ? LLVMPrintTypeToString(LLVMGlobalGetValueType(own)) : NULL;
    if (!own)
      g_string_append_printf(problem, "%s: error: the runtime has no function '%s'\n", file, name);
    else if (LLVMGlobalGetValueType(own) != LLVMGlobalGetValueType(function) ||
             !LLVMIsDeclaration(function) || !is_only_called(function))
      g_string_append_printf(
          problem, "%s: error: '%s' is the runtime's; only declare and call it, as '%s'\n", file,
          name, type);
    LLVMDisposeMessage(type);
  }
  LLVMDisposeModule(runtime);
}

LLVMModuleRef ir_read(LLVMContextRef context, const Source *source, GString *problem) {
  LLVMMemoryBufferRef text = LLVMCreateMemoryBufferWithMemoryRange(
      source->text, (size_t)source->length, source->name, true);
  LLVMModuleRef module;
  char *message = NULL;
  if (LLVMParseIRInContext(context, text, &module, &message))
    g_string_append(problem, message);
  else if (LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
    g_string_append_printf(problem, "%s: error: the IR is not valid: %s", source->name, message);
  else
    check_runtime_calls(module, source->name, problem);
  LLVMDisposeMessage(message);
  return problem->len ? NULL : module;
}

const char *ir_first_external(LLVMModuleRef module) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) && !LLVMGetIntrinsicID(function) &&
        !g_str_has_prefix(name_of(function), "ppc_"))
      return name_of(function);
  return NULL;
}

int ir_largest_function(LLVMModuleRef module) {
  int largest = 0;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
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
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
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
