// Runs LLVM's passes. The table of stages says which.
#include "irgen/llvm/emitter.h"

#include <llvm-c/Transforms/PassBuilder.h>

// Each use of a value looks at every branch that tests it. At this size that is still quick.
enum { MOST_QUICK_BLOCKS = 800 };

void ir_run_passes(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(module, passes, machine, options);
  if (error)
    g_error("%s", LLVMGetErrorMessage(error));
  LLVMDisposePassBuilderOptions(options);
}

static unsigned optnone(void) {
  return LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
}

static bool is_slow(LLVMValueRef function) {
  return LLVMCountBasicBlocks(function) > MOST_QUICK_BLOCKS &&
         !LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, optnone());
}

bool ir_has_slow_function(LLVMModuleRef module) {
  LLVMValueRef function = LLVMGetFirstFunction(module);
  while (function && !is_slow(function))
    function = LLVMGetNextFunction(function);
  return function;
}

void ir_run_passes_where_quick(LLVMModuleRef module, LLVMTargetMachineRef machine,
                               const char *passes) {
  g_autoptr(GPtrArray) spared = g_ptr_array_new();
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    if (is_slow(function)) {
      g_ptr_array_add(spared, function);
      emit_attribute(function, LLVMAttributeFunctionIndex, "optnone");
    }
  ir_run_passes(module, machine, passes);
  for (guint i = 0; i < spared->len; i++)
    LLVMRemoveEnumAttributeAtIndex(spared->pdata[i], LLVMAttributeFunctionIndex, optnone());
}

bool ir_release_base_cases(LLVMModuleRef module) {
  bool has_any = false;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    if (LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, BASE_CASES,
                                      strlen(BASE_CASES))) {
      emit_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline");
      has_any = true;
    }
  return has_any;
}
