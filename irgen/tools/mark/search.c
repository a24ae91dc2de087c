// Chooses the inputs: those near each constant, all the small ones, and then some at random. The
// choice is the same on every run.
#include "irgen/tools/mark/trials.h"

#include "frontend/support/files.h"

enum { SHORT_RUN = 20000, LONG_RUN = 2000000, CHEAP_RUN = 300 }; // in the reference's steps
enum { PHASE_STEPS = 150000, SMALL_COUNT = 260, RANDOM_COUNT = 160, MOST_CONSTANTS = 60 };
enum { MOST_VARIED = 5 }; // of the first integers of an input

static const Interval RANGES[] = {{1, 9},    {0, 1},      {-3, 3},     {5, 20},
                                  {-20, -1}, {-100, 100}, {20, 200},   {1, 3},
                                  {0, 12},   {200, 3000}, {1, 100000}, {-100000, 100000}};
enum { VAST_COUNT = 4 };
static const Interval VAST_RANGE = {1000000, 9999999};

// A part of the search. It keeps long runs only until they add up to its share of steps.
typedef struct {
  Subject *subject;
  int64_t steps_left, most_steps;
  guint32 seed;
  bool is_for_answer;
  int overflow_count;
} Phase;

void subject_open(Subject *subject) {
  subject->trials = g_ptr_array_new_with_free_func(trial_free);
  subject->inputs_seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  subject->reached = g_hash_table_new(NULL, NULL);
}

void subject_close(Subject *subject) {
  g_clear_pointer(&subject->trials, g_ptr_array_unref);
  g_clear_pointer(&subject->inputs_seen, g_hash_table_unref);
  g_clear_pointer(&subject->reached, g_hash_table_unref);
}

static Phase phase_of(Subject *subject) {
  return (Phase){subject, PHASE_STEPS / subject->effort, .most_steps = SHORT_RUN};
}

static void note_reached(const Subject *subject, const Trial *trial) {
  GHashTableIter branches;
  g_hash_table_iter_init(&branches, trial->reached);
  for (void *branch; g_hash_table_iter_next(&branches, &branch, NULL);)
    g_hash_table_add(subject->reached, branch);
}

// Once its share is spent, even by runs that fail, a phase looks only at short ones.
static void try_draw(Phase *phase, const int32_t *values, int count, Interval range) {
  Subject *subject = phase->subject;
  ReferenceEnding ending;
  int64_t most_steps = phase->steps_left > 0 ? phase->most_steps : CHEAP_RUN;
  g_autoptr(Trial) trial = reference_run(
      subject, (Draw){values, count, range, ++phase->seed, NULL, most_steps}, &ending);
  phase->overflow_count += ending == REFERENCE_OVERFLOWED;
  bool is_usable =
      ending == REFERENCE_ENDED || (ending == REFERENCE_OVERFLOWED && subject->keeps_overflows);
  bool is_new = is_usable && g_hash_table_add(subject->inputs_seen, g_strdup(trial->input->str));
  phase->steps_left -= is_new ? trial->steps : trial->steps / 10;
  if (!is_new)
    return;
  note_reached(subject, trial);
  trial->is_for_answer = phase->is_for_answer;
  g_ptr_array_add(subject->trials, g_steal_pointer(&trial));
}

// The value takes each of the first places in turn, and then all of them.
static void try_everywhere(Phase *phase, int64_t value) {
  int count = CLAMP(phase->subject->value_count, 1, 4);
  for (int place = 0; place < count + (count > 1) && value == wrap32(value); place++) {
    int32_t values[4];
    for (int i = 0; i < count; i++)
      values[i] = i == place || place == count ? (int32_t)value
                                               : 1 + (int32_t)((phase->seed + 2 * (guint32)i) % 5);
    try_draw(phase, values, count, RANGES[0]);
  }
}

