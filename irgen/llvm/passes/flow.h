// A function's control-flow graph, with its dominators and loops, which LLVM's C API does not give.
#pragma once

#include "frontend/support/graph.h"

#include <glib.h>
#include <llvm-c/Core.h>

typedef struct {
  Graph *graph;
  LLVMBasicBlockRef *blocks; // by node, in the function's order
  GHashTable *nodes;         // by block
} IrFlow;

IrFlow ir_flow(Arena *arena, LLVMValueRef function);
void ir_flow_clear(IrFlow *flow);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IrFlow, ir_flow_clear)

// The innermost loop around an instruction. NULL if there is none, or for any other value.
const GraphLoop *ir_loop_of(const IrFlow *flow, LLVMValueRef value);
// The last instruction before the outermost loop that is around `use` and not around `value`. NULL
// if there is no such loop, or if no block leads only there.
LLVMValueRef ir_hoisting_point(const IrFlow *flow, LLVMValueRef use, LLVMValueRef value);
// Whether `value` is computed from `source`, in the same loop, by a few instructions.
bool ir_depends_on(const IrFlow *flow, LLVMValueRef value, LLVMValueRef source);
