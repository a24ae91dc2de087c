// Writes DOT, and has Graphviz draw it.
#include "irgen/tools/views/dot.h"

#include "frontend/support/process.h"
#include "irgen/tools/views/views.h"

#include <unistd.h>

Dot dot_start(GString *out, bool is_directed, const char *name, const char *attributes) {
  g_string_append_printf(out,
                         "%s %s {\n  fontname=\"Helvetica\"; node [fontname=\"Helvetica\"]; edge "
                         "[fontname=\"Helvetica\"];\n  %s\n",
                         is_directed ? "digraph" : "graph", name, attributes);
  return (Dot){out, is_directed, NULL, 0, 0};
}

static void append_name(const Dot *dot, const char *name) {
  g_autofree char *whole =
      g_strconcat(dot->cluster ? dot->cluster : "", dot->cluster ? " " : "", name, NULL);
  g_string_append_printf(dot->out, "\"%s\"", g_strdelimit(whole, "\"\\", '_'));
}

static void end_cluster(Dot *dot) {
  g_string_append(dot->out, dot->cluster ? "  }\n" : "");
  dot->cluster = NULL;
}

void dot_cluster(Dot *dot, const char *title) {
  end_cluster(dot);
  g_autofree char *name = g_strconcat("cluster ", title, NULL);
  g_string_append(dot->out, "  subgraph ");
  append_name(dot, name);
  g_string_append(dot->out, " {\n  label=");
  append_name(dot, title);
  g_string_append(dot->out, ";\n");
  dot->cluster = title;
}

static void end_statement(const Dot *dot, const char *attributes) {
  g_string_append_printf(dot->out, *attributes ? " [%s];\n" : "%s;\n", attributes);
}

void dot_node(Dot *dot, const char *name, const char *attributes) {
  g_string_append(dot->out, "  ");
  append_name(dot, name);
  end_statement(dot, attributes);
  dot->node_count++;
}

void dot_edge(Dot *dot, const char *from, const char *to, const char *attributes) {
  g_string_append(dot->out, "  ");
  append_name(dot, from);
  g_string_append(dot->out, dot->is_directed ? " -> " : " -- ");
  append_name(dot, to);
  end_statement(dot, attributes);
  dot->edge_count++;
}

void dot_finish(Dot *dot, const char *attributes) {
  end_cluster(dot);
  g_string_append_printf(dot->out, *attributes ? "  %s\n}\n" : "%s}\n", attributes);
}

// Graphviz gives a backslash a meaning even in such a label.
const char *dot_html(Arena *arena, const char *text, int longest) {
  bool is_cut = g_utf8_strlen(text, -1) > longest;
  g_autofree char *escaped =
      g_markup_escape_text(text, is_cut ? g_utf8_offset_to_pointer(text, longest - 3) - text : -1);
  g_autoptr(GString) safe = g_string_new(escaped);
  g_string_replace(safe, "\\", "&#92;", 0);
  return arena_printf(arena, "%s%s", safe->str, is_cut ? "..." : "");
}

bool view_picture(const GString *graph, const char *format, GString *out) {
  int input = descriptor_in_memory(graph->str, graph->len);
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, "dot", "-T", format, NULL);
  bool has_run = command_read(command, "Graphviz", input, g_string_truncate(out, 0));
  close(input);
  return has_run && (out->len > 0 || complain("Graphviz, 'dot', failed"));
}
