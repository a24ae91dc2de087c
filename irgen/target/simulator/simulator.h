// Assembly for SPIM and MARS, adapted from what LLVM writes for the GNU assembler.
#pragma once

#include "irgen/target/assembly.h"

#include <llvm-c/Types.h>

// Default sizes in bytes, less what SPIM's own start-up code takes.
enum { SPIM_TEXT_SIZE = 65536 - 40, QTSPIM_TEXT_SIZE = 4 * 65536 - 40, SPIM_DATA_SIZE = 65536 };
enum { SPIM_STACK_SIZE = 256 << 10 };
// In MARS, more data than this would lie in the heap.
enum { MARS_DATA_SIZE = 0x30000, MARS_TEXT_SIZE = 4 << 20, MARS_STACK_SIZE = 4 << 20 };

typedef struct {
  const char *source_name;
  bool checks_stack;
  bool has_runtime;
  bool reports_on_standard_error; // which only the command `spim` can do
} SimulatorOptions;

// Turns the module's calls of the runtime into system calls, and into calls of the simulators' own.
void simulator_prepare(LLVMModuleRef module);

// Leaves `main` first, then the other routines, the runtime, and last a part with all the data.
void simulator_adapt(Assembly *assembly, LLVMModuleRef module, SimulatorOptions options);

Listing *simulator_print(const Assembly *assembly, const Source *source);

// The options that SPIM needs to hold the program: none, if it fits. The caller frees the result.
char *simulator_spim_options(const Assembly *assembly);

// Runs the program on ppc's own streams. Returns its exit status, or 1 after a complaint.
int simulator_run(const Assembly *assembly, const Listing *listing);
