// LLVM's back end, set up for a level.
#include "irgen/target/target.h"

#include <llvm-c/Core.h>

#define OFF(pass) {"disable-" pass, "true"}

// The back end still allocates registers well, but moves, copies and merges no code.
static const LlvmFlag TEXTBOOK_FLAGS[] = {OFF("lsr"),
                                          OFF("cgp"),
                                          OFF("block-placement"),
                                          OFF("tail-duplicate"),
                                          OFF("early-taildup"),
                                          OFF("machine-licm"),
                                          OFF("postra-machine-licm"),
                                          OFF("machine-sink"),
                                          OFF("postra-machine-sink"),
                                          OFF("machine-cse"),
                                          OFF("constant-hoisting"),
                                          OFF("early-ifcvt"),
                                          OFF("mergeicmps"),
                                          {"enable-shrink-wrap", "false"},
                                          {"enable-tail-merge", "false"},
                                          {"pre-RA-sched", "source"},
                                          {0}};
// LLVM unrolls only the loops that ppc asks it to, and of those the ones that are short and small.
#define SHORT_LOOPS                                                                                \
  {"unroll-threshold", "1"}, {"unroll-full-max-count", "9"}, {"pragma-unroll-threshold", "400"}
// A processor that reorders instructions itself gains nothing measurable from these passes.
static const LlvmFlag QUICK_FLAGS[] = {OFF("lsr"),
                                       OFF("constant-hoisting"),
                                       OFF("mergeicmps"),
                                       OFF("early-ifcvt"),
                                       OFF("postra-machine-licm"),
                                       OFF("postra-machine-sink"),
                                       {"enable-misched", "false"},
                                       SHORT_LOOPS,
                                       {0}};
// On x86, the simpler selection of instructions saves a tenth of a compile.
static const LlvmFlag FAST_SELECTION[] = {{"fast-isel", "true"}, {0}};
static const LlvmFlag THOROUGH_FLAGS[] = {SHORT_LOOPS, {0}};

static void set_flags(const Settings *settings) {
  const Target *target = settings->target;
  const LlvmFlag *flags =
      target->processor->speculates || settings->level < LEVEL_2 ? QUICK_FLAGS : THOROUGH_FLAGS;
  bool is_textbook = settings->level <= LEVEL_G;
  llvm_set_flags(target->llvm_flags);
  llvm_set_flags(is_textbook ? target->textbook_flags : NULL);
  if (target->processor->selects_quickly && !is_textbook && settings->level < LEVEL_3)
    llvm_set_flags(FAST_SELECTION);
  if (settings->level < LEVEL_3)
    llvm_set_flags(is_textbook ? TEXTBOOK_FLAGS : flags);
}

static LLVMTargetRef back_end_of(const Target *target) {
  target->processor->initialise_llvm();
  LLVMTargetRef backend;
  char *message;
  if (LLVMGetTargetFromTriple(target->triple, &backend, &message))
    g_error("%s", message);
  return backend;
}

LLVMTargetMachineRef machine_create_assembler(const Target *target) {
  return LLVMCreateTargetMachine(back_end_of(target), target->triple, target->cpu, target->features,
                                 LLVMCodeGenLevelNone, LLVMRelocStatic, LLVMCodeModelDefault);
}

LLVMTargetMachineRef machine_create(const Settings *settings, bool has_plain_back_end) {
  static const LLVMCodeGenOptLevel LEVELS[] = {LLVMCodeGenLevelLess, LLVMCodeGenLevelLess,
                                               LLVMCodeGenLevelLess, LLVMCodeGenLevelDefault,
                                               LLVMCodeGenLevelAggressive};
  const Target *target = settings->target;
  LLVMTargetRef backend = back_end_of(target);
  set_flags(settings);

  const char *cpu = settings->cpu ? settings->cpu : target->cpu;
  bool is_native = strcmp(cpu, "native") == 0;
  char *host_cpu = is_native ? LLVMGetHostCPUName() : NULL;
  char *host_features = is_native ? LLVMGetHostCPUFeatures() : NULL;
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      backend, target->triple, is_native ? host_cpu : cpu,
      is_native ? host_features : target->features,
      has_plain_back_end ? LLVMCodeGenLevelNone : LEVELS[settings->level],
      settings_are_position_independent(settings) ? LLVMRelocPIC : LLVMRelocStatic,
      LLVMCodeModelDefault);
  LLVMSetTargetMachineAsmVerbosity(machine, true);
  LLVMDisposeMessage(host_cpu);
  LLVMDisposeMessage(host_features);
  return machine;
}

// The fast selection of instructions drops a call that writes no memory and whose result is unused,
// even if that call never returns. So it is not told what a function writes.
static void forget_effects(LLVMModuleRef module) {
  unsigned memory = LLVMGetEnumAttributeKindForName("memory", strlen("memory"));
  FOR_EACH_FUNCTION (function, module)
    if (!LLVMGetIntrinsicID(function))
      LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, memory);
}

GBytes *machine_generate(LLVMTargetMachineRef machine, LLVMModuleRef module,
                         LLVMCodeGenFileType type) {
  forget_effects(module);
  char *message;
  LLVMMemoryBufferRef code;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, type, &message, &code))
    on_fatal_error(message);
  return g_bytes_new_with_free_func(LLVMGetBufferStart(code), LLVMGetBufferSize(code),
                                    (GDestroyNotify)LLVMDisposeMemoryBuffer, code);
}
