// Writes the tree of PP as JSON, or draws it. A large program's JSON runs to tens of megabytes, so
// it is written as the tree is walked.
#include "irgen/tools/views/tree.h"

#include "irgen/tools/views/dot.h"
#include "irgen/tools/views/views.h"

// Past this depth, lines are no longer broken: indentation would grow as the square of the depth.
enum { DEEPEST_INDENTED = 200 };
enum { MOST_DRAWN_NODES = 1500, LONGEST_LABEL = 40 };

typedef struct {
  TreeVisitor visitor;
  GString *out;
  int depth;
  bool is_first; // in its object or array
} Writer;

static void break_line(const Writer *writer) {
  if (writer->depth > DEEPEST_INDENTED)
    return;
  size_t start = g_string_append_c(writer->out, '\n')->len, width = 2 * (size_t)writer->depth;
  memset(g_string_set_size(writer->out, start + width)->str + start, ' ', width);
}

static void start_value(Writer *writer, const char *key) {
  if (!writer->is_first)
    g_string_append_c(writer->out, ',');
  if (writer->depth > 0)
    break_line(writer);
  if (key)
    g_string_append(g_string_append(g_string_append_c(writer->out, '"'), key), "\": ");
  writer->is_first = false;
}

static void write_opening(TreeVisitor *visitor, const char *key, bool is_list) {
  Writer *writer = (Writer *)visitor;
  start_value(writer, key);
  g_string_append_c(writer->out, is_list ? '[' : '{');
  writer->depth++;
  writer->is_first = true;
}

static void write_closing(TreeVisitor *visitor, bool is_list) {
  Writer *writer = (Writer *)visitor;
  writer->depth--;
  if (!writer->is_first)
    break_line(writer);
  g_string_append_c(writer->out, is_list ? ']' : '}');
  writer->is_first = false;
}

static void write_field(TreeVisitor *visitor, const char *key, const char *value, bool is_text) {
  Writer *writer = (Writer *)visitor;
  start_value(writer, key);
  json_auto_t *string = is_text ? json_string(value) : NULL;
  g_autofree char *quoted = string ? json_dumps(string, JSON_ENCODE_ANY) : NULL;
  g_string_append(writer->out, quoted ? quoted : value);
}

// A group that is open. It is a node of the picture once it has a kind.
typedef struct Group {
  const char *role, *name, *kind, *type, *detail;
  struct Group *outer;
} Group;

typedef struct {
  TreeVisitor visitor;
  Arena *arena;
  Dot dot;
  Group *group;
  int count;
} Drawer;

static void enter_group(TreeVisitor *visitor, const char *key, bool is_list) {
  Drawer *drawer = (Drawer *)visitor;
  Group *outer = drawer->group;
  drawer->group = ARENA_NEW(drawer->arena, Group, key ? key : outer->role,
                            is_list ? outer->name : NULL, .detail = "", .outer = outer);
}

static void note_field(TreeVisitor *visitor, const char *key, const char *value, bool is_text) {
  static const char *const PLAIN_ROLES[] = {"left",      "right",    "operand", "statements",
                                            "arguments", "routines", NULL};
  Drawer *drawer = (Drawer *)visitor;
  Group *group = drawer->group;
  if (strcmp(key, "kind") == 0) {
    group->kind = value;
    group->name = arena_printf(drawer->arena, "%d", drawer->count++);
    if (group->outer->name)
      dot_edge(&drawer->dot, group->outer->name, group->name,
               arena_printf(drawer->arena, "label=\" %s\"",
                            g_strv_contains(PLAIN_ROLES, group->role) ? "" : group->role));
  } else if (strcmp(key, "type") == 0) {
    group->type = arena_printf(drawer->arena, "%s", value);
  } else if (g_strv_contains((const char *[]){"operator", "name", "value", NULL}, key) &&
             (is_text || *value != 'n')) {
    group->detail =
        arena_printf(drawer->arena, strcmp(group->kind, "string") ? " %s" : " '%s'", value);
  }
}

static void leave_group(TreeVisitor *visitor, bool is_list) {
  Drawer *drawer = (Drawer *)visitor;
  const Group *group = drawer->group;
  drawer->group = group->outer;
  if (is_list || !group->kind)
    return;
  Arena *arena = drawer->arena;
  bool is_expression = group->type && strcmp(group->kind, "declaration") != 0;
  bool shows_kind = !is_expression || !*group->detail || strcmp(group->kind, "call") == 0;
  const char *label =
      shows_kind ? arena_printf(arena, "%s%s", group->kind, group->detail) : group->detail + 1;
  const char *type =
      group->type ? arena_printf(arena, "<br/><font point-size=\"10\" color=\"#57534e\">%s</font>",
                                 group->type)
                  : "";
  dot_node(&drawer->dot, group->name,
           arena_printf(arena, "label=<%s%s>%s", dot_html(arena, label, LONGEST_LABEL), type,
                        is_expression ? ", shape=ellipse" : ""));
}

bool view_tree(Compilation *compilation, Focus focus, GString *out) {
  if (!focus.is_picture) {
    Writer writer = {{write_opening, write_closing, write_field}, out, 0, true};
    tree_visit(&writer.visitor, compilation->pp, focus.routine);
    return g_string_append_c(out, '\n');
  }
  Drawer drawer = {{enter_group, leave_group, note_field},
                   compilation->arena,
                   dot_start(out, true, "tree",
                             "ordering=out; ranksep=0.3; nodesep=0.15; edge [arrowhead=none, "
                             "fontsize=10]; node [shape=box, height=0.3, width=0.3, margin=0.05];"),
                   &(Group){.role = ""},
                   0};
  tree_visit(&drawer.visitor, compilation->pp, focus.routine);
  dot_finish(&drawer.dot, "");
  return drawer.count <= MOST_DRAWN_NODES ||
         complain("the tree has %d nodes, too many to draw; pick a routine with -routine",
                  drawer.count);
}
