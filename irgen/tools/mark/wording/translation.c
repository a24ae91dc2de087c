// Recognises results in other words, such as "oui" for "true".
#include "irgen/tools/mark/wording/comparison.h"

enum { MOST_CLASSES = 8, LONGEST_SHOWN = 40 };

// What sets an output apart from others: its words, or else its last number.
static char *key_of(const Output *output, bool is_by_words) {
  guint count = output->numbers->len;
  return is_by_words ? g_strdup(output->core)
         : count     ? g_strdup_printf("%" G_GINT64_FORMAT, number_at(output, count - 1)->value)
                     : g_strdup("");
}

static char *quoted(const GString *text) {
  g_autofree char *copy = g_strndup(text->str, text->len);
  g_strstrip(g_strdelimit(copy, "\n\t", ' '));
  size_t length = strlen(copy);
  return g_strdup_printf("\"%s%s\"", length > LONGEST_SHOWN ? "..." : "",
                         copy + length - MIN(length, LONGEST_SHOWN));
}

// Some results of the reference's, and what the answer most often writes for them.
typedef struct {
  char *ours, *theirs;
  int lead;    // of that over the rest, as in a vote by pairing off
  int example; // the first attempt that shows the two
} Meaning;

static void meaning_clear(void *meaning) {
  g_free(((Meaning *)meaning)->ours);
  g_free(((Meaning *)meaning)->theirs);
}

static Meaning *meaning_of(const GArray *meanings, const char *ours) {
  for (guint i = 0; i < meanings->len; i++)
    if (g_str_equal(g_array_index(meanings, Meaning, i).ours, ours))
      return &g_array_index(meanings, Meaning, i);
  return NULL;
}

static GArray *find_meanings(const Comparison *comparison, const bool *counts, bool is_by_words) {
  GArray *meanings = g_array_new(false, false, sizeof(Meaning));
  g_array_set_clear_func(meanings, meaning_clear);
  for (int i = 0; i < comparison->count && meanings->len <= MOST_CLASSES; i++) {
    if (!counts[i] || comparison->attempts[i].trouble)
      continue;
    g_autofree char *ours = key_of(&comparison->expected[i], comparison->words_matter),
                    *theirs = key_of(&comparison->came[i], is_by_words);
    if (!meaning_of(meanings, ours))
      g_array_append_val(meanings, ((Meaning){.ours = g_strdup(ours)}));
    Meaning *meaning = meaning_of(meanings, ours);
    if (meaning->lead == 0) {
      g_free(meaning->theirs);
      *meaning = (Meaning){meaning->ours, g_strdup(theirs), .example = i};
    }
    meaning->lead += g_str_equal(meaning->theirs, theirs) ? 1 : -1;
  }
  return meanings;
}

static const char *as_digit(const char *key) {
  return g_str_equal(key, "true") ? "1" : g_str_equal(key, "false") ? "0" : key;
}

// Each result must have its own words, which are not the reference's for another.
static bool is_translation(const Comparison *comparison, const GArray *meanings) {
  const Meaning *all = (const Meaning *)meanings->data;
  bool differs = false;
  for (guint i = 0; i < meanings->len; i++) {
    differs |= !g_str_equal(all[i].ours, all[i].theirs);
    for (guint j = 0; j < meanings->len; j++)
      if (i != j && (g_str_equal(all[i].theirs, all[j].theirs) ||
                     g_str_equal(as_digit(all[i].theirs), as_digit(all[j].ours))))
        return false;
  }
  if (meanings->len == 1)
    return differs && comparison->words_matter && comparison->count == 1 && *all->theirs &&
           as_digit(all->theirs) == all->theirs;
  return differs && meanings->len <= MOST_CLASSES;
}

char *comparison_translate(const Comparison *comparison, const bool *counts, Reading reading,
                           bool is_by_words) {
  g_autoptr(GArray) meanings = find_meanings(comparison, counts, is_by_words);
  if (!is_translation(comparison, meanings))
    return NULL;
  g_autofree bool *fits = g_new(bool, (gsize)comparison->count);
  int tried = 0, right = 0;
  for (int i = 0; i < comparison->count; i++) {
    const Output *expected = &comparison->expected[i];
    g_autofree char *ours = key_of(expected, comparison->words_matter),
                    *theirs = key_of(&comparison->came[i], is_by_words);
    const Meaning *meaning = meaning_of(meanings, ours);
    bool lacks_numbers =
        comparison->words_matter
            ? expected->numbers->len && !comparison_is_right(comparison, i, reading, false)
            : expected->numbers->len > 1;
    fits[i] = !comparison->attempts[i].trouble && !lacks_numbers && meaning &&
              g_str_equal(meaning->theirs, theirs);
    tried += counts[i];
    right += counts[i] && fits[i];
  }
  if (right < tried * 3 / 4 || right == 0)
    return NULL;
  for (int i = 0; i < comparison->count; i++)
    comparison->attempts[i].is_right = fits[i];
  GString *evidence = g_string_new("its results are in other words");
  for (guint i = 0, shown = 0; i < meanings->len; i++) {
    const Meaning *meaning = &g_array_index(meanings, Meaning, i);
    const Attempt *attempt = &comparison->attempts[meaning->example];
    g_autofree char *came = quoted(attempt->came.text),
                    *expected = quoted(attempt->trial->expected.text);
    if (!g_str_equal(meaning->ours, meaning->theirs))
      g_string_append_printf(evidence, "%s %s for %s", shown++ ? "," : ":", came, expected);
  }
  return g_string_free(evidence, false);
}
