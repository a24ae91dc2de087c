// Past its stack, a simulator stops with status 0. So a recursive routine compares $sp with a limit
// once it has made its frame. The other routines fit in a reserve below that limit; if they might
// not, all routines check.
#include "irgen/target/mips/simulator/flow.h"

#include "frontend/support/graph.h"

// LLVM's unwinding directives follow the instruction that makes the frame, and give its size.
static int frame_size_at(const AsmLine *line) {
  return asm_line_is(line, ".cfi_def_cfa_offset") ? (int)line->operands[0].number : 0;
}

static int frame_size(const AsmPart *function) {
  int size = 0;
  for (const AsmLine *line = function->lines; line; line = line->next)
    size = MAX(size, frame_size_at(line));
  return size;
}

// Room for 32 KB or more is made by a subtraction. For a call's arguments, no directive follows it.
static bool makes_vast_room(const AsmLine *line) {
  return asm_line_is(line, "subu") && mips_register_number(line->operands[0].reg) == MIPS_SP;
}

static int stack_need(const AsmPart *function) {
  const AsmLine *line = function->lines;
  while (line && !makes_vast_room(line))
    line = line->next;
  return line ? STACK_RESERVE : frame_size(function);
}

// LLVM makes room for a callee to save its arguments, but none ever does.
static void drop_unused_frame(AsmPart *main) {
  AsmLine *making = NULL;
  for (AsmLine *line = main->lines; line; line = line->next)
    for (int i = 0; line->kind == ASM_INSTRUCTION && i < line->operand_count; i++) {
      if (mips_register_number(line->operands[i].reg) != MIPS_SP)
        continue;
      if (making ? making != line : !asm_line_is(line, "addiu"))
        return;
      making = line;
    }
  for (AsmLine *line = making; line; line = line->next)
    if (line == making || frame_size_at(line))
      line->kind = ASM_HIDDEN;
}

// They also say in which slot each register is saved, and nothing else ever uses that slot.
void adapter_drop_saves(AsmPart *main) {
  int size = frame_size(main);
  for (AsmLine *save = main->lines; save; save = save->next) {
    if (!asm_line_is(save, ".cfi_offset"))
      continue;
    for (AsmLine *line = main->lines; line != save; line = line->next)
      if (asm_line_is(line, "sw") && mips_register_number(line->operands[1].reg) == MIPS_SP &&
          mips_register_number(line->operands[0].reg) == save->operands[0].number &&
          line->operands[1].number == size + save->operands[1].number)
        line->kind = ASM_HIDDEN;
    save->kind = ASM_HIDDEN;
  }
  drop_unused_frame(main);
}

// Inlining and splitting have changed the calls since UPP, so these are the code's own.
static Graph *calls_between(Arena *arena, const GPtrArray *functions) {
  g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal); // from 1
  for (guint i = 0; i < functions->len; i++)
    g_hash_table_insert(numbers, (char *)((AsmPart *)functions->pdata[i])->function,
                        GUINT_TO_POINTER(i + 1));
  Graph *graph = graph_new(arena, (int)functions->len);
  for (guint i = 0; i < functions->len; i++)
    for (const AsmLine *line = ((AsmPart *)functions->pdata[i])->lines; line; line = line->next) {
      int callee = line->kind == ASM_INSTRUCTION && asm_line_is_among(line, " jal j ")
                       ? GPOINTER_TO_INT(g_hash_table_lookup(numbers, line->operands->text))
                       : 0;
      if (callee)
        graph_add_edge(graph, (int)i, callee - 1);
    }
  graph_find_components(graph);
  return graph;
}

// The most stack that a chain of calls can take with no check, if only recursive routines check.
static int64_t longest_unchecked(const Graph *graph, const GPtrArray *functions) {
  g_autofree int64_t *needs = g_new0(int64_t, functions->len);
  int64_t longest = 0;
  for (int i = 0; i < graph->node_count; i++) {
    int node = graph->order[i];
    if (graph->is_on_cycle[node])
      continue;
    FOR_EACH_NODE (callee, graph->successors[node])
      needs[node] = MAX(needs[node], needs[callee]);
    needs[node] += stack_need(functions->pdata[node]);
    longest = MAX(longest, needs[node]);
  }
  return longest;
}

// The limit is compared in a temporary that holds nothing just there, or else in $k1.
static void add_check(const Build *build, AsmPart *function) {
  g_auto(Flow) flow = flow_analyse(build, function);
  const FlowNode *node = flow.nodes;
  for (AsmLine *line = function->lines; line; line = line->next) {
    node += line == node[1].line;
    if (!makes_vast_room(line) && (frame_size_at(line) == 0 || makes_vast_room(node->line)))
      continue;
    RegisterSet unused = MIPS_TEMPORARIES & ~node->live_after;
    const char *limit = mips_register_name(unused ? __builtin_ctz(unused) : MIPS_K1);
    AsmLine *check = asm_lines(
        build->arena, "lw %s, ppc_stack_limit\nbltu $sp, %s, ppc_fail_stack # if the stack is full",
        limit, limit);
    check->position = check->next->position = line->position;
    asm_insert(&line->next, check);
  }
}

void adapter_add_stack_checks(const Build *build, const GPtrArray *functions) {
  const Graph *graph = calls_between(build->arena, functions);
  bool checks_all = longest_unchecked(graph, functions) > STACK_RESERVE - 16;
  for (guint i = 0; i < functions->len; i++)
    if (checks_all || graph->is_on_cycle[i])
      add_check(build, functions->pdata[i]);
}
