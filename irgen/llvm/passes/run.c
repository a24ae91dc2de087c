// Runs LLVM's passes. The table of stages says which.
#include "irgen/llvm/passes/passes.h"

#include "frontend/support/files.h"
#include "irgen/llvm/emit/flags.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <unistd.h>

static unsigned optnone(void) {
  return LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
}

static bool is_optimised(LLVMValueRef function) {
  return !LLVMIsDeclaration(function) &&
         !LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, optnone());
}

bool ir_takes_passes(LLVMValueRef function) {
  return is_optimised(function) && !ir_is_in_other_partition(function);
}

static GString *report;

GString *ir_report_passes(int limit, bool prints_changes) {
  g_autofree char *number = g_strdup_printf("%d", limit);
  llvm_set_flags((LlvmFlag[]){
      {"opt-bisect-limit", number}, {prints_changes ? "print-changed" : NULL, "quiet"}, {0}});
  return report = g_string_new("");
}

static void run(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetSLPVectorization(options, true);
  Capture capture = report ? capture_errors() : (Capture){0};
  LLVMErrorRef error = LLVMRunPasses(module, passes, machine, options);
  if (report)
    capture_end(capture, report);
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
    g_string_append_printf(lines, "%s,optnone\n", ir_name(spared->pdata[i]));
  static int list = -1; // the flag cannot change, so each file takes the same descriptor
  int fresh = descriptor_in_memory(lines->str, lines->len);
  if (fresh < 0)
    on_fatal_error("cannot hold a file in memory");
  if (list >= 0) {
    dup2(fresh, list);
    close(fresh);
  }
  list = list < 0 ? fresh : list;
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", list);
  llvm_set_flags((LlvmFlag[]){{"forceattrs-csv-path", path}, {0}});
  g_autofree char *whole = g_strconcat("require<globals-aa>,forceattrs,", passes, NULL);
  run(module, machine, whole);
  for (guint i = 0; i < spared->len; i++)
    LLVMRemoveEnumAttributeAtIndex(spared->pdata[i], LLVMAttributeFunctionIndex, optnone());
}

void ir_run_passes(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes) {
  g_autoptr(GPtrArray) spared = g_ptr_array_new();
  bool has_work = false;
  FOR_EACH_FUNCTION (function, module)
    if (ir_takes_passes(function))
      has_work = true;
    else if (is_optimised(function))
      g_ptr_array_add(spared, function);
  if (spared->len == 0 || !strstr(passes, "function("))
    run(module, machine, passes);
  else if (has_work)
    run_sparing(module, machine, passes, spared);
}

void ir_leave_cold_routines(LLVMModuleRef module) {
  FOR_EACH_FUNCTION (function, module)
    if (ir_has_mark(function, IR_COLD))
      ir_stop_optimising(function);
}
