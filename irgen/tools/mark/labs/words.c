// The scanner is one regular expression.
#include "irgen/tools/mark/labs/words.h"

Words words_scan(Arena *arena, const Source *source, const char *operators) {
  g_autofree char *pattern =
      g_strconcat("(?://.*|/\\*(?s:.*?)\\*/"
                  ")|([\\w$\\x80-\\xFF]+|\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)*+'|",
                  operators, "|\\S)", NULL);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr(GString) text = g_string_new_len(source->text, source->length);
  for (char *space = text->str; (space = strstr(space, "\u00A0"));)
    memset(space, ' ', strlen("\u00A0"));
  g_autoptr(GMatchInfo) match = NULL;
  g_autoptr(GArray) list = g_array_new(false, false, sizeof(Word));
  Position at = {0, 1, 1};
  for (g_regex_match_full(regex, text->str, source->length, 0, 0, &match, NULL);
       g_match_info_matches(match); g_match_info_next(match, NULL)) {
    int start = -1, end = -1;
    if (!g_match_info_fetch_pos(match, 1, &start, &end) || start < 0)
      continue;
    Position begin = position_advance(at, source->text + at.offset, start - at.offset);
    at = position_advance(begin, source->text + start, end - start);
    g_array_append_val(
        list,
        ((Word){arena_string(arena, source->text + start, (size_t)(end - start)), {begin, at}}));
  }
  for (int i = 0; i < 8; i++) // so that a parser can look ahead
    g_array_append_val(list, ((Word){"", {at, at}}));
  Words words = {arena_copy(arena, list->data, list->len * sizeof(Word)),
                 diagnostics_new(source, WARNINGS_HIDDEN)};
  if (source->is_utf16)
    diagnostics_error(words.diagnostics, (Range){0}, "the file is in UTF-16; save it as UTF-8");
  return words;
}

bool words_have_failed(const Words *words) {
  return diagnostics_error_count(words->diagnostics) > 0;
}

const Word *words_take(Words *words) {
  return *words->next->text ? words->next++ : words->next;
}

bool word_is_among(const Word *word, const char *choices) {
  size_t length = strlen(word->text);
  for (const char *at = choices; length && (at = strstr(at, word->text)); at++)
    if (at > choices && at[-1] == ' ' && at[length] == ' ')
      return true;
  return false;
}

bool words_accept(Words *words, const char *text) {
  return g_str_equal(words->next->text, text) && words_take(words);
}

void words_expect(Words *words, const char *text) {
  if (!words_accept(words, text))
    words_fail(words, words->next, "'%s' should stand here", text);
}

void words_fail(Words *words, const Word *word, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!words_have_failed(words))
    diagnostics_error(words->diagnostics, word->range, "%s", text);
  while (*words->next->text)
    words->next++;
}
