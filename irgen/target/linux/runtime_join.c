// LLVM's linker copies a "link once" definition only if something refers to it. So everything in
// the runtime is made link-once, but for the entry points that nothing in the module calls.
#include "irgen/target/linux/linux.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/Linker.h>
#include <string.h>

static void each_definition(LLVMModuleRef module, void (*visit)(LLVMValueRef)) {
  FOR_EACH_FUNCTION (value, module)
    if (!LLVMIsDeclaration(value))
      visit(value);
  for (LLVMValueRef value = LLVMGetFirstGlobal(module); value; value = LLVMGetNextGlobal(value))
    if (!LLVMIsDeclaration(value))
      visit(value);
}

static void make_link_once(LLVMValueRef value) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  if (LLVMGetLinkage(value) == LLVMPrivateLinkage)
    return; // a string
  if (LLVMGetLinkage(value) == LLVMInternalLinkage) {
    g_autofree char *prefixed = g_strconcat("ppc.", name, NULL);
    LLVMSetValueName2(value, prefixed, strlen(prefixed));
    LLVMSetLinkage(value, LLVMLinkOnceODRLinkage); // which a hidden symbol needs
    LLVMSetVisibility(value, LLVMHiddenVisibility);
  }
  LLVMSetLinkage(value, LLVMLinkOnceODRLinkage);
}

static LLVMModuleRef load_runtime(LLVMModuleRef module, const EmbeddedFile *bitcode) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(bitcode->start, embedded_size(bitcode), "", false);
  LLVMModuleRef runtime;
  if (LLVMParseBitcodeInContext2(LLVMGetModuleContext(module), buffer, &runtime))
    g_error("the embedded runtime is damaged");
  LLVMDisposeMemoryBuffer(buffer);
  each_definition(runtime, make_link_once);
  return runtime;
}

static void keep(LLVMModuleRef runtime, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(runtime, name);
  if (function && !LLVMIsDeclaration(function))
    LLVMSetLinkage(function, LLVMWeakODRLinkage);
}

static bool has_array_in_signature(LLVMValueRef function) {
  bool has_array =
      LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function))) == LLVMPointerTypeKind;
  for (LLVMValueRef formal = LLVMGetFirstParam(function); formal; formal = LLVMGetNextParam(formal))
    has_array |= LLVMGetTypeKind(LLVMTypeOf(formal)) == LLVMPointerTypeKind;
  return has_array;
}

// The runtime's own functions are hidden, and the routines that C does not know are internal.
static bool shares_arrays_with_c(LLVMModuleRef module) {
  FOR_EACH_FUNCTION (function, module)
    if (LLVMGetLinkage(function) == LLVMExternalLinkage && !LLVMGetIntrinsicID(function) &&
        LLVMGetVisibility(function) == LLVMDefaultVisibility && has_array_in_signature(function))
      return true;
  return false;
}

void linux_join_runtime(const Build *build) {
  static const char *const PROGRAM_NEEDS[] = {"main", "__start", "memset", "memcpy", "memmove"};
  LLVMModuleRef module = build->module;
  LLVMModuleRef runtime = load_runtime(module, settings_runtime(&build->settings).bitcode);
  bool is_program =
      LLVMGetNamedFunction(module, ir_main_symbol(settings_are_beside_libc(&build->settings)));
  for (size_t i = 0; is_program && i < G_N_ELEMENTS(PROGRAM_NEEDS); i++)
    keep(runtime, PROGRAM_NEEDS[i]);
  // Assembly is read, so it carries these only if it is likely to need them.
  if (build->settings.product == PRODUCT_OBJECT || shares_arrays_with_c(module)) {
    keep(runtime, "ppc_new_array");
    keep(runtime, "ppc_release");
  }
  if (LLVMLinkModules2(module, runtime))
    g_error("the runtime does not fit the program");
}
