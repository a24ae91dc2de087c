// Assembly for SPIM and MARS, adapted from what LLVM writes for the GNU assembler.
#pragma once

#include "irgen/target/assembly.h"
#include "irgen/upp/upp.h"

#include <llvm-c/Types.h>

// SPIM's default sizes, in bytes, less what its own start-up code takes.
enum { SPIM_TEXT_SIZE = 65536 - 40, SPIM_DATA_SIZE = 65536 };
// In MARS, more data than this would lie in the heap.
enum { MARS_DATA_SIZE = 0x30000 };
enum { MARS_TEXT_SIZE = 4 << 20, MARS_STACK_SIZE = 4 << 20 };

// Whether the program can use more stack than a simulator has.
bool simulator_needs_stack_checks(const UppProgram *program, bool has_checks);

// Just before code generation.
void simulator_prepare(LLVMModuleRef module);

// Leaves `main` first, then the other routines, the runtime, and last a part with all the data.
void simulator_adapt(Assembly *assembly, const UppProgram *program);

Listing *simulator_print(const Assembly *assembly, const Source *source);

// Without its dollar sign.
const char *mips_register_name(int number);

// The options that SPIM needs to hold the program: none, if it fits. The caller frees the result.
char *simulator_spim_options(const Assembly *assembly);
