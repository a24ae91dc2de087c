// What the parts of the comparison of wording share.
#pragma once

#include "irgen/tools/mark/wording.h"

enum { MOST_TRAILING = 4 };

typedef struct {
  int64_t value;
  bool is_written;    // as a number, and not as part of a text
  bool is_prompt;     // it was written before the last input was read
  bool follows_label; // a word, ':' or '=' stands between it and the number before it
  bool ends_line;
  guint words_before;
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

static inline const char *word_at(const Output *output, guint rank, bool from_end) {
  return output->words->pdata[from_end ? output->words->len - 1 - rank : rank];
}

static inline Number *number_at(const Output *output, guint rank) {
  return &g_array_index(output->numbers, Number, rank);
}

// output.c
Output output_cut(const Comparison *comparison, const Transcript *transcript);
bool is_letter(char byte);
guint output_count_word(const Output *output, const char *word);

// labels.c
void comparison_drop_labels(Comparison *comparison);
void comparison_find_label_numbers(const Comparison *comparison);

// reading.c
bool comparison_is_right(const Comparison *comparison, int index, Reading reading,
                         bool minds_words);
Reading comparison_best_reading(const Comparison *comparison, bool takes_any_echo);

// translation.c
// The reference may have a few kinds of result, and the answer its own words for each. If so, the
// answer is judged in its own words, and this returns the evidence.
char *comparison_translate(const Comparison *comparison, const bool *counts, Reading reading,
                           bool is_by_words);

// doubts.c
char *comparison_find_doubt(const Comparison *comparison, Reading reading, bool trusts_positives);
// The reference may name its results, as in "min = 1, max = 2". If the answer has the same names,
// they must say the same as the order of its numbers does.
bool comparison_contradicts_names(const Comparison *comparison, int index);
