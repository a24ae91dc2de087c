// Finds what is only a label or an echo, in the reference's outputs and in the answer's.
#include "irgen/tools/mark/wording/comparison.h"

enum { MOST_LABELS = 100 };

static bool is_negation(const char *word) {
  return g_strv_contains((const char *[]){"not", "non", "pas", NULL}, word);
}

// How many words all the outputs share at one end, beyond `taken` at the other. A label is more
// than a letter or a sign that could be a result.
static guint shared_words(const Comparison *comparison, const Output *outputs, bool from_end,
                          guint taken) {
  guint length = 0;
  for (guint rank = 0;; rank++) {
    const char *word = NULL;
    for (int i = 0; i < comparison->count; i++) {
      if (outputs == comparison->came && comparison->attempts[i].trouble)
        continue;
      if (rank + taken >= outputs[i].words->len ||
          (word && !g_str_equal(word, word_at(&outputs[i], rank, from_end))))
        return length;
      word = word_at(&outputs[i], rank, from_end);
    }
    if (!word)
      return length;
    bool can_end_label = word[1] || !comparison->writes_characters || strchr(":?=,.!>", *word);
    length = can_end_label && !is_negation(word) ? rank + 1 : length;
  }
}

static void find_cores(const Comparison *comparison, Output *outputs, bool drops_labels) {
  guint first = drops_labels ? shared_words(comparison, outputs, false, 0) : 0;
  guint last = drops_labels ? shared_words(comparison, outputs, true, first) : 0;
  for (Output *output = outputs; output < outputs + comparison->count; output++) {
    GString *core = g_string_new("");
    for (guint rank = first; rank + last < output->words->len; rank++)
      g_string_append(core, word_at(output, rank, false));
    g_free(output->core);
    output->core = g_string_free(core, false);
  }
}

// Whether outputs with the same count of written numbers differ in their words, or in the numbers
// of their texts. If not, those are only labels.
static bool varies(const Comparison *comparison, bool in_words) {
  g_autoptr(GHashTable) by_count = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  for (int i = 0; i < comparison->count; i++) {
    const Output *output = &comparison->expected[i];
    g_autoptr(GString) text = g_string_new(in_words ? output->core : "");
    for (guint rank = 0; !in_words && rank < output->numbers->len; rank++)
      if (!number_at(output, rank)->is_written)
        g_string_append_printf(text, "%" G_GINT64_FORMAT " ", number_at(output, rank)->value);
    guint count = comparison->attempts[i].trial->expected.numbers->len;
    const char *earlier = g_hash_table_lookup(by_count, GUINT_TO_POINTER(count));
    if ((earlier && !g_str_equal(earlier, text->str)) || (!in_words && count == 0 && text->len))
      return true;
    g_hash_table_insert(by_count, GUINT_TO_POINTER(count), g_strdup(text->str));
  }
  return false;
}

// Whether the word comes as often as the count of the inputs says, or else that of the results.
static bool follows_count(const Comparison *comparison, const char *word, bool of_inputs) {
  g_autoptr(GHashTable) by_count = g_hash_table_new(NULL, NULL); // the occurrences, plus 1
  bool is_compared = false;
  for (int i = 0; i < comparison->count; i++) {
    const Attempt *attempt = &comparison->attempts[i];
    if (attempt->trouble)
      continue;
    void *key = GUINT_TO_POINTER((of_inputs ? attempt->trial->values : attempt->came.numbers)->len);
    guint count = output_count_word(&comparison->came[i], word),
          earlier = GPOINTER_TO_UINT(g_hash_table_lookup(by_count, key));
    if (earlier && earlier != count + 1)
      return false;
    is_compared |= earlier > 0;
    g_hash_table_insert(by_count, key, GUINT_TO_POINTER(count + 1));
  }
  return is_compared;
}

static bool is_label_in_loop(const Comparison *comparison, const char *word) {
  bool is_everywhere = true;
  for (int i = 0; i < comparison->count && is_everywhere; i++)
    is_everywhere =
        comparison->attempts[i].trouble || output_count_word(&comparison->came[i], word) > 0;
  return is_everywhere || follows_count(comparison, word, true) ||
         follows_count(comparison, word, false);
}

