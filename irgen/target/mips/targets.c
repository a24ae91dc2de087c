// 32-bit MIPS: in the simulators, and under Linux in either byte order.
#include "irgen/config.h"
#include "irgen/target/linux/linux.h"
#include "irgen/target/mips/registers.h"
#include "irgen/target/mips/simulator/simulator.h"
#include "irgen/target/mips/spelling.h"

EMBED_RUNTIME(mips_linux, "mips-linux");
EMBED_RUNTIME(mipsel_linux, "mipsel-linux");

static void initialise_llvm(void) {
  LLVMInitializeMipsTargetInfo();
  LLVMInitializeMipsTarget();
  LLVMInitializeMipsTargetMC();
  LLVMInitializeMipsAsmPrinter();
  LLVMInitializeMipsAsmParser();
}

// A directive gives a bare number, and a comment the usual name.
static const char *register_name(Arena *arena, const char *llvm_name) {
  int number =
      mips_register_number(*llvm_name == '$' ? llvm_name : arena_printf(arena, "$%s", llvm_name));
  return number < 0 ? NULL : mips_register_name(number);
}

static const Processor PROCESSOR = {{"#", register_name, false},
                                    initialise_llvm,
                                    mips_spell,
                                    mips_whole_register,
                                    .needs_own_returns = true};

static const Convention O32 = {.argument_registers = {"$a0", "$a1", "$a2", "$a3"},
                               .first_stack_argument = 16,
                               .result_registers = {"$v0", "$v0", "$v0"},
                               .return_address_register = "$ra",
                               .stack_pointer = "$sp"};

#define COMMON_FLAGS {"mno-check-zero-division", "true"}, {"mips-tail-calls", "true"}

// The simulators have no delay slots. All data is addressed from $gp.
static const LlvmFlag SIMULATOR_FLAGS[] = {COMMON_FLAGS,
                                           {"disable-mips-delay-filler", "true"},
                                           {"skip-mips-long-branch", "true"},
                                           {"mgpopt", "true"},
                                           {"mips-ssection-threshold", "1000000000"},
                                           {0}};
// LLVM leaves alone the last two of its 27 registers, $fp and $ra. See temporaries.c.
static const LlvmFlag TEXTBOOK_FLAGS[] = {{"stress-regalloc", "25"}, {0}};
static const LlvmFlag LINUX_FLAGS[] = {COMMON_FLAGS, {0}};

#define MIPS32                                                                                     \
  .processor = &PROCESSOR, .features = "+noabicalls,+soft-float", .cpu = "mips32",                 \
  .machine = {4, 16}, .convention = &O32

const Target TARGET_MIPS = {.name = "mips",
                            MIPS32,
                            .platform = &SIMULATORS,
                            .triple = "mipsel-unknown-elf",
                            .cpu_choices = " mips32 ",
                            .llvm_flags = SIMULATOR_FLAGS,
                            .textbook_flags = TEXTBOOK_FLAGS};

#define MIPS_LINUX(order)                                                                          \
  {.name = #order "-linux",                                                                        \
   MIPS32,                                                                                         \
   .platform = &LINUX,                                                                             \
   .triple = #order "-unknown-linux-gnu",                                                          \
   .cpu_choices = " mips32 mips32r2 ",                                                             \
   .llvm_flags = LINUX_FLAGS,                                                                      \
   .runtime = RUNTIME(order##_linux),                                                              \
   .linker = {PPC_LLD},                                                                            \
   .c_compiler = {PPC_CLANG, ("--target=" #order "-unknown-linux-gnu"), "-march=mips32",           \
                  "-msoft-float", "-mno-abicalls", "-mno-gpopt", "-fno-pic", "-ffreestanding",     \
                  "-Qunused-arguments"},                                                           \
   .emulator = "qemu-" #order}

const Target TARGET_MIPS_LINUX = MIPS_LINUX(mips);
const Target TARGET_MIPSEL_LINUX = MIPS_LINUX(mipsel);
