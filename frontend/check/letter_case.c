// A name that is nothing as it is spelt means the one that differs from it only in letter case. So
// a program that leans on this must not also tell two visible names apart by their case.
#include "frontend/check/checker.h"

static guint hash_in_any_case(const void *name) {
  guint hash = 0;
  for (const char *at = name; *at; at++)
    hash = 33 * hash + (guchar)g_ascii_tolower(*at);
  return hash;
}

static gboolean equal_in_any_case(const void *a, const void *b) {
  return g_ascii_strcasecmp(a, b) == 0;
}

Scope scope_new(void) {
  return (Scope){g_hash_table_new(g_str_hash, g_str_equal),
                 g_hash_table_new(hash_in_any_case, equal_in_any_case)};
}

void scope_clear(Scope *scope) {
  g_hash_table_unref(scope->as_spelt);
  g_hash_table_unref(scope->in_any_case);
}

static void note_twin(Checker *checker, PpName name, const PpName *twin) {
  if (!twin || checker->twins[0].text || strcmp(name.text, twin->text) == 0)
    return;
  checker->twins[0] = name;
  checker->twins[1] = *twin;
}

// A declaration starts with its name.
void checker_add_to_scope(Checker *checker, const Scope *scope, PpName *declaration) {
  note_twin(checker, *declaration, g_hash_table_lookup(scope->in_any_case, declaration->text));
  if (scope == &checker->locals)
    note_twin(checker, *declaration,
              g_hash_table_lookup(checker->globals.in_any_case, declaration->text));
  g_hash_table_insert(scope->as_spelt, (char *)declaration->text, declaration);
  g_hash_table_insert(scope->in_any_case, (char *)declaration->text, declaration);
}

void checker_note_case(Checker *checker, Range range) {
  if (!checker->case_use.begin.line || range.begin.offset < checker->case_use.begin.offset)
    checker->case_use = range;
}

void checker_judge_case(Checker *checker) {
  const PpName *twins = checker->twins;
  if (!checker->case_use.begin.line)
    return;
  checker_note_addition(checker, checker->case_use, "a word in another letter case");
  if (!twins[0].text)
    return;
  diagnostics_error(checker->diagnostics, twins[0].range,
                    "'%s' and '%s' differ only in letter case, which is ambiguous in a program "
                    "that ignores case elsewhere; rename one",
                    twins[0].text, twins[1].text);
  diagnostics_note(checker->diagnostics, checker->case_use, "letter case is ignored here");
}

void checker_warn_of_twin(Checker *checker, const PpExpr *target) {
  const PpVariable *variable = target->variable.declaration;
  const PpName *twin = variable->is_global
                           ? g_hash_table_lookup(checker->locals.in_any_case, variable->name.text)
                           : NULL;
  if (twin && g_hash_table_add(checker->unknown_names, (char *)twin->text))
    diagnostics_warning(
        checker->diagnostics, target->range,
        "this assigns the global '%s', not this routine's '%s'; in Pascal they would be one name",
        variable->name.text, twin->text);
}
