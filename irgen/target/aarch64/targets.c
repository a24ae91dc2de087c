// Linux on 64-bit Arm.
#include "irgen/config.h"
#include "irgen/target/aarch64/spelling.h"
#include "irgen/target/linux/linux.h"

EMBED_RUNTIME(aarch64, "aarch64");
EMBED_RUNTIME(aarch64_libc, "aarch64-libc");

static void initialise_llvm(void) {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
  LLVMInitializeAArch64AsmParser();
}

// A comment says `$w0` for a register's lower half. A directive says `w19` for a whole one.
static const char *register_name(Arena *arena, const char *llvm_name) {
  return *llvm_name == '$' ? aarch64_register(llvm_name)
                           : aarch64_whole_register(arena, llvm_name, 8);
}

static const Processor PROCESSOR = {
    {"//", register_name, true}, initialise_llvm,    aarch64_spell,
    aarch64_whole_register,      .speculates = true, .links_in_process = true};

// Each global keeps its own symbol, for a reader and for a debugger. The selector is the one that
// the other targets use.
static const LlvmFlag FLAGS[] = {
    {"aarch64-enable-global-merge", "false"}, {"global-isel", "false"}, {0}};
static const LlvmFlag TEXTBOOK_FLAGS[] = {{"aarch64-enable-atomic-cfg-tidy", "false"},
                                          {"aarch64-enable-ccmp", "false"},
                                          {"aarch64-enable-early-ifcvt", "false"},
                                          {"enable-misched", "false"},
                                          {"enable-post-misched", "false"},
                                          {0}};

static const Convention AAPCS64 = {
    .argument_registers = {"x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7"},
    .narrow_registers = {"w0", "w1", "w2", "w3", "w4", "w5", "w6", "w7"},
    .result_registers = {"w0", "w0", "x0"},
    .return_address_register = "x30",
    .stack_pointer = "sp"};

const Target TARGET_AARCH64 = {.name = "aarch64",
                               .processor = &PROCESSOR,
                               .platform = &LINUX,
                               .triple = "aarch64-unknown-linux-gnu",
                               .features = "+neon",
                               .cpu = "generic",
                               .llvm_flags = FLAGS,
                               .textbook_flags = TEXTBOOK_FLAGS,
                               .machine = {8, 16}, // what one `mov` holds
                               .convention = &AAPCS64,
                               .is_position_independent = true,
                               .runtime = RUNTIME(aarch64),
                               .runtime_beside_libc = RUNTIME(aarch64_libc),
#ifdef __aarch64__
                               .cpu_choices = " native generic ",
                               .linker = {"ld"},
                               .c_compiler = {"cc"}};
#else
                               .cpu_choices = " generic ",
                               .linker = {PPC_LLD},
                               .c_compiler = {"aarch64-linux-gnu-gcc", "-static"},
                               .emulator = "qemu-aarch64"};
#endif
