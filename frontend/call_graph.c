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

static bool is_sure_to_call(const PpExpr *expr, const PpRoutine *routine);

static bool call_reaches(const PpCall *call, const PpRoutine *routine) {
  bool reaches = call->routine == routine;
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    reaches |= is_sure_to_call(argument, routine);
  return reaches;
}

static bool is_sure_to_call(const PpExpr *expr, const PpRoutine *routine) {
  if (expr->kind == PP_BINARY)
    return is_sure_to_call(expr->binary.left, routine) ||
           (!operator_is_logical(expr->binary.op) && is_sure_to_call(expr->binary.right, routine));
  if (expr->kind == PP_NEGATE || expr->kind == PP_NOT)
    return is_sure_to_call(expr->operand, routine);
  return expr->kind == PP_CALL && call_reaches(expr->call, routine);
}

static bool always_calls(const PpStmt *stmt, const PpRoutine *routine) {
  switch (stmt->kind) {
  case PP_BLOCK:
    for (stmt = stmt->block.statements; stmt && !always_calls(stmt, routine);)
      stmt = stmt->next;
    return stmt;
  case PP_CALL_STATEMENT:
    return call_reaches(stmt->call, routine);
  case PP_ASSIGN:
    return is_sure_to_call(stmt->assign.value, routine);
  case PP_IF:
    return stmt->branch.otherwise && always_calls(stmt->branch.then, routine) &&
           always_calls(stmt->branch.otherwise, routine);
  case PP_WHILE:
  case PP_FOR:
    break;
  }
  return false;
}

void call_graph_analyse(PpProgram *program) {
  g_autofree int *visit_order = g_new0(int, (gsize)program->routine_count);
  g_autoptr(GPtrArray) unfinished = g_ptr_array_new();
  Search search = {.visit_order = visit_order, .unfinished = unfinished};
  for (PpRoutine *routine = program->routines; routine; routine = routine->next) {
    if (!visit_order[routine->index])
      find_components(&search, routine);
    routine->is_endless = routine->is_recursive && always_calls(routine->body, routine);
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
