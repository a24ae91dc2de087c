// LLVM's machine IR: a function's selected instructions, before they have registers. All that ppc
// knows of its text is in mir.c.
#pragma once

#include "frontend/support/arena.h"

#include <glib.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>

typedef struct {
  const char *text;     // as LLVM spells it, without flags; of a virtual register, as it is shown
  int virtual_register; // or -1
  bool is_physical, is_block;
  bool is_read, is_written;
  bool is_implicit; // no instruction spells it
  bool is_partial;  // only a part of the virtual register
} MirOperand;

typedef struct {
  const char *opcode;
  MirOperand *operands; // those that are written come first
  int operand_count;
  int line;
  bool touches_spill; // it stores a register for want of room, or loads it back
} MirInstruction;

typedef struct {
  int number;
  const char *name; // of its block in the IR; may be empty
  GArray *instructions;
  GArray *successors; // their numbers
} MirBlock;

typedef struct {
  const char *symbol;
  GArray *blocks;
  GPtrArray *variables; // by virtual register, the source variable that it holds, or NULL
  int instruction_count;
} MirFunction;

// Generates code in a job, with the flag `stop` set to `pass`. Returns a table from each symbol to
// its MirFunction, or NULL after a complaint.
GHashTable *mir_generate(Arena *arena, LLVMTargetMachineRef machine, LLVMModuleRef module,
                         const char *stop, const char *pass);

#define MIR_BLOCK(function, index) (&g_array_index((function)->blocks, MirBlock, index))
#define MIR_INSTRUCTION(block, index) (&g_array_index((block)->instructions, MirInstruction, index))

bool mir_is(const MirInstruction *instruction, const char *opcode);
// Whether the block only reports a run-time error.
bool mir_is_failure(const MirBlock *block);
