// The control-flow graph of the IR. A check is shown as one line: its failure is left out, and the
// block that follows it is joined to the one before.
#include "irgen/llvm/passes/flow.h"
#include "irgen/tools/views/dot.h"
#include "irgen/tools/views/passes.h"

enum { MOST_DRAWN_BLOCKS = 150, MOST_DRAWN_LINES = 2500, MOST_BLOCKS = 5000, LONGEST_LINE = 72 };

typedef struct {
  const Compilation *compilation;
  GHashTable *lines; // the text of each instruction, and the label of each block
  IrFlow flow;
  int *head; // by block, the first of those that it is joined to; -1 for a failure
} Cfg;

static bool is_failure(LLVMBasicBlockRef block) {
  LLVMValueRef last = LLVMGetBasicBlockTerminator(block), call = LLVMGetPreviousInstruction(last);
  return LLVMIsAUnreachableInst(last) && LLVMIsACallInst(call) &&
         g_str_has_prefix(ir_name(LLVMGetCalledValue(call)), "ppc_fail");
}

// Where the block goes if it ends in a check that passes, or else -1.
static int after_check(const Cfg *cfg, int block) {
  NodeList next = cfg->flow.graph->successors[block];
  if (next.count != 2 || (cfg->head[next.nodes[0]] < 0) == (cfg->head[next.nodes[1]] < 0))
    return -1;
  return next.nodes[cfg->head[next.nodes[0]] < 0];
}

static void join_blocks(const Cfg *cfg) {
  const Graph *graph = cfg->flow.graph;
  for (int i = 0; i < graph->node_count; i++)
    cfg->head[i] = i > 0 && is_failure(cfg->flow.blocks[i]) ? -1 : i;
  for (int i = 0; i < graph->node_count; i++) {
    int next = after_check(cfg, i);
    if (next > i && graph->predecessors[next].count == 1)
      cfg->head[next] = cfg->head[i];
  }
}

static json_t *name_of(const Cfg *cfg, int block) {
  const char *label =
      g_hash_table_lookup(cfg->lines, LLVMBasicBlockAsValue(cfg->flow.blocks[block]));
  return label ? json_text(label, strcspn(label, ":")) : json_string("0");
}

static void add_row(json_t *rows, const char *kind, const char *text) {
  const char *alignment = strstr(text, ", align ");
  text += strspn(text, " ");
  json_array_append_new(
      rows, json_pack("{s:s, s:o}", "kind", kind, "text",
                      json_text(text, alignment ? (size_t)(alignment - text) : strlen(text))));
}

// The edges stand for a jump, and for where a branch goes.
static void add_instructions(const Cfg *cfg, int block, int *quoted, json_t *rows) {
  Arena *arena = cfg->compilation->arena;
  for (LLVMValueRef value = LLVMGetFirstInstruction(cfg->flow.blocks[block]); value;
       value = LLVMGetNextInstruction(value)) {
    const char *text = g_hash_table_lookup(cfg->lines, value);
    int line = (int)LLVMGetDebugLocLine(value);
    if (LLVMIsABranchInst(value) && !LLVMIsConditional(value))
      continue;
    if (cfg->compilation->upp && line && line != *quoted) {
      g_autofree char *quote = source_quote(cfg->compilation->input.source, *quoted = line);
      add_row(rows, "source", arena_printf(arena, "; %d: %s", line, quote));
    }
    bool is_check = LLVMIsABranchInst(value) && after_check(cfg, block) >= 0;
    if (LLVMIsABranchInst(value))
      text = arena_printf(arena, "%.*s%s", (int)strcspn(text, ","), text,
                          is_check ? "  ; a check" : "");
    add_row(rows, is_check ? "check" : "code", text);
  }
}

json_t *flow_edge(const Graph *graph, int from, int to, const char *label) {
  const GraphLoop *loop = graph->loop[to];
  return json_pack("{s:i, s:s, s:b}", "to", to, "label", label, "is_back",
                   loop && loop->head == to && graph_loop_holds(loop, graph->loop[from]));
}

