// Finds what is recursive and what is reachable, and draws the graph.
#include "frontend/check/call_graph.h"

#include "frontend/support/graph.h"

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
  case PP_REPEAT:
    return always_calls(stmt->loop.body, routine);
  case PP_WHILE:
  case PP_FOR:
    break;
  }
  return false;
}

void call_graph_analyse(PpProgram *program) {
  g_auto(Graph) graph = graph_new(program->routine_count);
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    for (const PpCallEdge *edge = routine->callees; edge; edge = edge->next)
      graph_add_edge(&graph, routine->index, edge->callee->index);
  graph_find_components(&graph);
  for (PpRoutine *routine = program->routines; routine; routine = routine->next) {
    routine->component = graph.component[routine->index];
    routine->is_recursive = graph.is_on_cycle[routine->index];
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
