// The interference graph that LLVM coloured, once it had split and spilt what it had to. Two
// virtual registers interfere if one is written while the other is live, unless by a move between
// them.
#include "irgen/tools/views/registers.h"

#include "irgen/tools/views/dot.h"

enum { MOST_DRAWN_NODES = 80, MOST_DRAWN_EDGES = 600, MOST_REGISTERS = 5000 };
enum { MOST_CURVED_EDGES = 100 }; // routing them round the nodes is slow

static const char *const COLOURS[] = {
    "#93c5fd", "#fca5a5", "#86efac", "#fde047", "#d8b4fe", "#fdba74", "#5eead4", "#f9a8d4",
    "#d4d4d8", "#bef264", "#a5b4fc", "#e7c9a9", "#67e8f9", "#fecdd3", "#c4e3c4", "#fef3c7"};

typedef enum { EDGE_NONE, EDGE_MOVE, EDGE_INTERFERENCE } Edge;

typedef struct {
  int count;
  uint8_t *edges; // of Edge, a row for each register
  bool *is_shown, *is_spilt;
} Interference;

typedef struct {
  Arena *arena;
  Dot dot;
  GPtrArray *registers; // in the order of their colours
} Drawing;

static void link_registers(const Interference *graph, int a, int b, Edge kind) {
  uint8_t *edge = &graph->edges[(size_t)MIN(a, b) * (size_t)graph->count + (size_t)MAX(a, b)];
  *edge = a == b ? EDGE_NONE : MAX(*edge, (uint8_t)kind);
}

// Rather than an operation that has a spilt value for one of its operands.
static bool is_spill_code(const MirInstruction *instruction) {
  return strstr(instruction->opcode, "MOV") || mir_is(instruction, "SW") ||
         mir_is(instruction, "LW");
}

// A register that only a failure needs is left out.
static void add_edges(const MirBlock *block, const MirInstruction *instruction, Registers live,
                      void *context) {
  const Interference *graph = context;
  int source = mir_is(instruction, "COPY") ? instruction->operands[1].virtual_register : -1;
  for (int i = 0; i < instruction->operand_count; i++) {
    int own = instruction->operands[i].virtual_register;
    if (own < 0)
      continue;
    graph->is_shown[own] |= !mir_is_failure(block);
    graph->is_spilt[own] |= instruction->touches_spill && is_spill_code(instruction);
    if (!instruction->operands[i].is_written)
      continue;
    if (source >= 0)
      link_registers(graph, own, source, EDGE_MOVE);
    for (int other = -1; (other = registers_next(live, other)) >= 0;)
      link_registers(graph, own, other, other == source ? EDGE_MOVE : EDGE_INTERFERENCE);
  }
}

// LLVM drops the names before it allocates. A register that it then splits off is a copy.
static GPtrArray *variables_of(const MirFunction *function, const MirFunction *earlier,
                               const Interference *graph) {
  GPtrArray *variables = g_ptr_array_copy(earlier->variables, NULL, NULL);
  g_ptr_array_set_size(variables, graph->count);
  for (guint i = 0; i < function->blocks->len; i++)
    for (guint j = 0; j < MIR_BLOCK(function, i)->instructions->len; j++) {
      const MirInstruction *copy = MIR_INSTRUCTION(MIR_BLOCK(function, i), j);
      if (mir_is(copy, "COPY") &&
          copy->operands[0].virtual_register >= (int)earlier->variables->len &&
          copy->operands[1].virtual_register >= 0)
        variables->pdata[copy->operands[0].virtual_register] =
            variables->pdata[copy->operands[1].virtual_register];
    }
  return variables;
}

static const char *colour_of(Drawing *drawing, const char *name) {
  guint index = drawing->registers->len;
  if (!g_ptr_array_find_with_equal_func(drawing->registers, name, g_str_equal, &index))
    g_ptr_array_add(drawing->registers, (char *)name);
  return COLOURS[index % G_N_ELEMENTS(COLOURS)];
}