// Besides the value's neighbours, it tries a short list that lies wholly beyond the value, which
// may stand for infinity; and a text with that character, whatever the next seeds choose.
static void try_near(Phase *phase, int64_t value) {
  const int64_t near[] = {value,     value - 1, value + 1,     -value,
                          2 * value, 5 * value, value * value, (value + 1) * (value + 1)};
  for (size_t i = 0; i < G_N_ELEMENTS(near); i++)
    try_everywhere(phase, near[i]);
  if (phase->subject->value_count > 2 && ABS(value) < INT32_MAX / 4) {
    int32_t size = (int32_t)ABS(value);
    try_draw(phase, &(int32_t){2}, 1, (Interval){size + 1, size + 9});
    try_draw(phase, &(int32_t){2}, 1, (Interval){-size - 9, -size - 1});
  }
  for (int i = 0; i < 2 && phase->subject->program->reads_characters; i++)
    try_draw(phase, &(int32_t){wrap32(value)}, 1, RANGES[0]);
}

// A character constant counts too. Numbers up to 12 are among the small inputs anyway.
void subject_add_constants(Subject *subject, const char *text, bool is_for_answer) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  Phase phase = phase_of(subject);
  phase.is_for_answer = is_for_answer;
  for (char *at = (char *)text;
       *at && g_hash_table_size(seen) < MOST_CONSTANTS && subject->value_count > 0; at++) {
    bool is_character = at[0] == '\'' && at[1] && at[2] == '\'';
    if (!is_character &&
        (!g_ascii_isdigit(*at) || (at > text && (g_ascii_isalnum(at[-1]) || at[-1] == '_'))))
      continue;
    int64_t value =
        is_character ? at[1] : g_ascii_strtoll(at, NULL, g_ascii_tolower(at[1]) == 'x' ? 16 : 10);
    value = value <= UINT32_MAX ? wrap32(value) : 0;
    bool is_small = ABS(value) <= 12 && subject->value_count <= 2;
    if (!is_small && g_hash_table_add(seen, GINT_TO_POINTER(value)))
      try_near(&phase, value);
  }
}

void subject_add_vast(Subject *subject) {
  Phase phase = phase_of(subject);
  phase.is_for_answer = true;
  guint first = subject->trials->len;
  for (int i = 0; i < VAST_COUNT && subject->value_count > 0 && !subject->exercise->input_count;
       i++)
    try_draw(&phase, &(int32_t){3}, subject->value_count > 2 && i % 2, VAST_RANGE);
  for (guint i = first; i < subject->trials->len; i++)
    ((Trial *)subject->trials->pdata[i])->is_vast = true;
}

// The values from 0 outwards, with one negative for every four: 0, 1, 2, 3, -1, 4, and so on. With
// a range, they count from its value nearest to 0.
static int32_t small_value(Interval range, int rank) {
  if (range.least >= 0 || range.most <= 0)
    return (int32_t)(range.least >= 0 ? MIN((int64_t)range.least + rank, range.most)
                                      : MAX((int64_t)range.most - rank, range.least));
  int value = rank % 5 == 4 ? -(rank + 1) / 5 : rank - rank / 5;
  if (range.most - (int64_t)range.least < SMALL_COUNT)
    value = rank <= range.most ? rank : range.most - rank;
  return CLAMP(value, range.least, range.most);
}

// Tries every combination of as many small values as the count allows.
static void try_small(Subject *subject) {
  Phase phase = phase_of(subject);
  int count = CLAMP(subject->value_count, 1, MOST_VARIED), base = 1, total = 1;
  for (int next = 1; next <= SMALL_COUNT / subject->effort || base < 2;) {
    base++;
    total = next = 1;
    for (int i = 0; i < count; i++) {
      total *= base;
      next *= base + 1;
    }
  }
  for (int number = 0; number < total; number++) {
    int32_t values[MOST_VARIED];
    for (int i = 0, rest = number; i < count; i++, rest /= base)
      values[i] = small_value(subject_range(subject, i), rest % base);
    try_draw(&phase, values, count, RANGES[0]);
  }
}

// The first integer is often a length, so it is small in every other draw. Returns how many draws
// made the reference overflow.
static int try_at_random(Subject *subject, int count, int64_t most_steps) {
  Phase phase = phase_of(subject);
  phase.seed = 1000;
  phase.most_steps = most_steps;
  for (int i = 0; i < count; i++)
    try_draw(&phase, &(int32_t){1 + i % 7},
             subject->value_count > 2 && i / (int)G_N_ELEMENTS(RANGES) % 2,
             RANGES[(size_t)i % G_N_ELEMENTS(RANGES)]);
  return phase.overflow_count;
}

