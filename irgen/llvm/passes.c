// Runs LLVM's passes. The table of stages says which.
#include "irgen/llvm/emitter.h"

#include "irgen/llvm/flags.h"
#include "irgen/system/files.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <unistd.h>

// Each use of a value looks at every branch that tests it. At this size that is still quick.
enum { MOST_QUICK_BLOCKS = 800 };

static unsigned optnone(void) {
  return LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
}

static bool is_optimised(LLVMValueRef function) {
  return !LLVMIsDeclaration(function) &&
         !LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, optnone());
}

bool ir_takes_passes(LLVMValueRef function) {
  return is_optimised(function) && !ir_is_in_other_half(function);
}

bool ir_is_slow(LLVMValueRef function) {
  return LLVMCountBasicBlocks(function) > MOST_QUICK_BLOCKS;
}

bool ir_has_slow_function(LLVMModuleRef module) {
  LLVMValueRef function = LLVMGetFirstFunction(module);
  while (function && !(ir_takes_passes(function) && ir_is_slow(function)))
    function = LLVMGetNextFunction(function);
  return function;
}

static void run(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(module, passes, machine, options);
  if (error)
    g_error("%s", LLVMGetErrorMessage(error));
  LLVMDisposePassBuilderOptions(options);
}

// Passes skip a function that is `optnone`, but so does the analysis of which globals each function
// touches. So that comes first, and then a pass sets the attribute, from a list in a file.
static void run_sparing(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes,
                        const GPtrArray *spared) {
  g_autoptr(GString) lines = g_string_new("");
  for (guint i = 0; i < spared->len; i++)
    g_string_append_printf(lines, "%s,optnone\n",
                           LLVMGetValueName2(spared->pdata[i], &(size_t){0}));
  int list = descriptor_in_memory(lines->str, lines->len);
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", list);
  const LlvmFlag flags[] = {{"forceattrs-csv-path", path, ""}, {0}};
  g_auto(LlvmFlagScope) scope = llvm_flags_set(flags);
  g_autofree char *whole = g_strconcat("require<globals-aa>,forceattrs,", passes, NULL);
  run(module, machine, whole);
  close(list);
  for (guint i = 0; i < spared->len; i++)
    LLVMRemoveEnumAttributeAtIndex(spared->pdata[i], LLVMAttributeFunctionIndex, optnone());
}

void ir_run_passes(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes,
                   IrFunctionTest is_spared) {
  g_autoptr(GPtrArray) spared = g_ptr_array_new();
  bool has_work = false;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    if (ir_takes_passes(function) && !(is_spared && is_spared(function)))
      has_work = true;
    else if (is_optimised(function))
      g_ptr_array_add(spared, function);
  if (spared->len == 0 || !strstr(passes, "function("))
    run(module, machine, passes);
  else if (has_work)
    run_sparing(module, machine, passes, spared);
}

void ir_leave_surplus(LLVMModuleRef module) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    if (LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, SURPLUS,
                                      strlen(SURPLUS)))
      ir_stop_optimising(function);
}

LLVMValueRef ir_first_instruction(LLVMValueRef function) {
  LLVMBasicBlockRef entry = LLVMGetFirstBasicBlock(function);
  return entry ? LLVMGetFirstInstruction(entry) : NULL;
}

LLVMValueRef ir_next_instruction(LLVMValueRef instruction) {
  LLVMValueRef next = LLVMGetNextInstruction(instruction);
  LLVMBasicBlockRef block = LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
  return next || !block ? next : LLVMGetFirstInstruction(block);
}

static bool is_failure(LLVMValueRef value) {
  return LLVMIsACallInst(value) &&
         g_str_has_prefix(LLVMGetValueName2(LLVMGetCalledValue(value), &(size_t){0}), "ppc_fail_");
}

// An earlier call or load in the block may still read what was stored.
static void drop_stores_before(LLVMValueRef failure) {
  LLVMValueRef value = LLVMGetPreviousInstruction(failure);
  while (value && !LLVMIsACallInst(value) && !LLVMIsALoadInst(value)) {
    LLVMValueRef earlier = LLVMGetPreviousInstruction(value);
    if (LLVMIsAStoreInst(value) && LLVMIsAGlobalVariable(LLVMGetOperand(value, 1)))
      LLVMInstructionEraseFromParent(value);
    value = earlier;
  }
}

void ir_drop_stores_before_failures(LLVMModuleRef module) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMValueRef value = ir_first_instruction(function); value;
         value = ir_next_instruction(value))
      if (is_failure(value))
        drop_stores_before(value);
}
