// Turns a file's bytes into the one form of text that the rest of ppc sees.
#include "frontend/support/source.h"

#include <glib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool starts_with(const char *bytes, size_t length, const char *prefix) {
  return length >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

static bool looks_like_utf16(const char *bytes, size_t length) {
  if (starts_with(bytes, length, "\xFF\xFE") || starts_with(bytes, length, "\xFE\xFF"))
    return true;
  return length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
}

// Appends the character at `at` and returns the next. A byte that is not UTF-8 is Latin-1.
static const char *append_character(GString *text, const char *at, const char *end) {
  if (*at == '\r') {
    g_string_append_c(text, '\n');
    return at + 1 < end && at[1] == '\n' ? at + 2 : at + 1;
  }
  if ((unsigned char)*at < 0x80) {
    g_string_append_c(text, *at);
    return at + 1;
  }
  gunichar character = g_utf8_get_char_validated(at, end - at);
  bool is_utf8 = g_unichar_validate(character);
  g_string_append_unichar(text, is_utf8 ? character : (unsigned char)*at);
  return is_utf8 ? g_utf8_next_char(at) : at + 1;
}

static void find_lines(Arena *arena, Source *source) {
  g_autoptr(GArray) offsets = g_array_new(false, false, sizeof(int));
  for (int offset = 0; offset <= source->length; offset++)
    if (offset == 0 || source->text[offset - 1] == '\n')
      g_array_append_val(offsets, offset);
  source->line_count = (int)offsets->len;
  source->line_offsets = arena_copy(arena, offsets->data, offsets->len * sizeof(int));
}

Source *source_new(Arena *arena, const char *name, const char *bytes, size_t length) {
  const char *at = bytes + (starts_with(bytes, length, BYTE_ORDER_MARK) ? 3 : 0);
  g_autoptr(GString) text = g_string_sized_new(length);
  while (at < bytes + length)
    at = append_character(text, at, bytes + length);

  Source *source = ARENA_NEW(arena, Source, .name = name, .length = (int)text->len,
                             .text = arena_string(arena, text->str, text->len),
                             .is_utf16 = looks_like_utf16(bytes, length),
                             starts_with(bytes, length, BYTE_ORDER_MARK),
                             length && memmem(bytes, length, "\r\n", 2),
                             length && !g_utf8_validate_len(bytes, length, NULL));
  find_lines(arena, source);
  return source;
}

// A file that mixed UTF-8 with other bytes may have characters that Latin-1 lacks.
char *source_encode_like(const Source *source, const char *text) {
  GString *out = g_string_new(source->had_mark ? BYTE_ORDER_MARK : "");
  for (const char *at = text; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (character == '\n' && source->had_crlf)
      g_string_append_c(out, '\r');
    if (source->was_latin1 && character <= UCHAR_MAX)
      g_string_append_c(out, (char)character);
    else
      g_string_append_unichar(out, character);
  }
  return g_string_free(out, false);
}

const char *source_line(const Source *source, int line, int *length) {
  int begin = source->line_offsets[line - 1];
  int end = line < source->line_count ? source->line_offsets[line] - 1 : source->length;
  *length = end - begin;
  return source->text + begin;
}

// Control characters become spaces, so that nothing in the source can end a comment. Accents go,
// because SPIM hangs on a byte beyond ASCII, even in a comment.
char *source_quote(const Source *source, int line) {
  enum { LONGEST_QUOTE = 100 };
  int length;
  const char *at = source_line(source, line, &length);
  const char *end = at + length;
  g_autoptr(GString) quote = g_string_new("");
  at += strspn(at, " \t");
  for (int count = 0; at < end && count < LONGEST_QUOTE; count++, at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    g_string_append_unichar(quote, g_unichar_isgraph(character) ? character : ' ');
  }
  g_string_append(quote, at < end ? "..." : "");
  return g_strchomp(g_str_to_ascii(quote->str, "C"));
}

Position position_advance(Position position, const char *text, int length) {
  position.offset += length;
  for (int i = 0; i < length; i++) {
    bool continues_character = (text[i] & 0xC0) == 0x80;
    if (text[i] == '\n') {
      position.line++;
      position.column = 1;
    } else if (!continues_character) {
      position.column++;
    }
  }
  return position;
}

const char *source_problem(const Source *source) {
  if (source->is_utf16)
    return "the file is in UTF-16; save it as UTF-8";
  if (memchr(source->text, '\0', (size_t)source->length))
    return "the file is binary, not Pseudo-Pascal source text";
  if (!source->text[strspn(source->text, " \t\n")])
    return "the file is empty; the shortest program is 'program begin end.'";
  return NULL;
}
