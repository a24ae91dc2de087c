// Shares a module's functions between two processes, each of which has a copy of the whole.
#include "irgen/passes/passes.h"

#define OTHER_HALF "ppc-other-half"

typedef struct {
  LLVMValueRef function;
  int size;
} Share;

static int compare_shares(const void *left, const void *right) {
  return ((const Share *)right)->size - ((const Share *)left)->size;
}

// The largest function goes first, each time to the half that has less.
GPtrArray *ir_second_half(LLVMModuleRef module, int least) {
  g_autoptr(GArray) shares = g_array_new(false, false, sizeof(Share));
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    Share share = {function, 0};
    for (LLVMValueRef value = ir_first_instruction(function); value;
         value = ir_next_instruction(value))
      share.size++;
    if (share.size > 0)
      g_array_append_val(shares, share);
  }
  g_array_sort(shares, compare_shares); // which is stable
  g_autoptr(GPtrArray) second = g_ptr_array_new();
  int sizes[2] = {0, 0};
  for (guint i = 0; i < shares->len; i++) {
    Share share = g_array_index(shares, Share, i);
    bool is_second = sizes[1] < sizes[0];
    sizes[is_second] += share.size;
    if (is_second)
      g_ptr_array_add(second, share.function);
  }
  return sizes[1] >= least ? g_steal_pointer(&second) : NULL;
}

static void share_symbol(LLVMValueRef value, LLVMLinkage linkage) {
  if (LLVMGetLinkage(value) != LLVMInternalLinkage)
    return;
  LLVMSetLinkage(value, linkage);
  LLVMSetVisibility(value, LLVMHiddenVisibility);
}

void ir_take_half(LLVMModuleRef module, const GPtrArray *second_half, bool is_second) {
  g_autoptr(GHashTable) second = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < second_half->len; i++)
    g_hash_table_add(second, second_half->pdata[i]);
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    // The other half may call it, so no pass may delete it.
    share_symbol(function, LLVMExternalLinkage);
    if (!LLVMIsDeclaration(function) && g_hash_table_contains(second, function) != is_second)
      LLVMAddTargetDependentFunctionAttr(function, OTHER_HALF, "");
  }
}

bool ir_is_in_other_half(LLVMValueRef function) {
  return ir_has_mark(function, OTHER_HALF);
}

void ir_drop_other_half(LLVMModuleRef module) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    if (ir_is_in_other_half(function))
      LLVMSetLinkage(function, LLVMAvailableExternallyLinkage);
  ir_run_passes(module, NULL, "elim-avail-extern", NULL);
}

void ir_share_globals(LLVMModuleRef module) {
  for (LLVMValueRef global = LLVMGetFirstGlobal(module); global; global = LLVMGetNextGlobal(global))
    share_symbol(global, LLVMWeakODRLinkage);
}
