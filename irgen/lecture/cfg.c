// Draws the control-flow graph of the IR. A check is shown as one line: its failure is left out,
// and the block that follows it is joined to the one before.
#include "irgen/lecture/lecture.h"

#include "frontend/support/graph.h"
#include "irgen/system/complain.h"

#include <llvm-c/Core.h>

enum { MOST_DRAWN_BLOCKS = 150, MOST_DRAWN_LINES = 2500, MOST_BLOCKS = 5000, LONGEST_LINE = 72 };

typedef struct {
  const Compilation *compilation;
  const char *symbol;
  IrText text;
  Graph graph;
  int *head;       // by block, the first of those that it is joined to; -1 for a failure
  int *dominators; // immediate; -1 for the entry, and for a block that is never reached
  int *loop_depths;
  bool *is_loop_head;
  GString *out;
} Cfg;

static bool is_failure(LLVMBasicBlockRef block) {
  LLVMValueRef last = LLVMGetBasicBlockTerminator(block), call = LLVMGetPreviousInstruction(last);
  size_t length;
  return LLVMIsAUnreachableInst(last) && LLVMIsACallInst(call) &&
         g_str_has_prefix(LLVMGetValueName2(LLVMGetCalledValue(call), &length), "ppc_fail");
}

static LLVMValueRef terminator(const Cfg *cfg, int block) {
  return LLVMGetBasicBlockTerminator(cfg->text.blocks[block].block);
}

static bool ends_in_check(const Cfg *cfg, int block) {
  return cfg->graph.successors[block]->len == 1 &&
         LLVMGetNumSuccessors(terminator(cfg, block)) == 2;
}

static void build_graph(Cfg *cfg) {
  int count = cfg->text.count;
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  g_autofree int *entrances = g_new0(int, (gsize)count);
  for (int i = 0; i < count; i++) {
    g_hash_table_insert(numbers, cfg->text.blocks[i].block, GINT_TO_POINTER(i));
    cfg->head[i] = i > 0 && is_failure(cfg->text.blocks[i].block) ? -1 : i;
  }
  for (int i = 0; i < count; i++)
    for (unsigned j = 0; j < LLVMGetNumSuccessors(terminator(cfg, i)); j++) {
      int successor =
          GPOINTER_TO_INT(g_hash_table_lookup(numbers, LLVMGetSuccessor(terminator(cfg, i), j)));
      entrances[successor]++;
      if (cfg->head[successor] >= 0)
        graph_add_edge(&cfg->graph, i, successor);
    }
  for (int i = 0; i < count; i++) {
    int next = ends_in_check(cfg, i) ? graph_successor(&cfg->graph, i, 0) : 0;
    if (next > i && entrances[next] == 1)
      cfg->head[next] = cfg->head[i];
  }
}

static bool dominates(const Cfg *cfg, int above, int block) {
  while (block >= 0 && block != above)
    block = cfg->dominators[block];
  return block == above;
}

// A loop is its head, and all that reaches a back edge without passing the head.
static void mark_loop(const Cfg *cfg, const Graph *sources, int head) {
  g_autofree bool *is_inside = g_new0(bool, (gsize)cfg->text.count);
  g_autoptr(GArray) found = g_array_new(false, false, sizeof(int));
  g_array_append_val(found, head);
  is_inside[head] = true;
  for (guint i = 0; i < found->len; i++) {
    int block = g_array_index(found, int, i);
    for (guint j = 0; j < sources->successors[block]->len; j++) {
      int source = graph_successor(sources, block, j);
      bool belongs = i > 0 || dominates(cfg, head, source);
      cfg->is_loop_head[head] |= belongs;
      if (belongs && !is_inside[source])
        g_array_append_val(found, source);
      is_inside[source] |= belongs;
    }
  }
  for (guint i = 0; i < found->len && cfg->is_loop_head[head]; i++)
    cfg->loop_depths[g_array_index(found, int, i)]++;
}

static void add_row(const Cfg *cfg, const char *colour, const char *text) {
  g_autoptr(GString) line = g_string_new(text + strspn(text, " "));
  const char *alignment = strstr(line->str, ", align ");
  g_string_truncate(line, alignment ? (gsize)(alignment - line->str) : line->len);
  if (line->len > LONGEST_LINE)
    g_string_append(g_string_truncate(line, LONGEST_LINE - strlen("...")), "...");
  g_autofree char *escaped = g_markup_escape_text(line->str, -1);
  g_autoptr(GString) safe = g_string_new(escaped);
  g_string_replace(safe, "\\", "&#92;", 0);
  g_string_append_printf(cfg->out, "<font color=\"%s\">%s</font><br align=\"left\"/>\n", colour,
                         safe->str);
}

// The edges stand for a jump, and for where a branch goes.
static void add_instructions(const Cfg *cfg, int block, int *quoted) {
  const IrBlockText *text = &cfg->text.blocks[block];
  for (int i = 0; i < text->count; i++) {
    const char *line = text->lines[i];
    if (cfg->compilation->upp && text->source_lines[i] && text->source_lines[i] != *quoted &&
        !g_str_has_prefix(line, "  br label")) {
      g_autofree char *quote =
          source_quote(cfg->compilation->input.source, *quoted = text->source_lines[i]);
      add_row(cfg, "#1d4ed8", arena_printf(cfg->compilation->arena, "; %d: %s", *quoted, quote));
    }
    bool is_branch = g_str_has_prefix(line, "  br ");
    if (is_branch && !g_str_has_prefix(line, "  br label"))
      add_row(cfg, ends_in_check(cfg, block) ? "#57534e" : "black",
              arena_printf(cfg->compilation->arena, "%.*s%s", (int)strcspn(line, ","), line,
                           ends_in_check(cfg, block) ? "  ; a check" : ""));
    else if (!is_branch)
      add_row(cfg, "black", line);
  }
}

