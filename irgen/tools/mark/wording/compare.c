// Compares outputs whose wording is free. Each is cut into numbers and words, labels are dropped,
// and the results are sought among the numbers that are left.
#include "irgen/tools/mark/wording/comparison.h"

static void note_writechar(PpStmt *stmt, void *writes) {
  int32_t code;
  for (const PpExpr *value = stmt->kind == PP_CALL_STATEMENT ? stmt->call->arguments : NULL;
       value && stmt->call->callee != PP_CALL_ROUTINE; value = value->next)
    *(bool *)writes |= value->kind != PP_STRING && pp_type_is_array(value->type);
  *(bool *)writes |= stmt->kind == PP_CALL_STATEMENT && stmt->call->callee == PP_CALL_WRITECHAR &&
                     !(pp_is_constant(stmt->call->arguments, &code) && code <= ' ');
}

// With no number and no word at all, as in a pattern of stars, the signs are the results.
static bool counts_signs(const PpProgram *reference, const Attempt *attempts, int count) {
  bool writes = false, has_more = false;
  for (const PpRoutine *routine = reference->routines; routine; routine = routine->next)
    pp_walk(routine->body, (PpVisitor){NULL, note_writechar, &writes});
  g_autofree char *first = NULL;
  for (int i = 0; i < count; i++) {
    const Transcript *expected = &attempts[i].trial->expected;
    has_more |= expected->numbers->len > 0;
    g_autoptr(GString) letters = g_string_new("");
    for (const char *at = expected->text->str; *at; at++)
      g_string_append_len(letters, at, is_letter(*at));
    has_more |= first && !g_str_equal(first, letters->str);
    first = first ? first : g_strdup(letters->str);
  }
  return writes || (!has_more && (count > 1 || !first || !*first));
}

char *wording_compare(const PpProgram *reference, Attempt *attempts, int count,
                      bool trusts_positives) {
  g_autofree Output *outputs = g_new(Output, 2 * (gsize)count);
  g_autoptr(GHashTable) label_numbers = g_hash_table_new(NULL, NULL);
  Comparison comparison = {attempts, count,           counts_signs(reference, attempts, count),
                           outputs,  outputs + count, .label_numbers = label_numbers};
  for (int i = 0; i < count; i++) {
    comparison.expected[i] = output_cut(&comparison, &attempts[i].trial->expected);
    comparison.came[i] = output_cut(&comparison, &attempts[i].came);
  }
  comparison_drop_labels(&comparison);
  comparison_find_label_numbers(&comparison);
  Reading reading = comparison_best_reading(&comparison, false);
  for (int i = 0; i < count; i++)
    attempts[i].is_right = comparison_is_right(&comparison, i, reading, comparison.words_matter);
  char *doubt = NULL;
  for (int i = 0; i < count && !doubt; i++)
    if (comparison_contradicts_names(&comparison, i)) {
      doubt = g_strdup("it has the reference's labels, but in another order");
      attempts[i].is_right = false;
    }
  doubt = doubt ? doubt : comparison_find_doubt(&comparison, reading, trusts_positives);
  for (Output *output = outputs; output < outputs + 2 * (size_t)count; output++) {
    g_array_unref(output->numbers);
    g_ptr_array_unref(output->words);
    g_free(output->core);
  }
  return doubt;
}
