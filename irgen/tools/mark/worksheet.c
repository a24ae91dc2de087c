// Fills in Moodle's grading worksheet. Its headings are in the teacher's language, so the columns
// are found by what they hold: the identifier is first, the grade stands just before the maximum
// grade, and the feedback is last.
#include "irgen/tools/mark/submission.h"

#include "frontend/support/files.h"

struct Worksheet {
  Arena *arena;
  char separator;
  const char ***rows; // the headings first; each row ends with a NULL
  guint row_count;
  int grade_column, feedback_column; // the second is -1 if the assignment takes no feedback
};

// Leaves `*at` after the cell.
static const char *read_cell(Arena *arena, const char **at, char separator) {
  g_autoptr(GString) cell = g_string_new("");
  bool is_quoted = false;
  for (; **at && (is_quoted || (**at != separator && **at != '\n')); ++*at) {
    bool is_doubled = is_quoted && (*at)[0] == '"' && (*at)[1] == '"';
    *at += is_doubled;
    if (**at != '"' || is_doubled)
      g_string_append_c(cell, **at);
    else
      is_quoted = !is_quoted;
  }
  return arena_string(arena, cell->str, cell->len);
}

static void read_rows(Worksheet *sheet, const char *at) {
  g_autoptr(GPtrArray) rows = g_ptr_array_new();
  for (at += strspn(at, "\n"); *at; at += strspn(at, "\n")) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_ptr_array_add(cells, (char *)read_cell(sheet->arena, &at, sheet->separator));
    while (*at && *at == sheet->separator) {
      at++;
      g_ptr_array_add(cells, (char *)read_cell(sheet->arena, &at, sheet->separator));
    }
    g_ptr_array_add(cells, NULL);
    g_ptr_array_add(rows,
                    arena_copy(sheet->arena, (void *)cells->pdata, cells->len * sizeof(char *)));
  }
  sheet->row_count = rows->len;
  sheet->rows =
      (const char ***)arena_copy(sheet->arena, (void *)rows->pdata, rows->len * sizeof(char **));
}

static int width_of(const char **row) {
  return (int)g_strv_length((char **)row);
}

// Returns 0 unless the cell is a number.
static double number_in(const char *cell) {
  g_autofree char *text = g_strdelimit(g_strdup(cell), ",", '.');
  char *end;
  double value = g_ascii_strtod(text, &end);
  return *end ? 0 : value;
}

static bool is_maximum(const Worksheet *sheet, int column) {
  bool is = true;
  for (guint row = 1; row < sheet->row_count; row++)
    is &= width_of(sheet->rows[row]) <= column || !*sheet->rows[row][0] ||
          g_str_equal(sheet->rows[row][column], sheet->rows[1][column]);
  return is && number_in(sheet->rows[1][column]) > 0;
}

Worksheet *worksheet_read(Arena *arena, const char *path) {
  const Source *source = source_read(arena, path, SOURCE_MAX_BYTES);
  if (!source)
    return NULL;
  char separator = source->text[strcspn(source->text, ",;\t\n")];
  Worksheet *sheet = ARENA_NEW(arena, Worksheet, arena, .separator = separator);
  if (separator && separator != '\n' && !source->is_utf16)
    read_rows(sheet, source->text);
  int width = sheet->row_count > 1 ? MIN(width_of(sheet->rows[0]), width_of(sheet->rows[1])) : 0,
      maximum = width - 1;
  while (maximum > 1 && !is_maximum(sheet, maximum))
    maximum--;
  if (maximum <= 1) {
    complain("'%s' is not a grading worksheet of Moodle's, in UTF-8, for an assignment that is "
             "graded in points",
             path);
    return NULL;
  }
  sheet->grade_column = maximum - 1;
  sheet->feedback_column =
      width - 1 > maximum + 2 && !strchr(sheet->rows[0][width - 1], '(') ? width - 1 : -1;
  if (sheet->feedback_column < 0)
    caution("'%s' has no column for feedback; turn on \"Feedback comments\" in the assignment to "
            "get one",
            path);
  return sheet;
}

// Moodle shows feedback as HTML.
static const char *feedback_of(Arena *arena, const json_t *row) {
  g_autoptr(GString) text = g_string_new("");
  g_string_printf(text, "%s\n", json_string_at(row, "verdict"));
  report_feedback(row, "", text);
  g_autofree char *escaped = g_markup_escape_text(g_strchomp(text->str), -1);
  g_string_assign(text, escaped);
  g_string_replace(text, "\n", "<br>", 0);
  return arena_printf(arena, "<pre>%s</pre>", text->str);
}

// An answer to review gets no grade, so that none reaches the student by oversight.
static void fill_row(const Worksheet *sheet, const char **cells, const json_t *row, double points) {
  const char *maximum = cells[sheet->grade_column + 1];
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, "%.2f",
                  json_number_value(json_object_get(row, "score")) / points * number_in(maximum));
  if (!g_str_equal(json_string_at(row, "verdict"), GRADE_NAMES[GRADE_REVIEW]))
    cells[sheet->grade_column] = arena_printf(
        sheet->arena, "%s", g_strdelimit(digits, ".", strchr(maximum, ',') ? ',' : '.'));
  if (sheet->feedback_column >= 0 && sheet->feedback_column < width_of(cells))
    cells[sheet->feedback_column] = feedback_of(sheet->arena, row);
}

static bool is_marked(const Worksheet *sheet, const char **cells) {
  int feedback = sheet->feedback_column;
  return *cells[sheet->grade_column] ||
         (feedback >= 0 && feedback < width_of(cells) && *cells[feedback]);
}

static const char **row_for(const Worksheet *sheet, const char *identifier) {
  for (guint i = 1; identifier && i < sheet->row_count; i++) {
    const char **cells = sheet->rows[i];
    if (g_str_equal(cells[0] + strcspn(cells[0], G_CSET_DIGITS), identifier) &&
        width_of(cells) > sheet->grade_column + 1)
      return cells;
  }
  return NULL;
}

void worksheet_fill(const Worksheet *sheet, const GPtrArray *submissions, const json_t *rows,
                    double points, GString *out) {
  for (guint i = 0; i < submissions->len; i++) {
    const json_t *row = json_array_get(rows, i);
    const char **cells = row_for(sheet, ((const Submission *)submissions->pdata[i])->identifier);
    if (cells && is_marked(sheet, cells))
      caution("the worksheet has a grade or a comment for '%s' already, which is kept",
              json_string_at(row, "answer"));
    else if (cells)
      fill_row(sheet, cells, row, points);
    else
      caution("the worksheet has no row for '%s'", json_string_at(row, "answer"));
  }
  g_string_append(out, "\uFEFF");
  for (guint i = 0; i < sheet->row_count; i++)
    for (const char **cell = sheet->rows[i]; *cell; cell++) {
      csv_append_cell(out, *cell);
      g_string_append_c(out, cell[1] ? sheet->separator : '\n');
    }
}
