// What the parts of the simulator adapter share.
#pragma once

#include "irgen/target/simulator/simulator.h"

typedef struct {
  Arena *arena;
  LLVMModuleRef module;
  SimulatorOptions options;
} Adapter;

#define NIL_LABEL "ppc_nil"

// adapt.c
// The link just after the function's label.
AsmLine **adapter_start_of(AsmPart *function);

// dialect.c
// The symbol as the simulators can spell it.
const char *adapter_symbol(const Adapter *adapter, const char *symbol, int64_t offset);
// Drops what is not code, and gives registers, labels and instructions their usual names.
void adapter_translate(const Adapter *adapter, AsmPart *function);
// Until now, a label ended in `@` and a number. This numbers only those that need it.
void adapter_number_labels(const Adapter *adapter, AsmPart *function);

// addresses.c
void adapter_resolve_addresses(const Adapter *adapter, AsmPart *function);

// peephole.c
void adapter_simplify(const Adapter *adapter, AsmPart *function);

// temporaries.c
void adapter_rename_temporaries(const Adapter *adapter, AsmPart *function);

// stack.c
// The bytes below the stack's limit, for the routines that do not check it.
enum { STACK_RESERVE = 16 << 10 };
void adapter_drop_saves(AsmPart *main);
void adapter_add_stack_checks(const Adapter *adapter, const GPtrArray *functions);

// size.c
// At most how many bytes the lines assemble to.
int adapter_code_size(const AsmLine *lines);
void adapter_lengthen_branches(const Adapter *adapter, AsmPart *function, int text_size);

// runtime.c
// Adds the routines and the data that the program needs.
void adapter_add_runtime(const Adapter *adapter, GPtrArray *code, AsmPart *data,
                         int spim_stack_size);

// data.c
// Returns the data of LLVM's parts as one run of lines.
AsmLine *adapter_gather_data(const Adapter *adapter, const AsmPart *parts);
AsmLine *adapter_string(const Adapter *adapter, const char *label, const char *bytes);
// Puts the data in order, and makes the code reach its variables from $gp. Returns its size.
int adapter_lay_out_data(const Adapter *adapter, AsmPart *data, const GPtrArray *code);
