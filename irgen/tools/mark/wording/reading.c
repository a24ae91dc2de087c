// Finds where the results stand among the answer's numbers. One way of reading them must serve for
// all the inputs, so an answer cannot pass by writing several guesses.
#include "irgen/tools/mark/wording/comparison.h"

enum { MOST_BESIDE = 2 };

static bool is_input(const Trial *trial, int64_t value) {
  for (guint i = 0; i < trial->values->len; i++)
    if (g_array_index(trial->values, int32_t, i) == value)
      return true;
  return false;
}

// Whether the numbers from `first` to `end` are no results. `edge` is the number just after the
// place where they meet the results, or NULL.
static bool are_extras(const Comparison *comparison, const Trial *trial, Reading reading,
                       const Number *first, const Number *end, const Number *edge) {
  bool is_apart = !comparison->is_list || reading.takes_any_echo || !edge || edge->follows_label;
  guint echo_count = 0;
  for (const Number *number = first; number < end; number++) {
    bool is_label = !number->is_written && g_hash_table_contains(comparison->label_numbers,
                                                                 GSIZE_TO_POINTER(number->value));
    bool is_prompt = number->is_prompt && number != edge && !(edge && edge->is_prompt) &&
                     (edge || !comparison->is_list);
    if (!is_prompt && !((is_label || (is_input(trial, number->value) &&
                                      ++echo_count <= 2 * trial->values->len)) &&
                        is_apart))
      return false;
  }
  return true;
}

static bool has_numbers(const Comparison *comparison, int index, Reading reading) {
  const Trial *trial = comparison->attempts[index].trial;
  const Output *expected = &comparison->expected[index], *came = &comparison->came[index];
  g_autofree Number *numbers = g_new0(Number, came->numbers->len + 1);
  guint count = 0, stride = 1 + (guint)reading.beside, needed = expected->numbers->len * stride;
  for (guint rank = 0; rank < came->numbers->len; rank++)
    if (reading.reads_text || number_at(came, rank)->is_written)
      numbers[count++] = *number_at(came, rank);
  if (count < needed + (guint)reading.trailing)
    return false;
  const Number *end = numbers + count - reading.trailing, *first = end - needed;
  for (guint rank = 0; rank < needed; rank++) {
    int64_t value = first[rank].value, place = rank / stride;
    if (rank % stride == stride - 1
            ? value != number_at(expected, (guint)place)->value ||
                  (stride > 1 && !first[rank].follows_label)
            : !is_input(trial, value) && value != place && value != place + 1)
      return false;
  }
  return are_extras(comparison, trial, reading, numbers, first, needed ? first : NULL) &&
         are_extras(comparison, trial, reading, end, numbers + count, end);
}

static bool differ_only_in_spacing(const GString *left, const GString *right) {
  for (size_t i = 0, j = 0;; i++, j++) {
    while (i < left->len && g_ascii_isspace(left->str[i]))
      i++;
    while (j < right->len && g_ascii_isspace(right->str[j]))
      j++;
    if (i == left->len || j == right->len || left->str[i] != right->str[j])
      return i == left->len && j == right->len;
  }
}

bool comparison_is_right(const Comparison *comparison, int index, Reading reading,
                         bool minds_words) {
  const Attempt *attempt = &comparison->attempts[index];
  return !attempt->trouble &&
         (differ_only_in_spacing(attempt->came.text, attempt->trial->expected.text) ||
          ((!minds_words ||
            g_str_equal(comparison->expected[index].core, comparison->came[index].core)) &&
           has_numbers(comparison, index, reading)));
}

Reading comparison_best_reading(const Comparison *comparison, bool takes_any_echo) {
  Reading best = {0};
  int best_count = -1;
  for (int way = 0;
       way < 2 * (MOST_TRAILING + 1) * (MOST_BESIDE + 1) && best_count < comparison->count; way++) {
    Reading reading = {way % 2, way / 2 % (MOST_TRAILING + 1), way / 2 / (MOST_TRAILING + 1),
                       takes_any_echo};
    int count = 0;
    for (int i = 0; i < comparison->count; i++)
      count += comparison_is_right(comparison, i, reading, false);
    best = count > best_count ? reading : best;
    best_count = MAX(best_count, count);
  }
  return best;
}
