// Runs the front end's passes in order.
#include "frontend/frontend.h"

#include "frontend/call_graph.h"
#include "frontend/check.h"
#include "frontend/parse.h"
#include "frontend/warnings.h"

#include <string.h>

// Says what the file is, if it is plainly not a program. Only a file that failed to parse is
// judged, since a comment may hold any bytes.
static const char *file_problem(const Source *source) {
  if (source->is_utf16)
    return "the file is in UTF-16; save it as UTF-8";
  if (memchr(source->text, '\0', (size_t)source->length))
    return "the file is binary, not Pseudo-Pascal source text";
  if (!source->text[strspn(source->text, " \t\n")])
    return "the file is empty; the shortest program is 'program begin end.'";
  return NULL;
}

static void mark_exports(PpProgram *program, const char *const *names, Diagnostics *diagnostics) {
  for (; names && *names; names++) {
    PpRoutine *routine = pp_find_routine(program, *names);
    if (routine && routine->body)
      routine->is_exported = true;
    else
      diagnostics_error(diagnostics, (Range){0},
                        "cannot export '%s': the program defines no such routine", *names);
  }
}

PpProgram *frontend_analyse(Arena *arena, const Source *source, FrontendOptions options,
                            Diagnostics *diagnostics) {
  g_autoptr(GHashTable) doubtful_names = g_hash_table_new(g_str_hash, g_str_equal);
  PpProgram *program = pp_parse(arena, source, options.standard, diagnostics, doubtful_names);
  const char *problem = diagnostics_error_count(diagnostics) ? file_problem(source) : NULL;
  if (problem) {
    diagnostics_discard(diagnostics);
    diagnostics_error(diagnostics, (Range){0}, "%s", problem);
  }
  if (problem || !program)
    return NULL;

  pp_check(arena, program, options.standard, diagnostics, doubtful_names);
  mark_exports(program, options.exports, diagnostics);
  if (diagnostics_error_count(diagnostics))
    return NULL;
  call_graph_analyse(program);
  pp_warn_about_declarations(program, diagnostics);
  return diagnostics_are_fatal(diagnostics) ? NULL : program;
}