static void draw_edges(const Cfg *cfg, int block) {
  const GArray *successors = cfg->graph.successors[block];
  for (guint i = 0; i < successors->len; i++) {
    int target = g_array_index(successors, int, i);
    const char *label = successors->len == 2 && LLVMIsABranchInst(terminator(cfg, block))
                            ? (i ? "false" : "true")
                            : "";
    bool is_back = dominates(cfg, target, block);
    g_string_append_printf(cfg->out, "    \"%s %d\" -> \"%s %d\" [label=\" %s%s%s\"%s];\n",
                           cfg->symbol, cfg->head[block], cfg->symbol, target, label,
                           *label && is_back ? ", " : "", is_back ? "back" : "",
                           is_back ? ", color=\"#c2410c\", fontcolor=\"#c2410c\", penwidth=2" : "");
  }
}

static void draw_node(const Cfg *cfg, int block) {
  static const char *const SHADES[] = {"white", "#fff7ed", "#ffedd5", "#fed7aa"};
  int dominator = cfg->dominators[block], quoted = 0;
  g_autofree char *title = g_markup_printf_escaped(
      "<b>%s</b>%s%s%s", cfg->text.blocks[block].name,
      cfg->is_loop_head[block] ? "  loop head" : "", dominator < 0 ? "" : "  idom: ",
      dominator < 0 ? "" : cfg->text.blocks[cfg->head[dominator]].name);
  g_string_append_printf(cfg->out,
                         "    \"%s %d\" [fillcolor=\"%s\", label=<%s<br align=\"left\"/>\n",
                         cfg->symbol, block, SHADES[MIN(cfg->loop_depths[block], 3)], title);
  for (;; block = graph_successor(&cfg->graph, block, 0)) {
    add_instructions(cfg, block, &quoted);
    if (!ends_in_check(cfg, block) ||
        cfg->head[graph_successor(&cfg->graph, block, 0)] == graph_successor(&cfg->graph, block, 0))
      break;
  }
  g_string_append(cfg->out, "    >];\n");
  draw_edges(cfg, block);
}

// Returns how many nodes it drew.
static int draw_function(const Compilation *compilation, const char *symbol, IrText text,
                         GString *out) {
  Arena *arena = compilation->arena;
  size_t count = (size_t)text.count;
  Cfg cfg = {compilation,
             symbol,
             text,
             graph_new(text.count),
             ARENA_ARRAY(arena, int, count),
             ARENA_ARRAY(arena, int, count),
             ARENA_ARRAY(arena, int, count),
             ARENA_ARRAY(arena, bool, count),
             out};
  build_graph(&cfg);
  g_auto(Graph) sources = graph_reversed(&cfg.graph);
  graph_find_dominators(&cfg.graph, &sources, cfg.dominators);
  for (int block = 0; block < text.count; block++)
    mark_loop(&cfg, &sources, block);
  int drawn = 0;
  g_string_append_printf(out, "  subgraph \"cluster %s\" {\n    label=\"%s\";\n", symbol, symbol);
  for (int block = 0; block < text.count; block++)
    if (cfg.head[block] == block) {
      draw_node(&cfg, block);
      drawn++;
    }
  g_string_append(out, "  }\n");
  graph_clear(&cfg.graph);
  return drawn;
}

bool lecture_cfg(Compilation *compilation, Focus focus, GString *out) {
  g_autoptr(GPtrArray) symbols = lecture_run(compilation, focus.stop, FORM_IR)
                                     ? view_symbols(compilation, focus.routine)
                                     : NULL;
  if (!symbols)
    return false;
  g_autoptr(GHashTable) texts = ir_blocks(compilation->arena, compilation->module);
  g_string_append(
      out, "digraph cfg {\n  fontname=\"Helvetica\"; ranksep=0.3;\n"
           "  label=\"Shaded: in a loop. Orange: a back edge. idom: the immediate dominator.\";\n"
           "  node [shape=box, style=filled, fontname=\"monospace\", fontsize=12];\n  edge "
           "[fontname=\"Helvetica\"];\n");
  int drawn = 0, lines = 0;
  for (guint i = 0; i < symbols->len; i++) {
    const IrText *text = g_hash_table_lookup(texts, symbols->pdata[i]);
    if (text->count > MOST_BLOCKS)
      return complain("'%s' has %d blocks; the limit for a graph is %d", (char *)symbols->pdata[i],
                      text->count, MOST_BLOCKS);
    drawn += draw_function(compilation, symbols->pdata[i], *text, out);
    for (int j = 0; j < text->count; j++)
      lines += text->blocks[j].count;
  }
  g_string_append(out, "}\n");
  return !focus.is_picture || (drawn <= MOST_DRAWN_BLOCKS && lines <= MOST_DRAWN_LINES) ||
         complain("the graph has %d blocks and %d instructions, too many to draw; pick a routine "
                  "with -routine, or write it as DOT",
                  drawn, lines);
}
