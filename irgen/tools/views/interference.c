// The interference graph that LLVM coloured, once it had split and spilt what it had to. Two
// virtual registers interfere if one is written while the other is live, unless by a move between
// them.
#include "irgen/tools/views/interference.h"

#include "irgen/tools/views/dot.h"

enum { MOST_DRAWN_NODES = 80, MOST_DRAWN_EDGES = 600, MOST_REGISTERS = 5000 };
enum { MOST_REAL_REGISTERS = 32 };
enum { MOST_CURVED_EDGES = 100 }; // routing them round the nodes is slow

static const char *const COLOURS[] = {
    "#93c5fd", "#fca5a5", "#86efac", "#fde047", "#d8b4fe", "#fdba74", "#5eead4", "#f9a8d4",
    "#d4d4d8", "#bef264", "#a5b4fc", "#e7c9a9", "#67e8f9", "#fecdd3", "#c4e3c4", "#fef3c7"};

typedef struct {
  Arena *arena;
  Dot dot;
  GPtrArray *registers; // in the order of their colours
} Drawing;

// Goes through the code backwards.
typedef struct {
  const Compilation *compilation;
  Interference *graph;
  const MirBlock *block;
  uint32_t live_reals; // a bit for each node of a real register; none is live from block to block
} Builder;

// Returns -1 if the operand is no node.
static int node_of(const Builder *builder, const MirOperand *operand) {
  const Interference *graph = builder->graph;
  const char *name = machine_real_register(builder->compilation, operand);
  for (int node = graph->virtual_count; name && node < graph->count; node++)
    if (g_str_equal(graph->names[node], name))
      return node;
  return operand->virtual_register;
}

// The precoloured nodes. Arguments and results pass through them.
static GPtrArray *find_real_registers(const Compilation *compilation, const MirFunction *function) {
  GPtrArray *names = g_ptr_array_new();
  for (guint i = 0; i < function->blocks->len; i++)
    for (guint j = 0; j < MIR_BLOCK(function, i)->instructions->len; j++) {
      const MirInstruction *copy = MIR_INSTRUCTION(MIR_BLOCK(function, i), j);
      for (int end = 0; mir_is(copy, "COPY") && !mir_is_failure(MIR_BLOCK(function, i)) && end < 2;
           end++) {
        const char *name = machine_real_register(compilation, &copy->operands[end]);
        if (name && copy->operands[!end].virtual_register >= 0 && !g_str_equal(name, "$zero") &&
            !g_str_equal(name, "xzr") &&
            !g_str_equal(name, compilation->settings.target->convention->stack_pointer) &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL) &&
            names->len < MOST_REAL_REGISTERS)
          g_ptr_array_add(names, (char *)name);
      }
    }
  return names;
}

// Rather than an operation that has a spilt value for one of its operands.
static bool is_spill_code(const MirInstruction *instruction) {
  return strstr(instruction->opcode, "MOV") || g_str_has_suffix(instruction->opcode, "ui") ||
         mir_is(instruction, "SW") || mir_is(instruction, "LW");
}

static void note_write(const Builder *builder, int node, int source, Registers live) {
  const Interference *graph = builder->graph;
  if (source >= 0)
    interference_link(graph, node, source, EDGE_MOVE);
  for (int other = -1; (other = registers_next(live, other)) >= 0;)
    interference_link(graph, node, other, other == source ? EDGE_MOVE : EDGE_INTERFERENCE);
  for (int other = graph->virtual_count; other < graph->count; other++)
    if (builder->live_reals >> (other - graph->virtual_count) & 1 && other != source)
      interference_link(graph, node, other, EDGE_INTERFERENCE);
}

