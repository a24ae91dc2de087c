// A function's natural loops, which LLVM's C API does not give.
#pragma once

#include "frontend/support/arena.h"

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

typedef struct IrLoop {
  LLVMBasicBlockRef head; // NULL if there is a second way in
  int size;               // in instructions, without those of inner loops
  bool holds_loop;
  struct IrLoop *outer;
} IrLoop;

// Returns a new table from each block that is in a loop to the innermost IrLoop around it.
GHashTable *ir_find_loops(Arena *arena, LLVMValueRef function);
// These take that table.
const IrLoop *ir_loop_of(GHashTable *loops, LLVMValueRef value);
// The last instruction before the outermost loop that is around `use` and not around `value`. NULL
// if there is no such loop, or if no block leads only there.
LLVMValueRef ir_hoisting_point(GHashTable *loops, LLVMValueRef use, LLVMValueRef value);
// Whether `value` is computed from `source`, in the same loop, in a few steps or iterations.
bool ir_depends_on(GHashTable *loops, LLVMValueRef value, LLVMValueRef source);

// Visits the instructions in this half's loops for which `is_wanted`, such as LLVMIsAPHINode,
// holds.
void ir_each_in_loop(Arena *arena, LLVMModuleRef module, LLVMValueRef (*is_wanted)(LLVMValueRef),
                     void (*visit)(GHashTable *loops, LLVMValueRef instruction, void *context),
                     void *context);
