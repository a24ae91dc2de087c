// The targets. Each is one descriptor here, and one thin layer in the runtime.
#pragma once

#include "irgen/system/embed.h"
#include "irgen/upp/upp.h"

#include <llvm-c/TargetMachine.h>

typedef struct {
  const EmbeddedFile *bitcode, *object;
} Runtime;

// How a routine is called. Offsets are from the stack pointer just before the call.
typedef struct {
  const char *argument_registers[7]; // up to a NULL
  const char *narrow_registers[7];   // their names for a 32-bit value, if they are wider
  int first_stack_argument;
  const char *result_registers[3];     // by UppSort
  const char *return_address_register; // NULL if the call pushes it
  const char *stack_pointer;
} Convention;

typedef struct {
  const char *name;
  const char *triple, *features;
  const char *cpu;         // the default
  const char *cpu_choices; // for -march, each between spaces
  const char *llvm_flags[8];
  void (*initialise_llvm)(void);
  UppMachine machine;
  const Convention *convention;
  // From this level on, ppc spends time on each instruction that it can save. An x86 hides most of
  // them, by running several at once.
  int thorough_level;
  // Its processors guess branches and may have AVX2, so more instructions can take less time.
  bool speculates;
  bool is_simulated; // its product is assembly for SPIM and MARS
  Runtime runtime;
  Runtime runtime_beside_libc; // empty if the target has no C library
  const char *linker[4];       // for a program with no C library
  const char *c_compiler[10];  // for the .c and .s files of the command line; links, with libc
  const char *emulator;        // NULL if the host runs its programs
} Target;

// Ends with an entry that has no name. The first is the default.
extern const Target TARGETS[];

const Target *target_find(const char *name);
bool target_has_cpu(const Target *target, const char *cpu);

// `cpu` may be NULL, or "native".
LLVMTargetMachineRef target_create_machine(const Target *target, const char *cpu, int level,
                                           bool is_position_independent);
