// Excerpts are measured in a terminal's cells.
#include "frontend/support/excerpt.h"

enum { TAB_WIDTH = 8, CONTEXT_BEFORE = 100, CONTEXT_IN_ALL = 160, NO_BREAK_SPACE = 0xA0 };

// Appends a character as the terminal should show it, and returns its width in cells.
static int show_character(GString *shown, gunichar character, int column) {
  if (character == '\t') {
    int width = TAB_WIDTH - column % TAB_WIDTH;
    g_string_append_printf(shown, "%*s", width, "");
    return width;
  }
  if (character == NO_BREAK_SPACE)
    character = ' ';
  g_string_append_unichar(shown, g_unichar_iscntrl(character) ? '?' : character);
  return g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
}

// Of a very long line, only the part around the range is shown.
void excerpt_append(GString *out, const Source *source, Range range) {
  int length;
  const char *at = source_line(source, range.begin.line, &length);
  const char *line_end = at + length;
  const char *begin = source->text + range.begin.offset;
  const char *end = source->text + range.end.offset;
  bool is_cut = range.begin.column > CONTEXT_BEFORE;
  if (is_cut)
    at = g_utf8_offset_to_pointer(begin, -CONTEXT_BEFORE / 2);

  g_autoptr(GString) shown = g_string_new(is_cut ? "..." : "");
  g_autoptr(GString) marks = g_string_new("");
  int column = (int)shown->len;
  int indent = column;
  for (; at < line_end && (at <= begin || column < CONTEXT_IN_ALL); at = g_utf8_next_char(at)) {
    int width = show_character(shown, g_utf8_get_char(at), column);
    column += width;
    if (at < begin)
      indent = column;
    for (; at >= begin && at < end && width > 0; width--)
      g_string_append_c(marks, '~');
  }
  g_string_overwrite(marks, 0, "^");
  g_string_append_printf(out, "%5d | %s%s\n      | %*s%s\n", range.begin.line, shown->str,
                         at < line_end ? "..." : "", indent, "", marks->str);
}
