// The table of targets.
#include "irgen/target/target.h"

#include "irgen/config.h"

#include <glib.h>
#include <llvm-c/Core.h>
#include <llvm-c/Support.h>
#include <string.h>

#define EMBED_RUNTIME(name, file)                                                                  \
  EMBED_FILE(name##_bitcode, PPC_RUNTIME_DIR "/" file ".bc");                                      \
  EMBED_FILE(name##_object, PPC_RUNTIME_DIR "/" file ".o")
#define RUNTIME(name) {&name##_bitcode, &name##_object}

EMBED_RUNTIME(x86_64, "x86-64");
EMBED_RUNTIME(x86_64_libc, "x86-64-libc");
EMBED_RUNTIME(x86, "x86");
EMBED_RUNTIME(x86_libc, "x86-libc");
EMBED_RUNTIME(mips_linux, "mips-linux");
EMBED_RUNTIME(mipsel_linux, "mipsel-linux");

// The runtime makes system calls in inline assembly, hence the parsers.
static void initialise_x86(void) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser();
}

static void initialise_mips(void) {
  LLVMInitializeMipsTargetInfo();
  LLVMInitializeMipsTarget();
  LLVMInitializeMipsTargetMC();
  LLVMInitializeMipsAsmPrinter();
  LLVMInitializeMipsAsmParser();
}

static const Convention SYSTEM_V_64 = {
    .argument_registers = {"%rdi", "%rsi", "%rdx", "%rcx", "%r8", "%r9"},
    .narrow_registers = {"%edi", "%esi", "%edx", "%ecx", "%r8d", "%r9d"},
    .result_registers = {"%eax", "%al", "%rax"},
    .stack_pointer = "%rsp"};
static const Convention CDECL = {.result_registers = {"%eax", "%al", "%eax"},
                                 .stack_pointer = "%esp"};
static const Convention O32 = {.argument_registers = {"$a0", "$a1", "$a2", "$a3"},
                               .first_stack_argument = 16,
                               .result_registers = {"$v0", "$v0", "$v0"},
                               .return_address_register = "$ra",
                               .stack_pointer = "$sp"};

#define MIPS_PROCESSOR                                                                             \
  .features = "+noabicalls,+soft-float", .cpu = "mips32", .initialise_llvm = initialise_mips,      \
  .machine = {4, 16}, .thorough_level = 2, .convention = &O32

#define MIPS_LINUX(order)                                                                          \
  {.name = #order "-linux",                                                                        \
   .triple = #order "-unknown-linux-gnu",                                                          \
   MIPS_PROCESSOR,                                                                                 \
   .cpu_choices = " mips32 mips32r2 ",                                                             \
   .llvm_flags = {"-mno-check-zero-division", "-mips-tail-calls", "-mgpopt=false"},                \
   .runtime = RUNTIME(order##_linux),                                                              \
   .linker = {PPC_LLD},                                                                            \
   .c_compiler = {PPC_CLANG, ("--target=" #order "-unknown-linux-gnu"), "-march=mips32",           \
                  "-msoft-float", "-mno-abicalls", "-mno-gpopt", "-fno-pic", "-ffreestanding",     \
                  "-Qunused-arguments"},                                                           \
   .emulator = "qemu-" #order}

const Target TARGETS[] = {
    {.name = "x86-64",
     .triple = "x86_64-unknown-linux-gnu",
     .features = "",
     .cpu = "x86-64",
     .cpu_choices = " native " PPC_X86_64_CPUS " ",
     .initialise_llvm = initialise_x86,
     .thorough_level = 3,
     .speculates = true,
     .machine = {8, 32},
     .convention = &SYSTEM_V_64,
     .runtime = RUNTIME(x86_64),
     .runtime_beside_libc = RUNTIME(x86_64_libc),
     .linker = {"ld", "-m", "elf_x86_64"},
     .c_compiler = {"cc", "-m64"}},
    {.name = "x86",
     .triple = "i686-unknown-linux-gnu",
     .features = "",
     .cpu = "pentium4",
     .cpu_choices = " native pentium4 " PPC_X86_64_CPUS " ",
     .initialise_llvm = initialise_x86,
     .thorough_level = 3,
     .speculates = true,
     .machine = {4, 32},
     .convention = &CDECL,
     .runtime = RUNTIME(x86),
     .runtime_beside_libc = RUNTIME(x86_libc),
     .linker = {"ld", "-m", "elf_i386"},
     .c_compiler = {"cc", "-m32"}},
    {.name = "mips",
     .triple = "mipsel-unknown-elf",
     MIPS_PROCESSOR,
     .cpu_choices = " mips32 ",
     // The simulators have no delay slots. All data is addressed from $gp.
     .llvm_flags = {"-mno-check-zero-division", "-mips-tail-calls", "-disable-mips-delay-filler",
                    "-skip-mips-long-branch", "-mgpopt", "-mips-ssection-threshold=1000000000"},
     .is_simulated = true,
     .emulator = "spim"},
    MIPS_LINUX(mips),
    MIPS_LINUX(mipsel),
    {0},
};

const Target *target_find(const char *name) {
  for (const Target *target = TARGETS; target->name; target++)
    if (strcmp(target->name, name) == 0)
      return target;
  return NULL;
}

bool target_has_cpu(const Target *target, const char *cpu) {
  g_autofree char *word = g_strdup_printf(" %s ", cpu);
  return !strchr(cpu, ' ') && strstr(target->cpu_choices, word);
}

static void set_llvm_flags(const Target *target, int level) {
  const char *arguments[2 + G_N_ELEMENTS(target->llvm_flags)] = {
      "ppc", level >= target->thorough_level ? "-disable-lsr=false" : "-disable-lsr"};
  int count = 2;
  for (const char *const *flag = target->llvm_flags; *flag; flag++)
    arguments[count++] = *flag;
  LLVMParseCommandLineOptions(count, arguments, NULL);
}

LLVMTargetMachineRef target_create_machine(const Target *target, const char *cpu, int level,
                                           bool is_position_independent) {
  static const LLVMCodeGenOptLevel LEVELS[] = {LLVMCodeGenLevelNone, LLVMCodeGenLevelLess,
                                               LLVMCodeGenLevelDefault, LLVMCodeGenLevelAggressive};
  target->initialise_llvm();
  set_llvm_flags(target, level);
  LLVMTargetRef backend;
  char *message;
  if (LLVMGetTargetFromTriple(target->triple, &backend, &message))
    g_error("%s", message);

  bool is_native = g_strcmp0(cpu, "native") == 0;
  char *host_cpu = is_native ? LLVMGetHostCPUName() : NULL;
  char *host_features = is_native ? LLVMGetHostCPUFeatures() : NULL;
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      backend, target->triple,
      is_native ? host_cpu
      : cpu     ? cpu
                : target->cpu,
      is_native ? host_features : target->features, LEVELS[level],
      is_position_independent ? LLVMRelocPIC : LLVMRelocStatic, LLVMCodeModelDefault);
  LLVMSetTargetMachineAsmVerbosity(machine, true);
  LLVMDisposeMessage(host_cpu);
  LLVMDisposeMessage(host_features);
  return machine;
}