static void draw(Drawing *drawing, const char *symbol, const Interference *graph,
                 const char **names, const char **given) {
  Arena *arena = drawing->arena;
  dot_cluster(&drawing->dot, symbol);
  for (int a = 0; a < graph->count; a++) {
    if (!graph->is_shown[a])
      continue;
    const char *node = arena_printf(arena, "%d", a);
    dot_node(&drawing->dot, node,
             arena_printf(arena, "label=\"%s\\n%s%s\", fillcolor=\"%s\"%s", names[a],
                          given[a] ? given[a] : "?", graph->is_spilt[a] ? "\\nspilt" : "",
                          given[a] ? colour_of(drawing, given[a]) : "white",
                          graph->is_spilt[a] ? ", peripheries=2" : ""));
    for (int b = 0; b < a; b++) {
      Edge edge = graph->edges[(size_t)b * (size_t)graph->count + (size_t)a];
      if (graph->is_shown[b] && edge != EDGE_NONE)
        dot_edge(&drawing->dot, arena_printf(arena, "%d", b), node,
                 edge == EDGE_MOVE ? "style=dashed" : "");
    }
  }
}

typedef struct {
  GHashTable *coalesced, *allocated, *rewritten;
} Snapshots;

static bool draw_function(const Compilation *compilation, const Snapshots *code, const char *symbol,
                          Drawing *drawing) {
  const MirFunction *function = g_hash_table_lookup(code->allocated, symbol);
  size_t count = function->variables->len;
  if (count > MOST_REGISTERS)
    return complain("'%s' has %zu virtual registers; the limit for a graph is %d", symbol, count,
                    MOST_REGISTERS);
  Arena *arena = compilation->arena;
  g_autofree uint8_t *edges = g_malloc0(count * count + 1);
  Interference graph = {(int)count, edges, ARENA_ARRAY(arena, bool, count + 1),
                        ARENA_ARRAY(arena, bool, count + 1)};
  liveness_visit(arena, function, add_edges, &graph);
  g_autoptr(GPtrArray) variables =
      variables_of(function, g_hash_table_lookup(code->coalesced, symbol), &graph);
  draw(drawing, symbol, &graph, machine_names(arena, variables),
       allocation_read(compilation, function, g_hash_table_lookup(code->rewritten, symbol)));
  return true;
}

bool view_interference(Compilation *compilation, Focus focus, GString *out) {
  g_autoptr(GPtrArray) functions = view_functions(compilation, focus, FORM_CODE);
  g_autoptr(GHashTable) coalesced =
      functions ? machine_ir(compilation, "stop-before", "greedy") : NULL;
  g_autoptr(GHashTable) allocated =
      coalesced ? machine_ir(compilation, "stop-before", "virtregrewriter") : NULL;
  g_autoptr(GHashTable) rewritten =
      allocated ? machine_ir(compilation, "stop-after", "virtregrewriter") : NULL;
  if (!rewritten)
    return false;
  g_autoptr(GPtrArray) registers = g_ptr_array_new();
  Drawing drawing = {compilation->arena,
                     dot_start(out, false, "interference",
                               "layout=fdp; K=0.5; node [style=filled];\n  label=\"Solid: live at "
                               "once. Dashed: a move. Colour: the register given.\";"),
                     registers};
  for (guint i = 0; i < functions->len; i++)
    if (!draw_function(compilation, &(Snapshots){coalesced, allocated, rewritten},
                       ir_name(functions->pdata[i]), &drawing))
      return false;
  dot_finish(&drawing.dot,
             drawing.dot.edge_count <= MOST_CURVED_EDGES ? "splines=true;" : "splines=false;");
  return !focus.is_picture ||
         (drawing.dot.node_count <= MOST_DRAWN_NODES &&
          drawing.dot.edge_count <= MOST_DRAWN_EDGES) ||
         complain("the graph has %d nodes and %d edges, too many to draw; pick a routine with "
                  "-routine, or write it as DOT",
                  drawing.dot.node_count, drawing.dot.edge_count);
}