// Where a routine takes a text, its other arguments may be letters to look for in it.
static void try_letters(Subject *subject) {
  enum { COUNT = 60 };
  bool takes_text = false;
  for (const PpVariable *formal = subject->routine ? subject->routine->formals : NULL; formal;
       formal = formal->next)
    takes_text |= formal->type.base == PP_TYPE_BYTE;
  Phase phase = phase_of(subject);
  for (int i = 0; takes_text && i < COUNT; i++)
    try_draw(&phase, &(int32_t){1 + i % 7}, i % 4 > 0, (Interval){'a', 'b' + i % 2});
}

static void count_values(Subject *subject) {
  for (guint32 seed = 0; seed < 8; seed++) {
    ReferenceEnding ending;
    g_autoptr(Trial) trial =
        reference_run(subject, (Draw){.range = {1, 3}, 4 * seed, .most_steps = SHORT_RUN}, &ending);
    subject->value_count = MAX(subject->value_count, (int)trial->values->len);
  }
}

// A reference that always overflows means to, and one that is always slow gets more steps.
void subject_search(Subject *subject) {
  count_values(subject);
  int draws = subject->value_count ? RANDOM_COUNT / subject->effort : 1;
  if (subject->value_count) {
    subject_add_constants(subject, subject->program->source->text, false);
    Phase ends = phase_of(subject);
    for (int i = 0; i < subject->exercise->input_count; i++) {
      try_everywhere(&ends, subject->exercise->inputs[i].least);
      try_everywhere(&ends, subject->exercise->inputs[i].most);
    }
    try_small(subject);
    try_letters(subject);
  }
  int overflow_count = try_at_random(subject, draws, SHORT_RUN);
  if (subject->trials->len == 0 && overflow_count == 0)
    overflow_count = try_at_random(subject, MIN(draws, 12), LONG_RUN);
  if (subject->trials->len == 0 && overflow_count > 0) {
    subject->keeps_overflows = true;
    try_at_random(subject, draws, LONG_RUN);
  }
  subject_sort(subject);
}

bool subject_add_file(Subject *subject, const char *path) {
  Arena *arena = arena_new();
  const Source *source = source_read(arena, path, SOURCE_MAX_BYTES);
  g_autoptr(GString) text = source ? g_string_new_len(source->text, source->length) : NULL;
  arena_free(arena);
  if (!text)
    return false;
  ReferenceEnding ending;
  g_autoptr(Trial) trial =
      reference_run(subject, (Draw){.text = text, .most_steps = LONG_RUN}, &ending);
  subject->dropped_count += ending == REFERENCE_FAILED;
  if (ending == REFERENCE_FAILED)
    return true;
  g_auto(GStrv) words = g_strsplit_set(text->str, " \t\n", -1);
  gint64 value;
  for (char **word = words; *word; word++)
    if (g_ascii_string_to_signed(*word, 10, INT32_MIN, INT32_MAX, &value, NULL))
      g_array_append_val(trial->values, (int32_t){(int32_t)value});
  trial->name = g_path_get_basename(path);
  note_reached(subject, trial);
  g_ptr_array_add(subject->trials, g_steal_pointer(&trial));
  return true;
}

static int64_t size_of(const Trial *trial) {
  int64_t size = (int64_t)trial->input->len;
  for (guint i = 0; i < trial->values->len; i++)
    size += 4 * ABS((int64_t)g_array_index(trial->values, int32_t, i));
  return size;
}

static int compare_sizes(const void *left, const void *right) {
  const Trial *a = *(Trial *const *)left, *b = *(Trial *const *)right;
  return size_of(a) != size_of(b) ? (size_of(a) < size_of(b) ? -1 : 1)
                                  : strcmp(a->input->str, b->input->str);
}

void subject_sort(const Subject *subject) {
  g_ptr_array_sort(subject->trials, compare_sizes);
}
