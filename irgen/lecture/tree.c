// Draws the tree of PP, from its JSON: a node for each object, and an edge for each that it holds.
#include "irgen/lecture/lecture.h"

#include "irgen/system/complain.h"

#include <jansson.h>

enum { MOST_DRAWN_NODES = 1500, LONGEST_LABEL = 40 };

static void append_label(const json_t *node, GString *out) {
  static const char *const FIELDS[] = {"operator", "name", "value"};
  const char *kind = json_string_value(json_object_get(node, "kind")),
             *type = json_string_value(json_object_get(node, "type"));
  bool is_expression = type && strcmp(kind, "declaration") != 0;
  g_autoptr(GString) label = g_string_new(is_expression && strcmp(kind, "call") != 0 ? "" : kind);
  for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++) {
    const json_t *field = json_object_get(node, FIELDS[i]);
    g_autofree char *number = json_is_integer(field) || json_is_boolean(field)
                                  ? json_dumps(field, JSON_ENCODE_ANY)
                                  : NULL;
    if (number || json_is_string(field))
      g_string_append_printf(label, strcmp(kind, "string") ? " %s" : "'%s'",
                             number ? number : json_string_value(field));
  }
  g_autofree char *shown =
      g_utf8_substring(label->len ? g_strchug(label->str) : kind, 0,
                       MIN(LONGEST_LABEL, g_utf8_strlen(label->len ? label->str : kind, -1)));
  g_autofree char *escaped = g_markup_escape_text(shown, -1);
  g_autoptr(GString) safe = g_string_new(escaped);
  g_string_replace(safe, "\\", "&#92;", 0);
  g_string_append_printf(out, "label=<%s", safe->str);
  if (type)
    g_string_append_printf(out, "<br/><font point-size=\"10\" color=\"#57534e\">%s</font>", type);
  g_string_append(out, is_expression ? ">, shape=ellipse" : ">");
}

static void draw(json_t *node, int parent, const char *role, int *count, GString *out) {
  for (size_t i = 0; i < json_array_size(node); i++)
    draw(json_array_get(node, i), parent, role, count, out);
  if (!json_object_get(node, "kind"))
    return;
  int own = (*count)++;
  g_string_append_printf(out, "  %d [", own);
  append_label(node, out);
  g_string_append(out, "];\n");
  bool is_plain = g_strv_contains(
      (const char *[]){"left", "right", "operand", "statements", "arguments", "routines", NULL},
      role);
  if (parent >= 0)
    g_string_append_printf(out, "  %d -> %d [label=\" %s\"];\n", parent, own, is_plain ? "" : role);
  for (void *field = json_object_iter(node); field; field = json_object_iter_next(node, field))
    draw(json_object_iter_value(field), own, json_object_iter_key(field), count, out);
}

static json_t *routine_in(json_t *program, const char *name) {
  const json_t *routines = json_object_get(program, "routines");
  for (size_t i = 0; i < json_array_size(routines); i++)
    if (strcmp(json_string_value(json_object_get(json_array_get(routines, i), "name")), name) == 0)
      return json_array_get(routines, i);
  return json_object_get(program, "main");
}

bool lecture_tree(Focus focus, GString *text) {
  json_t *program = json_loadb(text->str, text->len, 0, NULL);
  if (!program)
    return complain("the tree is too deep for this; -emit-ast alone prints it");
  json_t *root = focus.routine ? routine_in(program, focus.routine) : program;
  int count = 0;
  g_autofree char *part = focus.is_picture ? NULL : json_dumps(root, JSON_INDENT(2));
  g_string_assign(
      text, part ? part
                 : "digraph tree {\n  ordering=out; ranksep=0.3; nodesep=0.15;\n  node [shape=box, "
                   "fontname=\"Helvetica\", height=0.3, width=0.3, margin=0.05];\n"
                   "  edge [arrowhead=none, fontname=\"Helvetica\", fontsize=10];\n");
  if (!part)
    draw(root, -1, "", &count, text);
  g_string_append(text, part ? "\n" : "}\n");
  json_decref(program);
  return count <= MOST_DRAWN_NODES ||
         complain("the tree has %d nodes, too many to draw; pick a routine with -routine", count);
}
