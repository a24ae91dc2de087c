// Draws the call graph, as the source has it.
#include "irgen/tools/views/dot.h"
#include "irgen/tools/views/views.h"

// No routine can have a space in its name.
static const char *node_name(const PpProgram *program, const PpRoutine *routine) {
  return routine == program->main ? "main block" : routine->name.text;
}

static void draw_routine(Dot *dot, const PpProgram *program, const PpRoutine *routine) {
  g_autofree char *attributes = g_strdup_printf(
      "id=\"line-%d\"%s%s%s%s", routine->name.range.begin.line,
      routine == program->main ? ", style=\"bold,filled\", fillcolor=\"#dbeafe\"" : "",
      routine->body ? "" : ", shape=component",
      program->calls->is_on_cycle[routine->index] ? ", color=\"#c2410c\", peripheries=2" : "",
      program->calls->is_reachable[routine->index]
          ? ""
          : ", style=\"rounded,dashed\", fontcolor=\"#808080\"");
  dot_node(dot, node_name(program, routine), attributes);
}

static bool is_in_focus(Focus focus, const PpRoutine *routine) {
  return !focus.routine || strcmp(focus.routine, routine->name.text) == 0;
}

bool view_calls(Compilation *compilation, Focus focus, GString *out) {
  const PpProgram *program = compilation->pp;
  const Graph *calls = program->calls;
  const PpRoutine **routines =
      ARENA_ARRAY(compilation->arena, const PpRoutine *, (size_t)program->routine_count);
  g_string_append(out,
                  "// Orange with a double border: recursive. Dashed and grey: unreachable.\n");
  Dot dot = dot_start(out, true, "calls", "rankdir=LR; node [shape=box, style=rounded];");
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next) {
    routines[routine->index] = routine;
    if (is_in_focus(focus, routine))
      draw_routine(&dot, program, routine);
  }
  for (const PpRoutine *caller = program->routines; caller; caller = caller->next)
    FOR_EACH_NODE (callee, calls->successors[caller->index])
      if (is_in_focus(focus, caller) || is_in_focus(focus, routines[callee]))
        dot_edge(&dot, node_name(program, caller), node_name(program, routines[callee]),
                 calls->component[callee] == calls->component[caller->index] ? "color=\"#c2410c\""
                                                                             : "");
  dot_finish(&dot, "");
  return true;
}
