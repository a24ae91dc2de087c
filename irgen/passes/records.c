// In `if a[i] < a[least] then least := i`, a select makes each iteration wait for the load of the
// one before. And a record is seldom broken, so a branch is easy to predict. This marks such
// selects as lopsided, and the back end makes branches of them.
#include "irgen/passes/passes.h"

#include "irgen/passes/loops.h"

static bool comes_round(LLVMValueRef phi, LLVMValueRef select) {
  for (unsigned i = 0; LLVMIsAPHINode(phi) && i < LLVMCountIncoming(phi); i++)
    if (LLVMGetIncomingValue(phi, i) == select)
      return true;
  return false;
}

static bool compares_element_at(GHashTable *loops, LLVMValueRef test, LLVMValueRef index) {
  for (unsigned i = 0; LLVMIsAICmpInst(test) && i < 2; i++)
    if (LLVMIsALoadInst(LLVMGetOperand(test, i)) &&
        ir_depends_on(loops, LLVMGetOperand(test, i), index))
      return true;
  return false;
}

// In a binary search or a heap, the other value comes from the one that is kept, and is as likely.
static void mark_if_record(GHashTable *loops, LLVMValueRef select, void *unused) {
  (void)unused;
  for (unsigned side = 1; side <= 2; side++) {
    LLVMValueRef kept = LLVMGetOperand(select, side), other = LLVMGetOperand(select, 3 - side);
    if (comes_round(kept, select) && ir_loop_of(loops, kept) &&
        compares_element_at(loops, LLVMGetOperand(select, 0), kept) &&
        !ir_depends_on(loops, other, kept))
      ir_mark_likely(select, side == 1);
  }
}

void ir_mark_records(Arena *arena, LLVMModuleRef module) {
  ir_each_in_loop(arena, module, LLVMIsASelectInst, mark_if_record, NULL);
}
