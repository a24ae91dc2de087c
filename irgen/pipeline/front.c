// The stages that read a source as far as UPP.
#include "irgen/pipeline/stages.h"

#include "frontend/check/check.h"
#include "frontend/support/messages.h"
#include "frontend/syntax/parse.h"
#include "irgen/lower/lower.h"
#include "irgen/upp/parse.h"
#include "irgen/upp/scale.h"

// After syntax errors, what could be saved is still checked, so that one run reports all mistakes.
bool stage_parse(Compilation *compilation) {
  const Input *input = &compilation->input;
  compilation->pp =
      pp_parse(compilation->arena, input->source, input->standard, compilation->diagnostics);
  return (!diagnostics_refuse_whole(compilation->diagnostics) && compilation->pp) ||
         diagnostics_publish(compilation->diagnostics);
}

bool stage_check(Compilation *compilation) {
  const Input *input = &compilation->input;
  pp_check(compilation->arena, compilation->pp, input->standard, input->exports,
           compilation->diagnostics);
  return diagnostics_publish(compilation->diagnostics);
}

static bool has_usable_names(const UppProgram *program) {
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (ir_name_problem(routine))
      return complain("'%s' cannot be shared with C: %s", routine->name, ir_name_problem(routine));
  return true;
}

bool stage_lower(Compilation *compilation) {
  const Settings *settings = &compilation->settings;
  LowerOptions options = {settings->target->machine, settings->has_checks,
                          settings->level >= LEVEL_1};
  compilation->upp = lower_program(compilation->arena, compilation->pp, options);
  return has_usable_names(compilation->upp);
}

// As in PP, a library leaves out its main block.
static void export_routines(const Compilation *compilation, UppProgram *program) {
  const char *const *exports = compilation->input.exports;
  for (const char *const *name = exports; *name; name++) {
    UppRoutine *routine = program->routines;
    while (routine && (routine == program->main || strcmp(routine->name, *name) != 0))
      routine = routine->next;
    if (routine && routine->body)
      routine->is_exported = true;
    else
      diagnostics_refuse_export(compilation->diagnostics, *name);
  }
  if (!*exports && !program->main)
    diagnostics_error(compilation->diagnostics, (Range){0},
                      "there is no main block, which in UPP is 'procedure " UPP_MAIN_NAME " ()'");
  if (!*exports || !program->main)
    return;
  program->routine_count = 0;
  for (UppRoutine **link = &program->routines; *link;)
    if (*link == program->main) {
      *link = (*link)->next;
    } else {
      (*link)->index = program->routine_count++;
      link = &(*link)->next;
    }
  program->main = NULL;
}

// The course's dialect cannot be rescaled, since it does not say which words are addresses.
bool stage_read_upp(Compilation *compilation) {
  UppMachine machine = compilation->settings.target->machine;
  UppProgram *program = compilation->upp =
      upp_parse(compilation->arena, compilation->input.source, machine, compilation->diagnostics);
  diagnostics_refuse_whole(compilation->diagnostics);
  if (program && !program->is_course_dialect && !compilation->settings.keeps_address_size)
    upp_retarget(compilation->arena, program, machine);
  if (program)
    export_routines(compilation, program);
  return diagnostics_publish(compilation->diagnostics) && program && has_usable_names(program);
}
