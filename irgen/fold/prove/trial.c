// Runs a counterexample as its reader would, so that ppc never offers one that shows nothing.
#include "irgen/fold/prove/prover.h"

#include "frontend/check/check.h"
#include "frontend/syntax/parse.h"
#include "irgen/fold/fold.h"
#include "irgen/lower/lower.h"
#include "irgen/upp/interpret.h"

static size_t read_nothing(void *context, char *bytes, size_t capacity) {
  (void)context, (void)bytes, (void)capacity;
  return 0;
}

static void keep(void *transcript, const char *bytes, size_t count) {
  g_string_append_len(transcript, bytes, (gssize)count);
}

// Returns its output and its error. `rules` may be NULL.
static char *run(Arena *arena, const PpProgram *pp, UppMachine machine, RuleSet *rules) {
  UppProgram *program = lower_program(arena, pp, (LowerOptions){machine, .has_checks = true});
  if (rules)
    fold_program(&(Folder){arena, rules, machine, .has_checks = true}, program);
  GString *transcript = g_string_new("");
  if (!rules || !diagnostics_error_count(rules->diagnostics))
    upp_interpret(program, &(PpcConsole){read_nothing, keep, keep, transcript}, NULL);
  return g_string_free(transcript, false);
}

static const Source *source_of(Arena *arena, const char *text) {
  return source_new(arena, "counterexample", text, strlen(text));
}

bool trial_shows_difference(const Counterexample *counterexample, int immediate_bits) {
  Arena *arena = arena_new();
  g_autoptr(RuleSet) rules =
      rules_read(arena, source_of(arena, counterexample->rules), WARNINGS_HIDDEN);
  const Source *source = source_of(arena, counterexample->program);
  Diagnostics *diagnostics = diagnostics_new(source, WARNINGS_HIDDEN);
  PpProgram *pp = pp_parse(arena, source, STANDARD_PPC, diagnostics);
  pp_check(arena, pp, STANDARD_PPC, (const char *[]){NULL}, diagnostics);
  g_assert(!diagnostics_error_count(diagnostics));
  diagnostics_free(diagnostics);
  UppMachine machine = {4, immediate_bits};
  g_autofree char *without = run(arena, pp, machine, NULL), *with = run(arena, pp, machine, rules);
  return strcmp(without, with) != 0;
}