json_t *flow_block(const Graph *graph, int block, json_t *name, json_t *dominator, json_t *rows,
                   json_t *edges) {
  const GraphLoop *loop = graph->loop[block];
  return json_pack("{s:i, s:o, s:i, s:b, s:o*, s:o, s:o}", "number", block, "name", name,
                   "loop_depth", loop ? loop->depth : 0, "is_loop_head",
                   loop && loop->head == block, "dominator", dominator, "rows", rows, "edges",
                   edges);
}

static json_t *describe_edges(const Cfg *cfg, int block) {
  const Graph *graph = cfg->flow.graph;
  json_t *edges = json_array();
  bool is_choice = graph->successors[block].count == 2 && after_check(cfg, block) < 0 &&
                   LLVMIsABranchInst(LLVMGetBasicBlockTerminator(cfg->flow.blocks[block]));
  FOR_EACH_NODE (target, graph->successors[block]) {
    const char *label = !is_choice ? "" : json_array_size(edges) ? "false" : "true";
    if (cfg->head[target] >= 0)
      json_array_append_new(edges, flow_edge(graph, block, target, label));
  }
  return edges;
}

static json_t *describe_block(const Cfg *cfg, int block) {
  const Graph *graph = cfg->flow.graph;
  json_t *rows = json_array();
  int last = block, quoted = 0, dominator = graph->dominator[block];
  add_instructions(cfg, block, &quoted, rows);
  for (int next; (next = after_check(cfg, last)) >= 0 && cfg->head[next] != next; last = next)
    add_instructions(cfg, next, &quoted, rows);
  return flow_block(graph, block, name_of(cfg, block),
                    dominator < 0 ? NULL : name_of(cfg, cfg->head[dominator]), rows,
                    describe_edges(cfg, last));
}

static json_t *describe_function(const Compilation *compilation, GHashTable *lines,
                                 LLVMValueRef function) {
  g_auto(IrFlow) flow = ir_flow(compilation->arena, function);
  Cfg cfg = {compilation, lines, flow,
             ARENA_ARRAY(compilation->arena, int, (size_t)flow.graph->node_count)};
  join_blocks(&cfg);
  json_t *blocks = json_array();
  for (int block = 0; block < flow.graph->node_count; block++)
    if (cfg.head[block] == block)
      json_array_append_new(blocks, describe_block(&cfg, block));
  return json_pack("{s:s, s:o}", "routine", ir_routine_of_symbol(ir_name(function)), "blocks",
                   blocks);
}

static json_t *describe_functions(const Compilation *compilation, const GPtrArray *functions) {
  g_autoptr(GPtrArray) values = g_ptr_array_new();
  g_autoptr(Listing) listing = ir_listing(compilation->module, values);
  g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
  char *rest = listing->text->str;
  for (guint i = 0; i < values->len; i++)
    g_hash_table_insert(lines, values->pdata[i], strsep(&rest, "\n"));
  json_auto_t *all = json_object();
  for (guint i = 0; i < functions->len; i++) {
    LLVMValueRef function = functions->pdata[i];
    if (LLVMCountBasicBlocks(function) > MOST_BLOCKS) {
      complain("'%s' has %u blocks; the limit for a graph is %d", ir_name(function),
               LLVMCountBasicBlocks(function), MOST_BLOCKS);
      return NULL;
    }
    json_object_set_new(all, ir_name(function), describe_function(compilation, lines, function));
  }
  return json_incref(all);
}

static json_t *view_flow_data(Compilation *compilation, Focus focus) {
  g_autoptr(GPtrArray) functions = view_functions(compilation, focus, FORM_IR);
  return functions ? describe_functions(compilation, functions) : NULL;
}

