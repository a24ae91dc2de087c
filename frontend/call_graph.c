// Finds recursion, by Tarjan's strongly connected components, and draws the graph.
#include "frontend/call_graph.h"

typedef struct {
  int *visit_order; // by routine index; 0 before the visit
  int visit_count;
  GPtrArray *unfinished; // visited, and in no component yet
  int component_count;
} Search;

// Returns the earliest visit that `routine` can reach among the unfinished routines.
static int find_components(Search *search, PpRoutine *routine) {
  int own_visit = search->visit_order[routine->index] = ++search->visit_count;
  int earliest = own_visit;
  g_ptr_array_add(search->unfinished, routine);
  for (const PpCallEdge *edge = routine->callees; edge; edge = edge->next) {
    int visit = search->visit_order[edge->callee->index];
    if (!visit)
      visit = find_components(search, edge->callee);
    if (!edge->callee->component) {
      earliest = MIN(earliest, visit);
      routine->is_recursive = true;
    }
  }
  if (earliest == own_visit) {
    search->component_count++;
    while (!routine->component) {
      PpRoutine *member = g_ptr_array_steal_index(search->unfinished, search->unfinished->len - 1);
      member->component = search->component_count;
    }
  }
  return earliest;
}

static void mark_reachable(PpRoutine *routine) {
  if (routine->is_reachable)
    return;
  routine->is_reachable = true;
  for (const PpCallEdge *edge = routine->callees; edge; edge = edge->next)
    mark_reachable(edge->callee);
}

void call_graph_analyse(PpProgram *program) {
  g_autofree int *visit_order = g_new0(int, (gsize)program->routine_count);
  g_autoptr(GPtrArray) unfinished = g_ptr_array_new();
  Search search = {.visit_order = visit_order, .unfinished = unfinished};
  for (PpRoutine *routine = program->routines; routine; routine = routine->next) {
    if (!visit_order[routine->index])
      find_components(&search, routine);
    if (routine == program->main || routine->is_exported)
      mark_reachable(routine);
  }
}

// A name holds only letters, digits and '_', so between quotes it is always plain text to DOT.
// The main block's node has a space in its name, which no routine can have.
static const char *node_name(const PpProgram *program, const PpRoutine *routine) {
  return routine == program->main ? "main block" : routine->name.text;
}

static void print_node(const PpProgram *program, const PpRoutine *routine, GString *out) {
  g_string_append_printf(out, "  \"%s\" [id=\"line-%d\"", node_name(program, routine),
                         routine->name.range.begin.line);
  if (routine == program->main)
    g_string_append(out, ", style=\"bold,filled\", fillcolor=\"#dbeafe\"");
  if (!routine->body)
    g_string_append(out, ", shape=component");
  if (routine->is_recursive)
    g_string_append(out, ", color=\"#c2410c\", peripheries=2");
  if (!routine->is_reachable)
    g_string_append(out, ", style=\"rounded,dashed\", fontcolor=\"#808080\"");
  g_string_append(out, "];\n");
}

void call_graph_print(const PpProgram *program, GString *out) {
  g_string_append(out, "// Orange with a double border: recursive. Dashed and grey: unreachable.\n"
                       "digraph calls {\n"
                       "  rankdir=LR;\n"
                       "  node [shape=box, style=rounded, fontname=\"Helvetica\"];\n");
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    print_node(program, routine, out);
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    for (const PpCallEdge *edge = routine->callees; edge; edge = edge->next)
      g_string_append_printf(
          out, "  \"%s\" -> \"%s\"%s;\n", node_name(program, routine), edge->callee->name.text,
          edge->callee->component == routine->component ? " [color=\"#c2410c\"]" : "");
  g_string_append(out, "}\n");
}
