// Declares names, and explains the ones that were never declared.
#include "frontend/check/checker.h"
#include "frontend/support/spelling.h"

#include <string.h>

PpVariable *checker_find_variable(const Checker *checker, const char *name) {
  GHashTable *const tables[] = {checker->locals.as_spelt, checker->globals.as_spelt,
                                checker->locals.in_any_case, checker->globals.in_any_case};
  PpVariable *variable = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(tables) && !variable; i++)
    variable = g_hash_table_lookup(tables[i], name);
  return variable;
}

void checker_point_to(Checker *checker, PpName declared) {
  diagnostics_note(checker->diagnostics, declared.range, "'%s' is declared here", declared.text);
}

static void report_duplicate(Checker *checker, PpName name, PpName earlier) {
  diagnostics_error(checker->diagnostics, name.range, "'%s' is declared twice", name.text);
  diagnostics_note(checker->diagnostics, earlier.range, "the first declaration is here");
}

void checker_declare_variable(Checker *checker, PpVariable *variable, int *slot_count) {
  const PpRoutine *routine = checker->routine;
  const Scope *scope = routine ? &checker->locals : &checker->globals;
  const PpVariable *earlier = g_hash_table_lookup(scope->as_spelt, variable->name.text);
  bool is_result = routine && variable == routine->result;
  if (variable->type.base == PP_TYPE_BYTE && !variable->definition)
    checker_note_addition(checker, variable->name.range, "'byte'");
  variable->is_global = !routine;
  variable->slot = (*slot_count)++;
  if (routine && !is_result && strcmp(variable->name.text, routine->name.text) == 0)
    diagnostics_error(checker->diagnostics, variable->name.range,
                      "'%s' is the name of this routine; give the variable another",
                      variable->name.text);
  else if (earlier)
    report_duplicate(checker, variable->name, earlier->name);
  else
    checker_add_to_scope(checker, scope, &variable->name);
}

void checker_declare_routine(Checker *checker, PpRoutine *routine) {
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next)
    routine->formal_count++;
  const PpRoutine *earlier = g_hash_table_lookup(checker->routines.as_spelt, routine->name.text);
  if (!earlier)
    checker_add_to_scope(checker, &checker->routines, &routine->name);
  else if (!g_hash_table_contains(checker->doubtful_names, routine->name.text))
    report_duplicate(checker, routine->name, earlier->name);
}

// What to write in place of a name that Pascal predefines, or NULL.
static const char *pascal_advice(const char *name) {
  static const char *const ADVICE[][2] = {
      {"inc", "write 'n := n + 1'"},
      {"dec", "write 'n := n - 1'"},
      {"setlength", "write 'a := new array of integer [n]'"},
      {"result", "a function's result is the variable that has the function's name"},
      {"nil", "an array variable is nil until it is assigned; test 'length(a) = 0'"},
      {"break", "a loop ends only by its condition"},
      {"exit", "a routine ends only at its 'end'"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(ADVICE); i++)
    if (g_ascii_strcasecmp(name, ADVICE[i][0]) == 0)
      return ADVICE[i][1];
  return NULL;
}

static bool is_worth_reporting(Checker *checker, const char *name) {
  return !g_hash_table_contains(checker->doubtful_names, name) &&
         g_hash_table_add(checker->unknown_names, (char *)name);
}

// Searching for a suggestion takes time, which only a message that will be shown deserves.
static bool will_be_shown(const Checker *checker) {
  return diagnostics_error_count(checker->diagnostics) < 10 * DIAGNOSTICS_MAX_SHOWN;
}

static void report_unknown(Checker *checker, PpName name, const char *kind, const char *meant) {
  const char *advice = pascal_advice(name.text);
  if (advice)
    diagnostics_error(checker->diagnostics, name.range, "there is no %s '%s'; %s", kind, name.text,
                      advice);
  else
    diagnostics_unknown(checker->diagnostics, name.range, kind, name.text, meant);
}

void checker_report_unknown_variable(Checker *checker, PpName name) {
  if (!is_worth_reporting(checker, name.text))
    return;
  const PpRoutine *routine = g_hash_table_lookup(checker->routines.in_any_case, name.text);
  if (routine) {
    diagnostics_error(checker->diagnostics, name.range,
                      "'%s' is a %s, not a variable; a call needs parentheses: '%s(%s)'", name.text,
                      routine->result ? "function" : "procedure", name.text,
                      routine->formals ? "..." : "");
    checker_point_to(checker, routine->name);
    return;
  }
  if (builtin_find(name.text)) {
    diagnostics_error(checker->diagnostics, name.range,
                      "'%s' is a built-in routine, not a variable; a call needs parentheses",
                      name.text);
    return;
  }
  Suggestion suggestion = suggestion_for(name.text);
  if (will_be_shown(checker)) {
    suggestion_consider_keys(&suggestion, checker->locals.as_spelt);
    suggestion_consider_keys(&suggestion, checker->globals.as_spelt);
  }
  suggestion_consider(&suggestion, "true");
  suggestion_consider(&suggestion, "false");
  report_unknown(checker, name, "variable", suggestion.best);
}

void checker_report_unknown_routine(Checker *checker, PpName name) {
  if (!is_worth_reporting(checker, name.text))
    return;
  const PpVariable *variable = checker_find_variable(checker, name.text);
  if (variable) {
    diagnostics_error(
        checker->diagnostics, name.range, "'%s' is a variable, not a routine%s", name.text,
        pp_type_is_array(variable->type) ? "; an index goes between '[' and ']'" : "");
    checker_point_to(checker, variable->name);
    return;
  }
  Suggestion suggestion = suggestion_for(name.text);
  if (will_be_shown(checker))
    suggestion_consider_keys(&suggestion, checker->routines.as_spelt);
  for (const Builtin *builtin = BUILTINS; builtin->name; builtin++)
    suggestion_consider(&suggestion, builtin->name);
  report_unknown(checker, name, "routine", suggestion.best);
}
