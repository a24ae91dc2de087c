// LLVM's back end, set up for a level.
#include "irgen/target/target.h"

#include <llvm-c/Core.h>

#define OFF(pass) {"disable-" pass, "true", "false"}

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
                                          {"enable-shrink-wrap", "false", "true"},
                                          {"enable-tail-merge", "false", "true"},
                                          {"pre-RA-sched", "source", "default"},
                                          {0}};
// LLVM unrolls only the loops that ppc asks it to, and of those the ones that are short and small.
#define SHORT_LOOPS                                                                                \
  {"unroll-threshold", "1", "150"}, {"unroll-full-max-count", "9", "4294967295"},                  \
      {"pragma-unroll-threshold", "400", "16384"}
// A processor that reorders instructions itself gains nothing measurable from these passes.
static const LlvmFlag QUICK_FLAGS[] = {OFF("lsr"),
                                       OFF("constant-hoisting"),
                                       OFF("mergeicmps"),
                                       OFF("early-ifcvt"),
                                       OFF("postra-machine-licm"),
                                       OFF("postra-machine-sink"),
                                       {"enable-misched", "false", "true"},
                                       SHORT_LOOPS,
                                       {0}};
static const LlvmFlag THOROUGH_FLAGS[] = {SHORT_LOOPS, {0}};

MachineFlags machine_flags_set(const Settings *settings) {
  const Target *target = settings->target;
  const LlvmFlag *flags =
      settings->level < target->processor->thorough_level ? QUICK_FLAGS : THOROUGH_FLAGS;
  bool is_textbook = settings->level <= LEVEL_G;
  return (MachineFlags){llvm_flags_set(target->llvm_flags),
                        llvm_flags_set(is_textbook ? target->textbook_flags : NULL),
                        llvm_flags_set(is_textbook ? TEXTBOOK_FLAGS : flags)};
}

void machine_flags_reset(MachineFlags *flags) {
  llvm_flags_reset(&flags->level);
  llvm_flags_reset(&flags->textbook);
  llvm_flags_reset(&flags->target);
}

LLVMTargetMachineRef machine_create(const Settings *settings, bool is_hasty) {
  static const LLVMCodeGenOptLevel LEVELS[] = {LLVMCodeGenLevelLess, LLVMCodeGenLevelLess,
                                               LLVMCodeGenLevelLess, LLVMCodeGenLevelDefault,
                                               LLVMCodeGenLevelAggressive};
  const Target *target = settings->target;
  target->processor->initialise_llvm();
  LLVMTargetRef backend;
  char *message;
  if (LLVMGetTargetFromTriple(target->triple, &backend, &message))
    g_error("%s", message);

  const char *cpu = settings->cpu ? settings->cpu : target->cpu;
  bool is_native = strcmp(cpu, "native") == 0;
  char *host_cpu = is_native ? LLVMGetHostCPUName() : NULL;
  char *host_features = is_native ? LLVMGetHostCPUFeatures() : NULL;
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      backend, target->triple, is_native ? host_cpu : cpu,
      is_native ? host_features : target->features,
      is_hasty ? LLVMCodeGenLevelNone : LEVELS[settings->level],
      settings_are_position_independent(settings) ? LLVMRelocPIC : LLVMRelocStatic,
      LLVMCodeModelDefault);
  LLVMSetTargetMachineAsmVerbosity(machine, true);
  LLVMDisposeMessage(host_cpu);
  LLVMDisposeMessage(host_features);
  return machine;
}

GBytes *machine_generate(LLVMTargetMachineRef machine, LLVMModuleRef module,
                         LLVMCodeGenFileType type) {
  char *message;
  LLVMMemoryBufferRef code;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, type, &message, &code))
    g_error("%s", message);
  return g_bytes_new_with_free_func(LLVMGetBufferStart(code), LLVMGetBufferSize(code),
                                    (GDestroyNotify)LLVMDisposeMemoryBuffer, code);
}

static void make_accesses_volatile(LLVMValueRef variable) {
  for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use))
    if (LLVMIsALoadInst(LLVMGetUser(use)) || LLVMIsAStoreInst(LLVMGetUser(use)))
      LLVMSetVolatile(LLVMGetUser(use), true);
}

void machine_pin_variables(LLVMModuleRef module) {
  for (LLVMValueRef global = LLVMGetFirstGlobal(module); global; global = LLVMGetNextGlobal(global))
    make_accesses_volatile(global);
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    LLVMBasicBlockRef entry = LLVMGetFirstBasicBlock(function);
    for (LLVMValueRef value = entry ? LLVMGetFirstInstruction(entry) : NULL;
         LLVMIsAAllocaInst(value); value = LLVMGetNextInstruction(value))
      make_accesses_volatile(value);
  }
}
