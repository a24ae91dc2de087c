// Warns about what is declared in vain, and about routines that cannot work.
#include "frontend/check/warnings.h"

static void warn_about_variables(const PpVariable *variables, Diagnostics *diagnostics) {
  for (const PpVariable *variable = variables; variable; variable = variable->next)
    if (!variable->is_used)
      diagnostics_warning(diagnostics, variable->name.range, "the variable '%s' is never used",
                          variable->name.text);
}

void pp_warn_about_declarations(const PpProgram *program, Diagnostics *diagnostics) {
  warn_about_variables(program->globals, diagnostics);
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next) {
    PpName name = routine->name;
    if (!routine->is_reachable)
      diagnostics_warning(diagnostics, name.range, "the %s '%s' is never used",
                          routine->result ? "function" : "procedure", name.text);
    if (routine->body && routine->result && !routine->result->assignment_count)
      diagnostics_warning(diagnostics, name.range,
                          "the function '%s' never sets its result; add '%s := ...'", name.text,
                          name.text);
    if (routine->is_endless)
      diagnostics_warning(diagnostics, name.range,
                          "'%s' calls itself on every path, so it never returns", name.text);
    warn_about_variables(routine->locals, diagnostics);
  }
}
