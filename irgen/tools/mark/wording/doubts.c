// Recognises the answers that may be right though they do not match, and says why.
#include "irgen/tools/mark/wording/comparison.h"

enum { FEWEST_ROWS = 3 };

static bool holds_results(const Comparison *comparison, int index) {
  const Output *expected = &comparison->expected[index], *came = &comparison->came[index];
  guint found = 0;
  for (guint rank = 0; rank < came->numbers->len && found < expected->numbers->len; rank++)
    found += number_at(came, rank)->value == number_at(expected, found)->value;
  const char *wanted = expected->core;
  for (const char *at = came->core; *at && *wanted; at++)
    wanted += *at == *wanted;
  bool has_only_words_more = came->numbers->len == expected->numbers->len;
  return !comparison->attempts[index].trouble && found == expected->numbers->len &&
         (comparison->words_matter ? !*wanted && has_only_words_more && found > 0
                                   : !comparison->is_list);
}

// Its numbers are right, and it has words just where the reference has, but none of the same.
static bool has_other_words(const Comparison *comparison, int index, Reading reading) {
  const Output *expected = &comparison->expected[index], *came = &comparison->came[index];
  bool shares_word = false;
  for (guint rank = 0; rank < expected->words->len; rank++)
    shares_word |= output_count_word(came, word_at(expected, rank, false)) > 0;
  return comparison->is_list && *expected->core && *came->core && !shares_word &&
         comparison_is_right(comparison, index, reading, false);
}

// The reference writes a table, with lines such as "3 x 2 = 6". The answer has the same last
// column.
static bool has_last_column(const Comparison *comparison, int index) {
  const Output *expected = &comparison->expected[index], *came = &comparison->came[index];
  g_autoptr(GArray) column = g_array_new(false, false, sizeof(int64_t));
  for (const Number *number = number_at(expected, 0);
       number < number_at(expected, expected->numbers->len); number++)
    if (number->ends_line && number->follows_label)
      g_array_append_val(column, number->value);
  guint found = 0;
  for (guint rank = 0; rank < came->numbers->len; rank++) {
    const Number *number = number_at(came, rank);
    if (!number->ends_line && came->numbers->len != column->len)
      continue;
    if (found == column->len || number->value != g_array_index(column, int64_t, found))
      return false;
    found++;
  }
  return !comparison->attempts[index].trouble && found == column->len && found >= FEWEST_ROWS;
}

char *comparison_find_doubt(const Comparison *comparison, Reading reading, bool trusts_positives) {
  g_autofree bool *counts = g_new(bool, (gsize)comparison->count);
  Reading lenient = comparison_best_reading(comparison, true);
  bool has_wrong = false, only_echoes = true, holds_all = true, only_words = true,
       only_table = true;
  for (int i = 0; i < comparison->count; i++) {
    counts[i] = !trusts_positives || trial_is_positive(comparison->attempts[i].trial);
    has_wrong |= counts[i] && !comparison->attempts[i].is_right;
    only_echoes &=
        !counts[i] || comparison_is_right(comparison, i, lenient, comparison->words_matter);
    holds_all &= !counts[i] || comparison->attempts[i].is_right || holds_results(comparison, i);
    only_words &=
        !counts[i] || comparison->attempts[i].is_right || has_other_words(comparison, i, reading);
    only_table &= !counts[i] || comparison->attempts[i].is_right || has_last_column(comparison, i);
  }
  if (!has_wrong)
    return NULL;
  if (only_table)
    return g_strdup("it has the result of each line, but not the numbers before it");
  if (only_echoes)
    return g_strdup("its list has one of the inputs too, which may be an echo or a mistake");
  g_autofree char *translation = comparison_translate(comparison, counts, reading, true);
  if (!translation && comparison->words_matter)
    translation = comparison_translate(comparison, counts, reading, false);
  if (!translation && only_words)
    return g_strdup("its numbers are right, but its words are not the reference's");
  if (!translation)
    return holds_all ? g_strdup("its output has the right results, but among others") : NULL;
  for (int i = 0; i < comparison->count; i++)
    if (counts[i] && !comparison->attempts[i].is_right)
      return NULL; // it is wrong even in its own words
  return g_steal_pointer(&translation);
}

// As "max" and "maximum" do.
static gboolean start_alike(const void *left, const void *right) {
  return strncmp(left, right, 3) == 0;
}

// The last number between that word of the output and the next of `names`. Returns NULL if the word
// does not stand there just once, or has no number.
static const Number *number_named(const Output *output, const char *name, GPtrArray *names) {
  const Number *named = NULL;
  guint start = 0, count = 0;
  for (guint rank = 0; rank < output->words->len; rank++)
    if (start_alike(output->words->pdata[rank], name)) {
      start = rank;
      count++;
    }
  if (count != 1)
    return NULL;
  guint end = start + 1;
  while (end < output->words->len &&
         !g_ptr_array_find_with_equal_func(names, output->words->pdata[end], start_alike, NULL))
    end++;
  for (const Number *number = number_at(output, 0);
       number < number_at(output, output->numbers->len); number++)
    named = number->words_before > start && number->words_before <= end ? number : named;
  return named;
}

bool comparison_contradicts_names(const Comparison *comparison, int index) {
  const Output *expected = &comparison->expected[index], *came = &comparison->came[index];
  if (comparison->words_matter || comparison->is_list || comparison->attempts[index].trouble ||
      expected->numbers->len < 2)
    return false;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint rank = 0, word = 0; rank < expected->numbers->len; rank++) {
    guint end = number_at(expected, rank)->words_before;
    while (word < end && output_count_word(expected, expected->words->pdata[word]) > 1)
      word++;
    if (word == end)
      return false;
    g_ptr_array_add(names, expected->words->pdata[word]);
    word = end;
  }
  bool agrees = true;
  for (guint rank = 0; rank < names->len; rank++) {
    const Number *number = number_named(came, names->pdata[rank], names);
    if (!number)
      return false;
    agrees &= number->value == number_at(expected, rank)->value;
  }
  return agrees != comparison->attempts[index].is_right;
}