// Where the reference writes words among its numbers, the answer's labels stand among them too.
// They are dropped, unless the reference has them.
static void drop_inner_labels(const Comparison *comparison) {
  g_autoptr(GHashTable) is_label = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (int i = 0; i < comparison->count; i++)
    for (guint rank = 0; rank < comparison->expected[i].words->len; rank++)
      g_hash_table_insert(is_label, g_strdup(word_at(&comparison->expected[i], rank, false)), NULL);
  guint most_words = g_hash_table_size(is_label) + MOST_LABELS;
  for (const Output *came = comparison->came; came < comparison->came + comparison->count; came++)
    for (guint rank = 0; rank < came->words->len; rank++) {
      char *word = came->words->pdata[rank];
      if (!g_hash_table_contains(is_label, word) && g_hash_table_size(is_label) < most_words)
        g_hash_table_insert(
            is_label, g_strdup(word),
            GINT_TO_POINTER(!is_negation(word) && is_label_in_loop(comparison, word)));
    }
  for (const Output *came = comparison->came; came < comparison->came + comparison->count; came++)
    for (guint rank = came->words->len; rank-- > 0;)
      if (g_hash_table_lookup(is_label, came->words->pdata[rank]))
        g_ptr_array_remove_index(came->words, rank);
}

static void drop_text_numbers(const Output *output) {
  guint kept = 0;
  for (guint rank = 0; rank < output->numbers->len; rank++)
    if (number_at(output, rank)->is_written)
      *number_at(output, kept++) = *number_at(output, rank);
  g_array_set_size(output->numbers, kept);
}

// Whether each of the reference's outputs starts with that integer of its input, and has a result
// too.
static bool starts_with_echo(const Comparison *comparison, guint rank) {
  for (int i = 0; i < comparison->count; i++) {
    const GArray *values = comparison->attempts[i].trial->values;
    const Output *output = &comparison->expected[i];
    if (rank >= values->len || output->numbers->len < (comparison->words_matter ? 1 : 2) ||
        number_at(output, 0)->value != g_array_index(values, int32_t, rank))
      return false;
  }
  return true;
}

void comparison_drop_labels(Comparison *comparison) {
  bool has_numbers = false, has_truth = false;
  find_cores(comparison, comparison->expected, false);
  for (int i = 0; i < comparison->count; i++) {
    has_numbers |= comparison->expected[i].numbers->len > 0;
    for (guint rank = 0; rank < comparison->expected[i].words->len; rank++)
      has_truth |= g_str_has_suffix(word_at(&comparison->expected[i], rank, false), "true") ||
                   g_str_has_suffix(word_at(&comparison->expected[i], rank, false), "false");
  }
  bool words_vary = varies(comparison, true), keeps_text_numbers = varies(comparison, false);
  comparison->words_matter = words_vary || has_truth || !has_numbers ||
                             (comparison->writes_characters && comparison->count == 1);
  if (words_vary && has_numbers && !comparison->writes_characters)
    drop_inner_labels(comparison);
  find_cores(comparison, comparison->expected, words_vary);
  find_cores(comparison, comparison->came, words_vary);
  for (int i = 0; i < comparison->count && !keeps_text_numbers; i++)
    drop_text_numbers(&comparison->expected[i]);
  for (guint rank = 0; rank < MOST_TRAILING; rank++)
    for (int i = starts_with_echo(comparison, rank) ? 0 : comparison->count; i < comparison->count;
         i++)
      g_array_remove_index(comparison->expected[i].numbers, 0);
  for (int i = 0; i < comparison->count; i++)
    comparison->is_list |= comparison->expected[i].numbers->len > 1 &&
                           (comparison->count == 1 || comparison->expected[i].numbers->len !=
                                                          comparison->expected->numbers->len);
}

void comparison_find_label_numbers(const Comparison *comparison) {
  g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
  int ended = 0;
  for (int i = 0; i < comparison->count; i++) {
    const Output *output = &comparison->came[i];
    for (guint rank = 0; rank < output->numbers->len && !comparison->attempts[i].trouble; rank++) {
      void *value = GSIZE_TO_POINTER(number_at(output, rank)->value);
      if (!number_at(output, rank)->is_written && number_at(output, rank)->follows_label &&
          GPOINTER_TO_INT(g_hash_table_lookup(counts, value)) == ended)
        g_hash_table_insert(counts, value, GINT_TO_POINTER(ended + 1));
    }
    ended += !comparison->attempts[i].trouble;
  }
  GHashTableIter values;
  g_hash_table_iter_init(&values, counts);
  for (void *value, *count; ended > 1 && g_hash_table_iter_next(&values, &value, &count);)
    if (GPOINTER_TO_INT(count) == ended)
      g_hash_table_add(comparison->label_numbers, value);
}