// A register that only a failure needs is left out. A call may write every precoloured one.
static void add_edges(const MirBlock *block, const MirInstruction *instruction, Registers live,
                      void *context) {
  Builder *builder = context;
  const Interference *graph = builder->graph;
  builder->live_reals = block == builder->block ? builder->live_reals : 0;
  builder->block = block;
  int source = mir_is(instruction, "COPY") ? node_of(builder, &instruction->operands[1]) : -1;
  uint32_t read = 0, written = 0;
  for (int i = 0; i < instruction->operand_count; i++) {
    const MirOperand *operand = &instruction->operands[i];
    int node = node_of(builder, operand);
    if (node < 0 || (node >= graph->virtual_count && mir_is_failure(block)))
      continue;
    graph->is_shown[node] |= !mir_is_failure(block);
    graph->is_spilt[node] |= instruction->touches_spill && is_spill_code(instruction);
    if (operand->is_written)
      note_write(builder, node, source, live);
    if (node >= graph->virtual_count)
      *(operand->is_written ? &written : &read) |= 1U << (node - graph->virtual_count);
  }
  bool is_call = g_str_has_prefix(instruction->opcode, "JAL") ||
                 g_str_has_prefix(instruction->opcode, "CALL") || mir_is(instruction, "BL");
  for (int node = graph->virtual_count; is_call && node < graph->count; node++)
    note_write(builder, node, -1, live);
  builder->live_reals = (builder->live_reals & ~written) | read;
}

static const char *colour_of(Drawing *drawing, const char *name) {
  guint index = drawing->registers->len;
  if (!g_ptr_array_find_with_equal_func(drawing->registers, name, g_str_equal, &index))
    g_ptr_array_add(drawing->registers, (char *)name);
  return COLOURS[index % G_N_ELEMENTS(COLOURS)];
}

static void draw(Drawing *drawing, const char *symbol, const Interference *graph) {
  const char **names = graph->names, **given = graph->given;
  Arena *arena = drawing->arena;
  dot_cluster(&drawing->dot, symbol);
  for (int a = 0; a < graph->virtual_count; a++) {
    if (!graph->is_shown[a])
      continue;
    const char *node = arena_printf(arena, "%d", a);
    dot_node(&drawing->dot, node,
             arena_printf(arena, "label=\"%s\\n%s%s\", fillcolor=\"%s\"%s", names[a],
                          given[a] ? given[a] : "?", graph->is_spilt[a] ? "\\nspilt" : "",
                          given[a] ? colour_of(drawing, given[a]) : "white",
                          graph->is_spilt[a] ? ", peripheries=2" : ""));
    for (int b = 0; b < a; b++) {
      Edge edge = *interference_edge(graph, a, b);
      if (graph->is_shown[b] && edge != EDGE_NONE)
        dot_edge(&drawing->dot, arena_printf(arena, "%d", b), node,
                 edge == EDGE_MOVE ? "style=dashed" : "");
    }
  }
}

typedef struct {
  GHashTable *coalesced, *allocated, *rewritten;
  GHashTable *assembly; // of AsmPart; NULL unless ppc renames registers
} Snapshots;

