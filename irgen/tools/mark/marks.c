// Writes the marks. CSV is for a French spreadsheet, which expects semicolons and decimal commas,
// and takes a file for UTF-8 only if a byte order mark says so.
#include "irgen/tools/mark/submission.h"

void csv_append_cell(GString *out, const char *text) {
  g_autoptr(GString) cell = g_string_new(text);
  g_string_replace(cell, "\"", "\"\"", 0);
  g_string_append_printf(out, "\"%s\"", cell->str);
}

// A spreadsheet takes some texts for a formula, a number, a date or a truth value, even in quotes,
// unless an apostrophe comes first.
static void append_text(GString *out, const char *text) {
  bool is_value =
      g_regex_match_simple("^\\s*([-+=@]|[\\d\\s.,:/%$€()eE-]+$|(true|false|vrai|faux)\\s*$)", text,
                           G_REGEX_CASELESS, 0);
  g_autofree char *cell = g_strconcat(is_value ? "'" : "", text, NULL);
  csv_append_cell(out, g_strdelimit(cell, "\n", ' '));
}

static void append_value(GString *out, const json_t *value) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (json_is_string(value))
    append_text(out, json_string_value(value));
  else if (json_is_integer(value))
    g_string_append_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
  else if (json_is_real(value))
    g_string_append(
        out, g_strdelimit(g_ascii_formatd(digits, sizeof digits, "%g", json_real_value(value)), ".",
                          ','));
}

void marks_write(const json_t *rows, MarksFormat format, GString *out) {
  g_autofree char *text =
      format == MARKS_JSON ? json_dumps(rows, JSON_INDENT(2) | JSON_REAL_PRECISION(8)) : NULL;
  if (text)
    g_string_append_printf(out, "%s\n", text);
  if (format != MARKS_CSV)
    return;
  g_string_append(out, "\uFEFF");
  for (size_t line = 0; line <= json_array_size(rows); line++) {
    const char *key, *separator = "";
    json_t *value;
    json_object_foreach (json_array_get(rows, line ? line - 1 : 0), key, value) {
      g_string_append(out, separator);
      separator = ";";
      if (line == 0)
        g_string_append(out, key);
      else
        append_value(out, value);
    }
    g_string_append(out, "\r\n");
  }
}
