// The pass pipeline. PP has no floating point, records, exceptions or indirect calls, and inlining
// is planned beforehand, so each function goes once through a list much shorter than LLVM's own.
// No pass here changes a signature or a calling convention: frames are as the ABI describes them.
#include "irgen/llvm/ir.h"

#include <llvm-c/Transforms/PassBuilder.h>

#define COMBINE "instcombine<max-iterations=1;no-verify-fixpoint>"

#define PREPARE                                                                                    \
  "function(sroa),always-inline,globaldce,function(simplifycfg,early-cse),ipsccp,"                 \
  "cgscc(function-attrs),require<globals-aa>,function(invalidate<aa>)"

#define SIMPLIFY                                                                                   \
  "early-cse<memssa>," COMBINE ",jump-threading,correlated-propagation,simplifycfg,"               \
  "tailcallelim,reassociate,loop-mssa(licm<no-allowspeculation>,loop-rotate,licm),"                \
  "simplifycfg," COMBINE

#define LOOPS "loop(loop-idiom,indvars,loop-deletion,loop-unroll-full)"

#define REDUNDANCY                                                                                 \
  "gvn,sccp,constraint-elimination," COMBINE ",jump-threading,correlated-propagation,dse,"         \
  "loop-mssa(licm),simplifycfg"

#define VECTORISE                                                                                  \
  "loop(loop-rotate),loop-vectorize,loop-load-elim," COMBINE ",simplifycfg,loop-unroll<O2>"

#define FINISH                                                                                     \
  "loop-mssa(licm),instsimplify,div-rem-pairs,adce,tailcallelim,simplifycfg<hoist-common-insts>"

void ir_run_passes(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(module, passes, machine, options);
  if (error)
    g_error("%s", LLVMGetErrorMessage(error));
  LLVMDisposePassBuilderOptions(options);
}

void ir_optimise(LLVMModuleRef module, LLVMTargetMachineRef machine, IrOptions options) {
  if (options.level == 0)
    return;
  if (g_getenv("PPC_PASSES")) {
    ir_run_passes(module, machine, g_getenv("PPC_PASSES"));
    return;
  } // TUNING
  bool vectorises = options.level >= 3 && !options.is_simulated;
  ir_run_passes(module, machine,
                vectorises ? PREPARE ",function(" SIMPLIFY "," LOOPS "," REDUNDANCY "," VECTORISE
                                     "," FINISH "),globaldce"
                           : PREPARE ",function(" SIMPLIFY "," LOOPS "," REDUNDANCY "," FINISH
                                     "),globaldce");
}
