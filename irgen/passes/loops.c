// An edge to a block that the depth-first search has not yet left closes a loop. The loop holds
// the blocks that reach that edge without passing through its head. Inner loops are left first.
#include "irgen/passes/loops.h"

#include "frontend/support/graph.h"
#include "irgen/passes/passes.h"

typedef struct {
  int rank; // in the order of the search, from 1
  IrLoop *innermost, *latest;
} Visit;

typedef struct {
  Arena *arena;
  LLVMBasicBlockRef *blocks;
  Graph graph, sources;
  Visit *visits;
  int count;
} Search;

static void add_block(const Search *search, IrLoop *loop, int block) {
  Visit *visit = &search->visits[block];
  if (visit->latest)
    visit->latest->outer = loop;
  visit->latest = loop;
  loop->holds_loop |= visit->innermost != NULL;
  if (visit->innermost)
    return;
  visit->innermost = loop;
  for (LLVMValueRef value = LLVMGetFirstInstruction(search->blocks[block]); value;
       value = LLVMGetNextInstruction(value))
    loop->size++;
}

// A source that the search did not reach by way of the head is a second way in.
static void add_sources(const Search *search, IrLoop *loop, int head, int block) {
  const Visit *visit = &search->visits[block];
  if (visit->rank < search->visits[head].rank)
    loop->head = NULL;
  if (visit->latest == loop || visit->rank < search->visits[head].rank)
    return;
  add_block(search, loop, block);
  for (guint i = 0; i < search->sources.successors[block]->len; i++)
    add_sources(search, loop, head, graph_successor(&search->sources, block, i));
}

static void search_from(Search *search, int block) {
  int rank = search->visits[block].rank = ++search->count;
  for (guint i = 0; i < search->graph.successors[block]->len; i++)
    if (!search->visits[graph_successor(&search->graph, block, i)].rank)
      search_from(search, graph_successor(&search->graph, block, i));
  IrLoop *loop = NULL;
  for (guint i = 0; i < search->sources.successors[block]->len; i++) {
    int latch = graph_successor(&search->sources, block, i);
    if (search->visits[latch].rank < rank)
      continue;
    if (!loop)
      add_block(search, loop = ARENA_NEW(search->arena, IrLoop, .head = search->blocks[block]),
                block);
    add_sources(search, loop, block, latch);
  }
}

GHashTable *ir_find_loops(Arena *arena, LLVMValueRef function) {
  unsigned count = LLVMCountBasicBlocks(function);
  g_autofree LLVMBasicBlockRef *blocks = g_new(LLVMBasicBlockRef, count);
  LLVMGetBasicBlocks(function, blocks);
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  for (unsigned i = 0; i < count; i++)
    g_hash_table_insert(numbers, blocks[i], GUINT_TO_POINTER(i));
  g_auto(Graph) graph = graph_new((int)count);
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(blocks[i]);
    for (unsigned j = 0; j < LLVMGetNumSuccessors(last); j++)
      graph_add_edge(&graph, (int)i,
                     GPOINTER_TO_INT(g_hash_table_lookup(numbers, LLVMGetSuccessor(last, j))));
  }
  g_auto(Graph) sources = graph_reversed(&graph);
  g_autofree Visit *visits = g_new0(Visit, count);
  search_from(&(Search){arena, blocks, graph, sources, visits, 0}, 0);
  GHashTable *loops = g_hash_table_new(NULL, NULL);
  for (unsigned i = 0; i < count; i++)
    if (visits[i].innermost)
      g_hash_table_insert(loops, blocks[i], visits[i].innermost);
  return loops;
}

const IrLoop *ir_loop_of(GHashTable *loops, LLVMValueRef value) {
  return LLVMIsAInstruction(value) ? g_hash_table_lookup(loops, LLVMGetInstructionParent(value))
                                   : NULL;
}

static bool is_inside(const IrLoop *inner, const IrLoop *loop) {
  while (inner && inner != loop)
    inner = inner->outer;
  return inner;
}

LLVMValueRef ir_hoisting_point(GHashTable *loops, LLVMValueRef use, LLVMValueRef value) {
  const IrLoop *outermost = NULL;
  for (const IrLoop *loop = ir_loop_of(loops, use);
       loop && !is_inside(ir_loop_of(loops, value), loop); loop = loop->outer)
    outermost = loop;
  LLVMValueRef entry = NULL;
  for (LLVMUseRef edge = outermost && outermost->head
                             ? LLVMGetFirstUse(LLVMBasicBlockAsValue(outermost->head))
                             : NULL;
       edge; edge = LLVMGetNextUse(edge)) {
    LLVMValueRef jump = LLVMGetUser(edge);
    if (is_inside(ir_loop_of(loops, jump), outermost))
      continue;
    if (entry || LLVMGetNumSuccessors(jump) > 1)
      return NULL;
    entry = jump;
  }
  return entry;
}

static bool reaches(GHashTable *loops, LLVMValueRef value, LLVMValueRef source, GHashTable *seen) {
  enum { MOST_SEEN = 64 };
  if (value == source)
    return true;
  if (ir_loop_of(loops, value) != ir_loop_of(loops, source) ||
      g_hash_table_size(seen) > MOST_SEEN || !g_hash_table_add(seen, value))
    return false;
  for (int i = 0; i < LLVMGetNumOperands(value); i++)
    if (reaches(loops, LLVMGetOperand(value, (unsigned)i), source, seen))
      return true;
  return false;
}

bool ir_depends_on(GHashTable *loops, LLVMValueRef value, LLVMValueRef source) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  return reaches(loops, value, source, seen);
}

void ir_each_in_loop(Arena *arena, LLVMModuleRef module, LLVMValueRef (*is_wanted)(LLVMValueRef),
                     void (*visit)(GHashTable *loops, LLVMValueRef instruction, void *context),
                     void *context) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    g_autoptr(GHashTable) loops = NULL;
    for (LLVMValueRef value = ir_takes_passes(function) ? ir_first_instruction(function) : NULL;
         value; value = ir_next_instruction(value)) {
      if (!is_wanted(value))
        continue;
      loops = loops ? loops : ir_find_loops(arena, function);
      if (ir_loop_of(loops, value))
        visit(loops, value, context);
    }
  }
}
