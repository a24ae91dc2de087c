// The report for a terminal, and the marks for a gradebook. Names and output are the students', so
// each format keeps them from being anything but text.
#include "irgen/tools/mark/grader.h"

#include <inttypes.h>
#include <jansson.h>

enum { LONGEST_SHOWN = 160, SHOWN_BEFORE = 40, WIDEST_NAME = 40 };

static const char *const VERDICTS[] = {"passes", "wrong", "breaks the convention",
                                       "does not build"};

// Control characters and stray bytes become escapes, but for the line feeds of a message.
static void append_text(GString *out, const char *text, size_t size, const char *line_feed) {
  for (const char *at = text, *end = text + size; at < end;) {
    gunichar character = g_utf8_get_char_validated(at, end - at);
    bool is_shown = character < 0x110000 && g_unichar_isprint(character);
    if (is_shown)
      g_string_append_unichar(out, character);
    else if (*at == '\n')
      g_string_append(out, line_feed);
    else
      g_string_append_printf(out, *at == '\t' ? " " : "\\x%02X", (unsigned char)*at);
    at = is_shown ? g_utf8_next_char(at) : at + 1;
  }
}

static size_t first_difference(const Answer *answer) {
  const GString *expected = answer->failure->expected;
  size_t at = 0;
  while (at < expected->len && at < answer->came->len && expected->str[at] == answer->came->str[at])
    at++;
  return at;
}

// Of a long text, shows the part around `focus`.
static char *excerpt(const GString *text, size_t focus) {
  size_t start = focus < LONGEST_SHOWN - SHOWN_BEFORE ? 0 : focus - SHOWN_BEFORE;
  GString *out = g_string_new(start ? "..." : "");
  append_text(out, text->str + start, MIN(text->len - start, LONGEST_SHOWN), "\\n");
  return g_string_free(g_string_append(out, text->len - start > LONGEST_SHOWN ? "..." : ""), false);
}

static char *printable(const char *text, const char *line_feed) {
  GString *out = g_string_new("");
  append_text(out, text ? text : "", text ? strlen(text) : 0, line_feed);
  return g_string_free(out, false);
}

typedef enum {
  FIELD_NAME,
  FIELD_VERDICT,
  FIELD_REASON,
  FIELD_INPUT,
  FIELD_EXPECTED,
  FIELD_CAME,
  FIELD_COUNT
} Field;
static const char *const FIELD_NAMES[] = {"answer", "verdict",      "reason", "input", "expected",
                                          "came",   "instructions", "ppc_Og", "ppc_O2"};

static GStrv fields_of(const Answer *answer, const char *line_feed) {
  GStrv fields = g_new0(char *, FIELD_COUNT + 1);
  bool shows_output = answer->failure && answer->verdict == VERDICT_WRONG;
  fields[FIELD_NAME] = printable(answer->path, "\\n");
  fields[FIELD_VERDICT] = g_strdup(VERDICTS[answer->verdict]);
  fields[FIELD_REASON] = printable(answer->reason, line_feed);
  fields[FIELD_INPUT] = answer->failure ? excerpt(answer->failure->input, 0) : g_strdup("");
  fields[FIELD_EXPECTED] =
      shows_output ? excerpt(answer->failure->expected, first_difference(answer)) : g_strdup("");
  fields[FIELD_CAME] =
      shows_output ? excerpt(answer->came, first_difference(answer)) : g_strdup("");
  return fields;
}

