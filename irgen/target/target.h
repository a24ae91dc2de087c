// A target is a descriptor. What differs between Linux and the simulators is in its platform's
// hooks. Each processor's folder defines its targets, and names them in its processor.cmake.
#pragma once

#include "frontend/support/embed.h"
#include "irgen/llvm/emit/flags.h"
#include "irgen/target/assembly/assembly.h"
#include "irgen/target/assembly/mir.h"
#include "irgen/target/settings.h"

// One module on its way to machine code.
typedef struct {
  Arena *arena;
  Settings settings;
  LLVMModuleRef module;
  const Source *source; // whose lines the code's positions name; NULL if it started as IR
} Build;

typedef struct {
  IrPlatform ir;
  // Readies the module for code generation.
  void (*prepare)(const Build *build);
  // Makes LLVM's assembly what the platform takes. Complains and returns false if it cannot.
  bool (*adapt)(const Build *build, Assembly *assembly);
  Listing *(*print)(const Build *build, const Assembly *assembly);
  // A platform with no linker loads assembly. This gives the command that runs such a file.
  void (*simulator_command)(const Assembly *assembly, GPtrArray *command);
  const char *name; // in messages
} Platform;

// What the `main` of a user's file becomes for a simulator, so that the runtime can start first.
#define USER_MAIN_LABEL "main.own"

typedef struct {
  const EmbeddedFile *bitcode, *object;
} Runtime;

// In a file that includes irgen/config.h, embeds a runtime that processor.cmake builds.
#define EMBED_RUNTIME(name, file)                                                                  \
  EMBED_FILE(name##_bitcode, PPC_RUNTIME_DIR "/" file ".bc");                                      \
  EMBED_FILE(name##_object, PPC_RUNTIME_DIR "/" file ".o")
#define RUNTIME(name) {&name##_bitcode, &name##_object}

// How a routine is called. Offsets are from the stack pointer just before the call.
typedef struct {
  const char *argument_registers[9]; // up to a NULL
  const char *narrow_registers[9];   // their names for a 32-bit value, if they are wider
  int first_stack_argument;
  const char *result_registers[3];     // by UppSort
  const char *return_address_register; // NULL if the call pushes it
  const char *stack_pointer;
} Convention;

typedef struct {
  AsmSyntax syntax;
  void (*initialise_llvm)(void);
  // Appends an instruction of machine IR as assembly, with a tab after its mnemonic.
  void (*spell)(const char *opcode, const MirOperand *operands, int count, GString *out);
  // The register of which machine IR names the whole or a part.
  const char *(*whole_register)(Arena *arena, const char *llvm_name, int address_size);
  bool speculates;        // it predicts branches, so more instructions can take less time
  bool may_have_avx2;     // for which ppc vectorises
  bool selects_quickly;   // LLVM's simpler selection of instructions is good enough, below -O3
  bool links_in_process;  // linux/relocations.c knows its kinds
  bool needs_own_returns; // see passes/returns.c
} Processor;

struct Target {
  const char *name;
  const Processor *processor;
  const Platform *platform;
  const char *triple, *features;
  const char *cpu;         // the default
  const char *cpu_choices; // for -march, each between spaces
  const LlvmFlag *llvm_flags;
  const LlvmFlag *textbook_flags; // added to those at -O0 and -Og
  UppMachine machine;
  const Convention *convention;
  bool is_position_independent; // always, so that assembly and executables are one code
  Runtime runtime;
  Runtime runtime_beside_libc; // empty if the target has no C library
  const char *linker[4];       // for a program with no C library
  const char *c_compiler[10];  // for the .c and .s files of the command line; links, with libc
  const char *emulator;        // NULL if the host runs its programs
};

// Ends with a NULL. The first is the default, which is for the host.
extern const Target *const TARGETS[];

const Target *target_find(const char *name);
// Returns NULL if no target is for that processor and system.
const Target *target_for_triple(const char *triple);
bool target_has_cpu(const Target *target, const char *cpu);

static inline bool target_links(const Target *target) {
  return !target->platform->simulator_command;
}

bool settings_are_beside_libc(const Settings *settings);
bool settings_are_position_independent(const Settings *settings);
Runtime settings_runtime(const Settings *settings);

// machine.c
// Sets LLVM's flags for good. A plain back end does not optimise.
LLVMTargetMachineRef machine_create(const Settings *settings, bool has_plain_back_end);
// For a module that holds only assembly. It sets no flag.
LLVMTargetMachineRef machine_create_assembler(const Target *target);
GBytes *machine_generate(LLVMTargetMachineRef machine, LLVMModuleRef module,
                         LLVMCodeGenFileType type);