static void snapshots_clear(Snapshots *code) {
  g_clear_pointer(&code->coalesced, g_hash_table_unref);
  g_clear_pointer(&code->allocated, g_hash_table_unref);
  g_clear_pointer(&code->rewritten, g_hash_table_unref);
  g_clear_pointer(&code->assembly, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Snapshots, snapshots_clear)

static bool take_snapshots(const Compilation *compilation, Snapshots *code) {
  code->coalesced = machine_ir(compilation, "stop-before", "greedy");
  code->allocated =
      code->coalesced ? machine_ir(compilation, "stop-before", "virtregrewriter") : NULL;
  code->rewritten =
      code->allocated ? machine_ir(compilation, "stop-after", "virtregrewriter") : NULL;
  const Assembly *adapted = code->rewritten && !target_links(compilation->settings.target)
                                ? compilation_assembly_of_copy(compilation)
                                : NULL;
  code->assembly = adapted ? assembly_functions(adapted) : NULL;
  return code->rewritten;
}

// The caller frees its edges, which are NULL after a complaint.
static Interference build_graph(const Compilation *compilation, const Snapshots *code,
                                const char *symbol) {
  const MirFunction *function = g_hash_table_lookup(code->allocated, symbol);
  size_t virtual_count = function->variables->len;
  if (virtual_count > MOST_REGISTERS) {
    complain("'%s' has %zu virtual registers; the limit for a graph is %d", symbol, virtual_count,
             MOST_REGISTERS);
    return (Interference){0};
  }
  Arena *arena = compilation->arena;
  g_autoptr(GPtrArray) reals = find_real_registers(compilation, function);
  size_t count = virtual_count + reals->len;
  Interference graph = {
      (int)virtual_count,
      (int)count,
      ARENA_ARRAY(arena, const char *, count + 1),
      allocation_read(compilation, function, g_hash_table_lookup(code->rewritten, symbol)),
      g_malloc0(count * count + 1),
      ARENA_ARRAY(arena, bool, count + 1),
      ARENA_ARRAY(arena, bool, count + 1)};
  g_autoptr(GPtrArray) variables =
      split_variables(function, g_hash_table_lookup(code->coalesced, symbol));
  const char **names = machine_names(arena, variables);
  for (size_t node = 0; node < count; node++)
    graph.names[node] = node < virtual_count ? names[node] : reals->pdata[node - virtual_count];
  for (int a = graph.virtual_count; a < graph.count; a++)
    for (int b = graph.virtual_count; b < a; b++)
      interference_link(&graph, a, b, EDGE_INTERFERENCE);
  liveness_visit(arena, function, add_edges, &(Builder){compilation, &graph, NULL, 0});
  const AsmPart *adapted = code->assembly ? g_hash_table_lookup(code->assembly, symbol) : NULL;
  if (adapted)
    renaming_apply(arena, function, adapted, compilation->settings.level <= LEVEL_G, &graph);
  return graph;
}

static bool explain_all(const Compilation *compilation, const Snapshots *code,
                        const GPtrArray *functions, int colour_count, GString *out) {
  bool is_explained = true;
  for (guint i = 0; i < functions->len && is_explained; i++) {
    const char *symbol = ir_name(functions->pdata[i]);
    Interference graph = build_graph(compilation, code, symbol);
    is_explained =
        graph.edges && colouring_explain(compilation->arena, symbol, &graph, colour_count, out);
    g_free(graph.edges);
  }
  return is_explained;
}

bool view_interference(Compilation *compilation, Focus focus, GString *out) {
  g_autoptr(GPtrArray) functions = view_functions(compilation, focus, FORM_CODE);
  g_auto(Snapshots) code = {0};
  if (!functions || !take_snapshots(compilation, &code))
    return false;
  if (focus.colour_count)
    return focus.is_picture ? complain("-colour prints text, so it cannot draw a picture")
                            : explain_all(compilation, &code, functions, focus.colour_count, out);
  g_autoptr(GPtrArray) registers = g_ptr_array_new();
  Drawing drawing = {compilation->arena,
                     dot_start(out, false, "interference",
                               "layout=fdp; K=0.5; node [style=filled];\n  label=\"Solid: live at "
                               "once. Dashed: a move. Colour: the register given.\";"),
                     registers};
  for (guint i = 0; i < functions->len; i++) {
    Interference graph = build_graph(compilation, &code, ir_name(functions->pdata[i]));
    if (!graph.edges)
      return false;
    draw(&drawing, ir_name(functions->pdata[i]), &graph);
    g_free(graph.edges);
  }
  dot_finish(&drawing.dot,
             drawing.dot.edge_count <= MOST_CURVED_EDGES ? "splines=true;" : "splines=false;");
  return !focus.is_picture ||
         (drawing.dot.node_count <= MOST_DRAWN_NODES &&
          drawing.dot.edge_count <= MOST_DRAWN_EDGES) ||
         complain("the graph has %d nodes and %d edges, too many to draw; pick a routine with "
                  "-routine, or write it as DOT",
                  drawing.dot.node_count, drawing.dot.edge_count);
}

json_t *view_allocation_data(Compilation *compilation) {
  g_autoptr(GPtrArray) functions = view_functions(compilation, (Focus){0}, FORM_CODE);
  g_auto(Snapshots) code = {0};
  json_t *all = functions && take_snapshots(compilation, &code) ? json_object() : NULL;
  for (guint i = 0; all && i < functions->len; i++) {
    const char *symbol = ir_name(functions->pdata[i]);
    json_t *given = json_object(),
           *function = machine_describe(compilation, g_hash_table_lookup(code.allocated, symbol),
                                        g_hash_table_lookup(code.coalesced, symbol));
    Interference graph = build_graph(compilation, &code, symbol);
    for (int node = 0; node < graph.virtual_count; node++)
      json_object_set_new(given, graph.names[node], json_string(graph.given[node]));
    g_free(graph.edges);
    json_object_set_new(function, "given", given);
    json_object_set_new(all, symbol, function);
  }
  return all;
}
