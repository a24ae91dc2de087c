// Cuts an output into numbers and words.
#include "irgen/tools/mark/wording/comparison.h"

bool is_letter(char byte) {
  return g_ascii_isalpha(byte) || (byte & 0x80);
}

static const char *take_number(const Transcript *transcript, const char *at, guint *next,
                               Number *number) {
  const GArray *written = transcript->numbers;
  const char *text = transcript->text->str, *end = at + (*at == '-');
  const WrittenNumber *marks = (const WrittenNumber *)written->data;
  number->is_written = *next < written->len && text + marks[*next].offset <= end;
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
  return mark == (size_t)(at - text) || at == text || (!g_ascii_isalnum(at[-1]) && at[-1] != '-');
}

Output output_cut(const Comparison *comparison, const Transcript *transcript) {
  Output output = {g_array_sized_new(false, false, sizeof(Number), 1),
                   g_ptr_array_new_with_free_func(g_free), NULL};
  Number number = {0};
  guint next = 0;
  for (const char *at = transcript->text->str, *end = at + transcript->text->len; at < end;) {
    if (starts_number(transcript, at, next)) {
      at = take_number(transcript, at, &next, &number);
      number.words_before = output.words->len;
      number.ends_line = !g_ascii_isdigit(at[strcspn(at, "\n" G_CSET_DIGITS)]);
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

guint output_count_word(const Output *output, const char *word) {
  guint count = 0;
  for (guint rank = 0; rank < output->words->len; rank++)
    count += g_str_equal(word_at(output, rank, false), word);
  return count;
}