static void print_answer(const Answer *answer, int width, GString *out) {
  g_auto(GStrv) fields = fields_of(answer, "\n    ");
  g_string_append_printf(out, "%s%*s  %s", fields[FIELD_NAME],
                         MAX(0, width - (int)g_utf8_strlen(fields[FIELD_NAME], -1)), "",
                         fields[FIELD_VERDICT]);
  if (answer->instructions >= 0)
    g_string_append_printf(out, ", in %" PRId64 " instructions", answer->instructions);
  g_string_append_printf(out, answer->reason ? "\n    %s\n" : "\n%s", fields[FIELD_REASON]);
  g_autofree char *file = printable(answer->failure ? answer->failure->name : NULL, "\\n");
  if (answer->failure)
    g_string_append_printf(out, "    input     \"%s\"%s%s\n", fields[FIELD_INPUT],
                           *file ? ", from " : "", file);
  if (answer->failure && answer->verdict == VERDICT_WRONG)
    g_string_append_printf(out, "    expected  \"%s\"\n    came      \"%s\"\n",
                           fields[FIELD_EXPECTED], fields[FIELD_CAME]);
}

void report_print(const Grader *grader, Results results, GString *out) {
  grader_describe_trials(grader, out);
  if (results.textbook >= 0 && results.optimised >= 0)
    g_string_append_printf(
        out, "On them, ppc's code takes %" PRId64 " instructions at -Og, and %" PRId64 " at -O2.\n",
        results.textbook, results.optimised);
  int width = 0, passes = 0;
  for (guint i = 0; i < results.answers->len; i++) {
    const Answer *answer = results.answers->pdata[i];
    width = MAX(width, (int)MIN(strlen(answer->path), WIDEST_NAME));
    passes += answer->verdict == VERDICT_PASSES;
  }
  g_string_append_c(out, '\n');
  for (guint i = 0; i < results.answers->len; i++)
    print_answer(results.answers->pdata[i], width, out);
  g_string_append_printf(out, "\n%d of %u pass%s.\n", passes, results.answers->len,
                         passes == 1 ? "es" : "");
}

// A spreadsheet takes what starts with one of these for a formula, unless an apostrophe comes
// first.
static void append_cell(GString *out, const char *text) {
  g_autoptr(GString) cell = g_string_new(text);
  g_string_replace(cell, "\"", "\"\"", 0);
  char first = text[strspn(text, " ")];
  g_string_append_printf(out, "\"%s%s\",", first && strchr("=+-@", first) ? "'" : "", cell->str);
}

static void append_row(GStrv fields, const int64_t *counts, GString *out) {
  for (Field field = 0; field < FIELD_COUNT; field++)
    append_cell(out, fields[field]);
  for (int i = 0; i < 3; i++) {
    if (counts[i] >= 0)
      g_string_append_printf(out, "%" PRId64, counts[i]);
    g_string_append(out, i < 2 ? "," : "\n");
  }
}

static json_t *row_as_json(GStrv fields, const int64_t *counts) {
  json_t *row = json_object();
  for (size_t i = 0; i < G_N_ELEMENTS(FIELD_NAMES); i++)
    json_object_set_new(row, FIELD_NAMES[i],
                        i < FIELD_COUNT               ? json_string(fields[i])
                        : counts[i - FIELD_COUNT] < 0 ? json_null()
                                                      : json_integer(counts[i - FIELD_COUNT]));
  return row;
}

void report_marks(Results results, MarksFormat format, GString *out) {
  json_t *rows = json_array();
  for (size_t i = 0; format == MARKS_CSV && i < G_N_ELEMENTS(FIELD_NAMES); i++)
    g_string_append_printf(out, "%s%s", FIELD_NAMES[i],
                           i + 1 < G_N_ELEMENTS(FIELD_NAMES) ? "," : "\n");
  for (guint i = 0; i < results.answers->len; i++) {
    const Answer *answer = results.answers->pdata[i];
    g_auto(GStrv) fields = fields_of(answer, format == MARKS_CSV ? " " : "\n");
    const int64_t counts[] = {answer->instructions, results.textbook, results.optimised};
    if (format == MARKS_CSV)
      append_row(fields, counts, out);
    else
      json_array_append_new(rows, row_as_json(fields, counts));
  }
  g_autofree char *text = format == MARKS_JSON ? json_dumps(rows, JSON_INDENT(2)) : NULL;
  if (text)
    g_string_append_printf(out, "%s\n", text);
  json_decref(rows);
}
