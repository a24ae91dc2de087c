// The pass pipeline. PP has no floating point, records, exceptions or indirect calls, and inlining
// is planned beforehand, so each function goes once through a list much shorter than LLVM's own.
// No pass here changes a signature or a calling convention: frames are as the ABI describes them.
#include "irgen/llvm/emitter.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

#define COMBINE "instcombine<max-iterations=1;no-verify-fixpoint>"

#define BETWEEN_FUNCTIONS                                                                          \
  "function(sroa,tailcallelim),always-inline,globaldce,ipsccp,cgscc(function-attrs),"              \
  "require<globals-aa>"

// These bring nearly all the speed that x86 can gain, in half the time of the thorough list.
#define QUICK                                                                                      \
  "invalidate<aa>,simplifycfg,early-cse<memssa>," COMBINE ",jump-threading,tailcallelim,"          \
  "loop-mssa(loop-rotate,licm),gvn," COMBINE ",simplifycfg"

#define THOROUGH                                                                                   \
  "invalidate<aa>,simplifycfg,early-cse<memssa>," COMBINE ",jump-threading,"                       \
  "correlated-propagation,simplifycfg,tailcallelim,reassociate,"                                   \
  "loop-mssa(licm<no-allowspeculation>,loop-rotate,licm),simplifycfg," COMBINE ","                 \
  "loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),gvn,sccp,"                              \
  "constraint-elimination," COMBINE                                                                \
  ",jump-threading,correlated-propagation,dse,loop-mssa(licm),instsimplify,"                       \
  "div-rem-pairs,adce,tailcallelim,simplifycfg<hoist-common-insts>"

#define PIPELINE(function_passes) BETWEEN_FUNCTIONS ",function(" function_passes "),globaldce"

void ir_run_passes(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(module, passes, machine, options);
  if (error)
    g_error("%s", LLVMGetErrorMessage(error));
  LLVMDisposePassBuilderOptions(options);
}

static bool allow_late_inlining(LLVMModuleRef module) {
  bool is_needed = false;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    if (LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, INLINED_LATE,
                                      strlen(INLINED_LATE))) {
      emit_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline");
      is_needed = true;
    }
  return is_needed;
}

void ir_optimise(LLVMModuleRef module, LLVMTargetMachineRef machine, IrOptions options) {
  if (options.level == 0)
    return;
  ir_run_passes(module, machine, options.is_thorough ? PIPELINE(THOROUGH) : PIPELINE(QUICK));
  if (allow_late_inlining(module))
    ir_run_passes(module, machine,
                  "always-inline,globaldce,function(early-cse," COMBINE
                  ",simplifycfg,tailcallelim)");
}
