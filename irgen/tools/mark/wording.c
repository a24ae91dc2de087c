// An output is cut into numbers and words. What is the same at the start or the end of every output
// is a label. The answer may have more numbers than the reference, such as an echo of its input;
// but one way of leaving them out must serve for all the inputs. So an answer cannot pass by
// writing several guesses.
#include "irgen/tools/mark/wording.h"

enum { MOST_TRAILING = 4, MOST_BESIDE = 2, MOST_CLASSES = 8, LONGEST_SHOWN = 40 };

typedef struct {
  int64_t value;
  bool is_written;    // as a number, and not as part of a text
  bool is_prompt;     // it was written before the last input was read
  bool follows_label; // a word, ':' or '=' stands between it and the number before it
} Number;

typedef struct {
  GArray *numbers;
  GPtrArray *words; // each a run of letters, or one sign
  char *core;       // the words that are no label, joined
} Output;

typedef struct {
  Attempt *attempts;
  int count;
  bool writes_characters; // so letter case and signs count
  Output *expected, *came;
  bool words_matter, is_list; // a list has more numbers for some inputs than for others
  GHashTable *label_numbers;  // those in the answer's text for every input
} Comparison;

// One way to read the answer's numbers.
typedef struct {
  bool reads_text;     // its results may be digits of a text
  int trailing;        // how many follow the results
  int beside;          // and how many come before each result
  bool takes_any_echo; // even one that looks like part of a list
} Reading;

static bool is_letter(char byte) {
  return g_ascii_isalpha(byte) || (byte & 0x80);
}

static const char *take_number(const Transcript *transcript, const char *at, guint *next,
                               Number *number) {
  const GArray *written = transcript->numbers;
  const char *text = transcript->text->str, *end = at + (*at == '-');
  const WrittenNumber *marks = (const WrittenNumber *)written->data;
  number->is_written = *next < written->len && text + marks[*next].offset <= at;
  number->is_prompt = number->is_written && marks[*next].is_before_input;
  *next += number->is_written;
  const char *limit = *next < written->len ? text + marks[*next].offset : NULL; // numbers may touch
  uint64_t value = 0;
  do
    value = value * 10 + (uint64_t)(*end++ - '0');
  while (g_ascii_isdigit(*end) && end != limit);
  number->value = (int64_t)(*at == '-' ? -value : value);
  return end;
}

// A minus sign is a number's unless it touches the word or the number before it.
static bool starts_number(const Transcript *transcript, const char *at, guint next) {
  const char *text = transcript->text->str;
  const GArray *written = transcript->numbers;
  size_t mark = next < written->len ? g_array_index(written, WrittenNumber, next).offset : SIZE_MAX;
  if (*at != '-' || !g_ascii_isdigit(at[1]))
    return g_ascii_isdigit(*at);
  return mark == (size_t)(at - text) ||
         (mark != (size_t)(at + 1 - text) &&
          (at == text || (!g_ascii_isalnum(at[-1]) && at[-1] != '-')));
}

static Output cut(const Comparison *comparison, const Transcript *transcript) {
  Output output = {g_array_new(false, false, sizeof(Number)),
                   g_ptr_array_new_with_free_func(g_free), NULL};
  Number number = {0};
  guint next = 0;
  for (const char *at = transcript->text->str, *end = at + transcript->text->len; at < end;) {
    if (starts_number(transcript, at, next)) {
      at = take_number(transcript, at, &next, &number);
      g_array_append_val(output.numbers, number);
      number.follows_label = false;
      continue;
    }
    size_t length = 1;
    while (is_letter(*at) && is_letter(at[length]))
      length++;
    number.follows_label |= is_letter(*at) || *at == ':' || *at == '=';
    if (comparison->writes_characters && *at && !g_ascii_isspace(*at))
      g_ptr_array_add(output.words, g_strndup(at, length));
    else if (is_letter(*at))
      g_ptr_array_add(output.words, g_ascii_strdown(at, (gssize)length));
    at += length;
  }
  return output;
}

