// Shares a module's functions between two processes, each of which has a copy of the whole.
#include "irgen/llvm/passes/passes.h"

#define OTHER_PARTITION "ppc-other-partition"

typedef struct {
  LLVMValueRef function;
  int size;
  bool is_second;
} Share;

static int compare_shares(const void *left, const void *right) {
  return ((const Share *)right)->size - ((const Share *)left)->size;
}

// The largest function goes first, each time to the partition that has less.
static GArray *share_out(LLVMModuleRef module, int *second_size) {
  GArray *shares = g_array_new(false, false, sizeof(Share));
  FOR_EACH_FUNCTION (function, module) {
    Share share = {function, ir_instruction_count(function), false};
    if (share.size > 0)
      g_array_append_val(shares, share);
  }
  g_array_sort(shares, compare_shares); // which is stable
  int sizes[2] = {0, 0};
  for (guint i = 0; i < shares->len; i++) {
    Share *share = &g_array_index(shares, Share, i);
    share->is_second = sizes[1] < sizes[0];
    sizes[share->is_second] += share->size;
  }
  *second_size = sizes[1];
  return shares;
}

int ir_size_of_second_partition(LLVMModuleRef module) {
  int size;
  g_array_unref(share_out(module, &size));
  return size;
}

static void share_symbol(LLVMValueRef value, LLVMLinkage linkage) {
  if (LLVMGetLinkage(value) != LLVMInternalLinkage)
    return;
  LLVMSetLinkage(value, linkage);
  LLVMSetVisibility(value, LLVMHiddenVisibility);
}

void ir_take_partition(LLVMModuleRef module, bool is_second) {
  g_autoptr(GArray) shares = share_out(module, &(int){0});
  for (guint i = 0; i < shares->len; i++) {
    Share share = g_array_index(shares, Share, i);
    share_symbol(share.function, LLVMExternalLinkage); // the other partition may call it
    if (share.is_second != is_second)
      LLVMAddTargetDependentFunctionAttr(share.function, OTHER_PARTITION, "");
  }
}

bool ir_is_in_other_partition(LLVMValueRef function) {
  return ir_has_mark(function, OTHER_PARTITION);
}

void ir_drop_other_partition(LLVMModuleRef module) {
  FOR_EACH_FUNCTION (function, module)
    if (ir_is_in_other_partition(function))
      LLVMSetLinkage(function, LLVMAvailableExternallyLinkage);
  ir_run_passes(module, NULL, "elim-avail-extern");
}

void ir_share_globals(LLVMModuleRef module) {
  for (LLVMValueRef global = LLVMGetFirstGlobal(module); global; global = LLVMGetNextGlobal(global))
    share_symbol(global, LLVMWeakODRLinkage);
}
