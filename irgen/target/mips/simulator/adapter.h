// What the parts of the simulator adapter share.
#pragma once

#include "irgen/target/mips/simulator/simulator.h"

// Default sizes in bytes, less what SPIM's own start-up code takes.
enum { SPIM_TEXT_SIZE = 65536 - 40, QTSPIM_TEXT_SIZE = 4 * 65536 - 40, SPIM_DATA_SIZE = 65536 };
enum { SPIM_STACK_SIZE = 256 << 10 };
// In MARS, more data than this would lie in the heap.
enum { MARS_DATA_SIZE = 0x30000, MARS_TEXT_SIZE = 4 << 20, MARS_STACK_SIZE = 4 << 20 };

#define NIL_LABEL "ppc_nil"

// Whether the code will meet the user's own, which may have another use for $gp.
static inline bool adapter_is_shared(const Build *build) {
  return build->settings.is_for_c || build->settings.joins_assembly;
}

// prepare.c
// Turns the module's calls of the runtime into system calls, and into calls of the simulators' own.
void simulator_prepare(const Build *build);
// Makes LLVM save and restore $fp in the function.
void simulator_save_fp(const Build *build, const char *symbol);

// adapt.c
// The link just after the function's label.
AsmLine **adapter_start_of(AsmPart *function);

// dialect.c
// The symbol as the simulators can spell it.
const char *adapter_symbol(const Build *build, const char *symbol, int64_t offset);
// Drops what is not code, and gives registers and instructions their usual names.
void adapter_translate(const Build *build, AsmPart *function);
// Says what the constants are that a function passes to the runtime.
void adapter_name_arguments(AsmPart *function);

// addresses.c
void adapter_resolve_addresses(const Build *build, AsmPart *function);

// peephole.c
void adapter_simplify(const Build *build, AsmPart *function);

// temporaries.c
// Returns false if the function now uses $fp, and does not save it.
bool adapter_rename_temporaries(const Build *build, AsmPart *function);

// stack.c
// The bytes below the stack's limit, for the routines that do not check it.
enum { STACK_RESERVE = 16 << 10 };
void adapter_drop_saves(AsmPart *main);
void adapter_add_stack_checks(const Build *build, const GPtrArray *functions);

// size.c
// At most how many bytes the lines assemble to.
int adapter_code_size(const AsmLine *lines);
void adapter_lengthen_branches(const Build *build, AsmPart *function, int text_size);

// Adds spim, with the options that it needs to hold the program.
void simulator_command(const Assembly *assembly, GPtrArray *command);
// Refuses a program that no options would let in, and cautions about one that needs some.
bool adapter_check_sizes(Assembly *assembly);

// runtime.c
// Adds the routines and the data that the program needs.
void adapter_add_runtime(const Build *build, GPtrArray *code, AsmPart *data, int spim_stack_size);

// data.c
// Returns the data of LLVM's parts as one run of lines.
AsmLine *adapter_gather_data(const Build *build, const AsmPart *parts);
AsmLine *adapter_string(const Build *build, const char *label, const char *bytes);
// Puts the data in order, and makes the code reach its variables from $gp. Returns its size.
int adapter_lay_out_data(const Build *build, AsmPart *data, const GPtrArray *code);
