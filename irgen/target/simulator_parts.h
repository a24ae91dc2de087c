// What the parts of the simulator adapter share.
#pragma once

#include "irgen/target/simulator.h"

typedef struct {
  Arena *arena;
  GHashTable *data_offsets; // from each symbol to its offset from $gp
  bool uses_gp;
} Adapter;

#define DATA_LABEL "ppc.data"
#define OVERFLOW "ppc_fail_stack"

// Inserts a line at `*link`, and returns the link after it.
AsmLine **adapter_insert(const Adapter *adapter, AsmLine **link, AsmLine line);
// The symbol as the simulators can spell it.
const char *adapter_symbol(const Adapter *adapter, const char *symbol);

// Lays out the data of all parts as one, and returns its size.
int adapter_gather_data(Adapter *adapter, const AsmPart *parts, AsmPart *data);

void adapter_turn_return_into_exit(const Adapter *adapter, AsmPart *main);
void adapter_drop_needless_frame(AsmPart *function);
void adapter_add_stack_check(const Adapter *adapter, AsmPart *function);

void adapter_resolve_addresses(Adapter *adapter, AsmPart *function);

// Rewrites a function's lines, and returns at most how many bytes they assemble to.
int adapter_rewrite_code(Adapter *adapter, AsmPart *function);

#define INSTRUCTION(mnemonic, ...) ((AsmLine){ASM_INSTRUCTION, mnemonic, __VA_ARGS__, 0, NULL})
#define LABEL(name) ((AsmLine){ASM_LABEL, name, "", "", 0, NULL})
#define DIRECTIVE(name, operands) ((AsmLine){ASM_DIRECTIVE, name, operands, "", 0, NULL})
