// Linux on x86-64, and on 32-bit x86.
#include "irgen/config.h"
#include "irgen/target/linux/linux.h"
#include "irgen/target/x86/spelling.h"

EMBED_RUNTIME(x86_64, "x86-64");
EMBED_RUNTIME(x86_64_libc, "x86-64-libc");
EMBED_RUNTIME(x86, "x86");
EMBED_RUNTIME(x86_libc, "x86-libc");

// The runtime makes system calls in inline assembly, hence the parser.
static void initialise_llvm(void) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser();
}

// A directive says `%eax`, and a comment `$eax`.
static const char *register_name(Arena *arena, const char *llvm_name) {
  return arena_printf(arena, "%%%s", llvm_name + 1);
}

static const Processor PROCESSOR = {
    {"#", register_name, false}, initialise_llvm,         x86_spell,
    x86_whole_register,          .speculates = true,      .may_have_avx2 = true,
    .selects_quickly = true,     .links_in_process = true};

// A select is there because its test is hard to predict. Other tests are quickest as branches, one
// each.
static const LlvmFlag FLAGS[] = {{"x86-cmov-converter", "false"},
                                 {"x86-br-merging-base-cost", "-1"},
                                 {"x86-experimental-pref-innermost-loop-alignment", "5"},
                                 {0}};

static const Convention SYSTEM_V_64 = {
    .argument_registers = {"%rdi", "%rsi", "%rdx", "%rcx", "%r8", "%r9"},
    .narrow_registers = {"%edi", "%esi", "%edx", "%ecx", "%r8d", "%r9d"},
    .result_registers = {"%eax", "%al", "%rax"},
    .stack_pointer = "%rsp"};
static const Convention CDECL = {.result_registers = {"%eax", "%al", "%eax"},
                                 .stack_pointer = "%esp"};

#ifdef __x86_64__
#define NATIVE " native"
#define TOOLS(family, cpu, option)                                                                 \
  .linker = {"ld", "-m", "elf_" family}, .c_compiler = {"cc", option}
#else
#define NATIVE ""
#define TOOLS(family, cpu, option)                                                                 \
  .linker = {PPC_LLD}, .c_compiler = {cpu "-linux-gnu-gcc", "-static"}, .emulator = "qemu-" family
#endif

const Target TARGET_X86_64 = {.name = "x86-64",
                              .processor = &PROCESSOR,
                              .platform = &LINUX,
                              .triple = "x86_64-unknown-linux-gnu",
                              .features = "",
                              .cpu = "x86-64",
                              .cpu_choices = NATIVE " " X86_64_CPUS " ",
                              .llvm_flags = FLAGS,
                              .machine = {8, 32},
                              .convention = &SYSTEM_V_64,
                              .is_position_independent = true,
                              .runtime = RUNTIME(x86_64),
                              .runtime_beside_libc = RUNTIME(x86_64_libc),
                              TOOLS("x86_64", "x86_64", "-m64")};

const Target TARGET_X86 = {.name = "x86",
                           .processor = &PROCESSOR,
                           .platform = &LINUX,
                           .triple = "i686-unknown-linux-gnu",
                           .features = "",
                           .cpu = "pentium4",
                           .cpu_choices = NATIVE " pentium4 " X86_64_CPUS " ",
                           .llvm_flags = FLAGS,
                           .machine = {4, 32},
                           .convention = &CDECL,
                           .runtime = RUNTIME(x86),
                           .runtime_beside_libc = RUNTIME(x86_libc),
                           TOOLS("i386", "i686", "-m32")};