json_t *view_current_flow_data(Compilation *compilation, Form form) {
  if (form != FORM_IR)
    return view_upp_flow_data(compilation, (Focus){0});
  g_autoptr(GPtrArray) functions = view_own_functions(compilation, (Focus){0});
  return describe_functions(compilation, functions);
}

static void draw_block(Arena *arena, Dot *dot, const json_t *block) {
  static const char *const SHADES[] = {"white", "#fff7ed", "#ffedd5", "#fed7aa"};
  const char *name = arena_printf(arena, "%d", json_int_at(block, "number")),
             *dominator = json_string_at(block, "dominator");
  g_autoptr(GString) attributes = g_string_new("");
  g_string_printf(attributes, "fillcolor=\"%s\", label=<<b>%s</b>%s%s%s<br align=\"left\"/>\n",
                  SHADES[MIN(json_int_at(block, "loop_depth"), 3)],
                  dot_html(arena, json_string_at(block, "name"), LONGEST_LINE),
                  json_is_true(json_object_get(block, "is_loop_head")) ? "  loop head" : "",
                  *dominator ? "  idom: " : "", dot_html(arena, dominator, LONGEST_LINE));
  size_t index;
  const json_t *row, *edge;
  json_array_foreach (json_object_get(block, "rows"), index, row) {
    const char *kind = json_string_at(row, "kind");
    g_string_append_printf(attributes, "<font color=\"%s\">%s</font><br align=\"left\"/>\n",
                           strcmp(kind, "source") == 0  ? "#1d4ed8"
                           : strcmp(kind, "check") == 0 ? "#57534e"
                           : strcmp(kind, "live") == 0  ? "#15803d"
                                                        : "black",
                           dot_html(arena, json_string_at(row, "text"),
                                    strcmp(kind, "live") == 0 ? INT_MAX : LONGEST_LINE));
  }
  dot_node(dot, name, g_string_append(attributes, "  >")->str);
  json_array_foreach (json_object_get(block, "edges"), index, edge) {
    const char *label = json_string_at(edge, "label");
    bool is_back = json_is_true(json_object_get(edge, "is_back"));
    dot_edge(dot, name, arena_printf(arena, "%d", json_int_at(edge, "to")),
             arena_printf(arena, "label=\" %s%s%s", label, *label && is_back ? ", " : "",
                          is_back ? "back\", color=\"#c2410c\", fontcolor=\"#c2410c\", penwidth=2"
                                  : "\""));
  }
}

bool view_cfg(Compilation *compilation, Focus focus, GString *out) {
  const Stage *stage = focus.stop ? view_stage(focus.stop) : NULL;
  bool is_upp = compilation->upp && (stage ? stage->form <= FORM_UPP
                                           : !focus.stop && compilation->input.form == FORM_UPP);
  json_auto_t *functions = (is_upp ? view_upp_flow_data : view_flow_data)(compilation, focus);
  if (!functions)
    return false;
  Dot dot = dot_start(
      out, true, "cfg",
      "ranksep=0.3; node [shape=box, style=filled, fontname=\"monospace\", fontsize=12];\n"
      "  label=\"Shaded: in a loop. Orange: a back edge. idom: the immediate dominator.\";");
  const char *symbol;
  const json_t *function, *block;
  size_t index, lines = 0;
  json_object_foreach (functions, symbol, function) {
    dot_cluster(&dot, symbol);
    json_array_foreach (json_object_get(function, "blocks"), index, block) {
      draw_block(compilation->arena, &dot, block);
      lines += json_array_size(json_object_get(block, "rows"));
    }
  }
  dot_finish(&dot, "");
  return !focus.is_picture || (dot.node_count <= MOST_DRAWN_BLOCKS && lines <= MOST_DRAWN_LINES) ||
         complain("the graph has %d blocks and %zu instructions, too many to draw; pick a routine "
                  "with -routine, or write it as DOT",
                  dot.node_count, lines);
}
