// LLVM's linker copies a "link once" definition only if something refers to it. So everything in
// the runtime is made link-once, but for the entry points that nothing in the module calls.
#include "irgen/target/runtime_join.h"

#include "irgen/llvm/ir.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/Linker.h>
#include <string.h>

static void each_definition(LLVMModuleRef module, void (*visit)(LLVMValueRef)) {
  for (LLVMValueRef value = LLVMGetFirstFunction(module); value; value = LLVMGetNextFunction(value))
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

static void link_runtime(LLVMModuleRef module, LLVMModuleRef runtime) {
  if (LLVMLinkModules2(module, runtime))
    g_error("the runtime does not fit the program");
}

static bool shares_arrays_with_c(const UppProgram *program) {
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->origin->is_exported || !routine->body)
      for (const UppVariable *variable = routine->variables; variable; variable = variable->next)
        if (variable->sort == UPP_ADDRESS)
          return true;
  return false;
}

void runtime_join_for_linker(LLVMModuleRef module, const EmbeddedFile *bitcode,
                             const UppProgram *program, bool is_object) {
  static const char *const PROGRAM_NEEDS[] = {"main", "__start", "memset", "memcpy", "memmove"};
  LLVMModuleRef runtime = load_runtime(module, bitcode);
  for (size_t i = 0; program->main && i < G_N_ELEMENTS(PROGRAM_NEEDS); i++)
    keep(runtime, PROGRAM_NEEDS[i]);
  if (is_object || shares_arrays_with_c(program)) {
    keep(runtime, "ppc_new_array");
    keep(runtime, "ppc_release");
  }
  link_runtime(module, runtime);
}
