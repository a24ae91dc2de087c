// Builds the graph of a function's blocks, and answers questions about its loops.
#include "irgen/llvm/passes/flow.h"

static int ir_flow_node(const IrFlow *flow, LLVMBasicBlockRef block) {
  return GPOINTER_TO_INT(g_hash_table_lookup(flow->nodes, block));
}

IrFlow ir_flow(Arena *arena, LLVMValueRef function) {
  unsigned count = LLVMCountBasicBlocks(function);
  IrFlow flow = {graph_new(arena, (int)count), ARENA_ARRAY(arena, LLVMBasicBlockRef, count),
                 g_hash_table_new(NULL, NULL)};
  LLVMGetBasicBlocks(function, flow.blocks);
  for (unsigned i = 0; i < count; i++)
    g_hash_table_insert(flow.nodes, flow.blocks[i], GUINT_TO_POINTER(i));
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(flow.blocks[i]);
    for (unsigned j = 0; j < LLVMGetNumSuccessors(last); j++)
      graph_add_edge(flow.graph, (int)i, ir_flow_node(&flow, LLVMGetSuccessor(last, j)));
  }
  graph_find_loops(flow.graph);
  return flow;
}

void ir_flow_clear(IrFlow *flow) {
  g_clear_pointer(&flow->nodes, g_hash_table_unref);
}

const GraphLoop *ir_loop_of(const IrFlow *flow, LLVMValueRef value) {
  return LLVMIsAInstruction(value)
             ? flow->graph->loop[ir_flow_node(flow, LLVMGetInstructionParent(value))]
             : NULL;
}

LLVMValueRef ir_hoisting_point(const IrFlow *flow, LLVMValueRef use, LLVMValueRef value) {
  const GraphLoop *outermost = NULL;
  for (const GraphLoop *loop = ir_loop_of(flow, use);
       loop && !graph_loop_holds(loop, ir_loop_of(flow, value)); loop = loop->outer)
    outermost = loop;
  int before = outermost ? flow->graph->dominator[outermost->head] : -1;
  if (before < 0 || flow->graph->successors[before].count > 1)
    return NULL;
  return LLVMGetBasicBlockTerminator(flow->blocks[before]);
}

static bool reaches(const IrFlow *flow, LLVMValueRef value, LLVMValueRef source, GHashTable *seen) {
  enum { MOST_SEEN = 64 };
  if (value == source)
    return true;
  if (ir_loop_of(flow, value) != ir_loop_of(flow, source) || g_hash_table_size(seen) > MOST_SEEN ||
      !g_hash_table_add(seen, value))
    return false;
  for (int i = 0; i < LLVMGetNumOperands(value); i++)
    if (reaches(flow, LLVMGetOperand(value, (unsigned)i), source, seen))
      return true;
  return false;
}

bool ir_depends_on(const IrFlow *flow, LLVMValueRef value, LLVMValueRef source) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  return reaches(flow, value, source, seen);
}