static const char *word_at(const Output *output, guint rank, bool from_end) {
  return output->words->pdata[from_end ? output->words->len - 1 - rank : rank];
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
    length =
        word[1] || !comparison->writes_characters || strchr(":?=,.!>", *word) ? rank + 1 : length;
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

static Number *number_at(const Output *output, guint rank) {
  return &g_array_index(output->numbers, Number, rank);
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

static void study_reference(Comparison *comparison) {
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

static void find_label_numbers(const Comparison *comparison) {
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

static bool is_right(const Comparison *comparison, int index, Reading reading, bool minds_words) {
  const Attempt *attempt = &comparison->attempts[index];
  return !attempt->trouble &&
         (differ_only_in_spacing(attempt->came.text, attempt->trial->expected.text) ||
          ((!minds_words ||
            g_str_equal(comparison->expected[index].core, comparison->came[index].core)) &&
           has_numbers(comparison, index, reading)));
}

static Reading best_reading(const Comparison *comparison, bool takes_any_echo) {
  Reading best = {0};
  int best_count = -1;
  for (int way = 0;
       way < 2 * (MOST_TRAILING + 1) * (MOST_BESIDE + 1) && best_count < comparison->count; way++) {
    Reading reading = {way % 2, way / 2 % (MOST_TRAILING + 1), way / 2 / (MOST_TRAILING + 1),
                       takes_any_echo};
    int count = 0;
    for (int i = 0; i < comparison->count; i++)
      count += is_right(comparison, i, reading, false);
    best = count > best_count ? reading : best;
    best_count = MAX(best_count, count);
  }
  return best;
}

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

// The reference has a few kinds of result, and the answer has its own words for each. Those must
// not be the reference's words for another.
static char *find_translation(const Comparison *comparison, const bool *counts, Reading reading,
                              bool is_by_words) {
  g_autoptr(GHashTable) theirs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GHashTable) ours = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GString) evidence = g_string_new("");
  for (int i = 0; i < comparison->count; i++) {
    const Attempt *attempt = &comparison->attempts[i];
    if (!counts[i])
      continue;
    g_autofree char *our = key_of(&comparison->expected[i], comparison->words_matter),
                    *their = key_of(&comparison->came[i], is_by_words);
    const char *earlier = g_hash_table_lookup(theirs, our),
               *other = g_hash_table_lookup(ours, their);
    bool lacks_numbers = comparison->words_matter ? comparison->expected[i].numbers->len &&
                                                        !is_right(comparison, i, reading, false)
                                                  : comparison->expected[i].numbers->len > 1;
    if (attempt->trouble || lacks_numbers || g_strcmp0(earlier, earlier ? their : NULL) ||
        g_strcmp0(other, other ? our : NULL) || g_hash_table_size(theirs) > MOST_CLASSES)
      return NULL;
    g_autofree char *came = quoted(attempt->came.text),
                    *expected = quoted(attempt->trial->expected.text);
    if (!earlier)
      g_string_append_printf(evidence, "%s%s for %s", evidence->len ? ", " : "", came, expected);
    g_hash_table_insert(ours, g_strdup(their), g_strdup(our));
    g_hash_table_insert(theirs, g_steal_pointer(&our), g_steal_pointer(&their));
  }
  GHashTableIter pairs;
  g_hash_table_iter_init(&pairs, theirs);
  for (void *our, *their; g_hash_table_iter_next(&pairs, &our, &their);)
    if (!g_str_equal(our, their) && g_hash_table_contains(theirs, their))
      return NULL;
  bool says_something = g_hash_table_size(theirs) > 1 ||
                        (comparison->words_matter && !g_hash_table_contains(ours, "") &&
                         !g_hash_table_contains(ours, "true") &&
                         !g_hash_table_contains(ours, "false") && comparison->count == 1);
  return says_something ? g_strconcat("its results are in other words: ", evidence->str, NULL)
                        : NULL;
}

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

static char *find_doubt(const Comparison *comparison, Reading reading, bool trusts_positives) {
  g_autofree bool *counts = g_new(bool, (gsize)comparison->count);
  Reading lenient = best_reading(comparison, true);
  bool has_wrong = false, only_echoes = true, holds_all = true;
  for (int i = 0; i < comparison->count; i++) {
    counts[i] = !trusts_positives || trial_is_positive(comparison->attempts[i].trial);
    has_wrong |= counts[i] && !comparison->attempts[i].is_right;
    only_echoes &= !counts[i] || is_right(comparison, i, lenient, comparison->words_matter);
    holds_all &= !counts[i] || comparison->attempts[i].is_right || holds_results(comparison, i);
  }
  if (!has_wrong)
    return NULL;
  if (only_echoes)
    return g_strdup("its list has one of the inputs too, which may be an echo or a mistake");
  char *translation = find_translation(comparison, counts, reading, true);
  translation = translation || !comparison->words_matter
                    ? translation
                    : find_translation(comparison, counts, reading, false);
  return translation || !holds_all ? translation
                                   : g_strdup("its output has the right results, but among others");
}

static void note_writechar(PpStmt *stmt, void *writes) {
  int32_t code;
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
  return writes || (!has_more && (count > 1 || !*first));
}

char *wording_compare(const PpProgram *reference, Attempt *attempts, int count,
                      bool trusts_positives) {
  g_autofree Output *outputs = g_new(Output, 2 * (gsize)count);
  g_autoptr(GHashTable) label_numbers = g_hash_table_new(NULL, NULL);
  Comparison comparison = {attempts, count,           counts_signs(reference, attempts, count),
                           outputs,  outputs + count, .label_numbers = label_numbers};
  for (int i = 0; i < count; i++) {
    comparison.expected[i] = cut(&comparison, &attempts[i].trial->expected);
    comparison.came[i] = cut(&comparison, &attempts[i].came);
  }
  study_reference(&comparison);
  find_label_numbers(&comparison);
  Reading reading = best_reading(&comparison, false);
  for (int i = 0; i < count; i++)
    attempts[i].is_right = is_right(&comparison, i, reading, comparison.words_matter);
  char *doubt = find_doubt(&comparison, reading, trusts_positives);
  for (Output *output = outputs; output < outputs + 2 * (size_t)count; output++) {
    g_array_unref(output->numbers);
    g_ptr_array_unref(output->words);
    g_free(output->core);
  }
  return doubt;
}
