// The report for a terminal.
#include "irgen/tools/mark/submission.h"

#include <inttypes.h>

enum { WIDEST_NAME = 40 };

static void append_field(const json_t *row, const char *indent, const char *title, const char *key,
                         bool is_quoted, GString *out) {
  g_string_append_printf(out, is_quoted ? "%s%-10s\"%s\"\n" : "%s%-10s%s\n", indent, title,
                         json_string_at(row, key));
}

void report_feedback(const json_t *row, const char *indent, GString *out) {
  const char *reason = json_string_at(row, "reason"),
             *convention = json_string_at(row, "convention");
  g_auto(GStrv) lines = g_strsplit(reason, "\n", -1);
  for (char **line = lines; *line; line++)
    g_string_append_printf(out, "%s%s\n", indent, *line);
  bool has_output = *json_string_at(row, "expected") || *json_string_at(row, "came");
  if (*json_string_at(row, "input"))
    append_field(row, indent, "input", "input",
                 !g_str_has_suffix(json_string_at(row, "input"), ")"), out);
  if (has_output) {
    append_field(row, indent, "expected", "expected", true, out);
    append_field(row, indent, "came", "came", true, out);
  }
  if (*convention && !g_str_equal(convention, "kept") && !g_str_has_prefix(reason, convention))
    append_field(row, indent, "also", "convention", false, out);
  if (strchr(json_string_at(row, "routines"), ';'))
    append_field(row, indent, "routines", "routines", false, out);
}

static const char *name_of(const json_t *row) {
  return json_string_at(row, *json_string_at(row, "student") ? "student" : "answer");
}

static void print_row(const json_t *row, int width, double points, GString *out) {
  g_string_append_printf(out, "%s%*s  %s, %g of %g", name_of(row),
                         MAX(0, width - (int)g_utf8_strlen(name_of(row), -1)), "",
                         json_string_at(row, "verdict"),
                         json_number_value(json_object_get(row, "score")), points);
  int right = json_int_at(row, "inputs_right"), tried = json_int_at(row, "inputs_tried");
  if (right < tried)
    g_string_append_printf(out, ", right on %d of %d inputs", right, tried);
  else if (json_is_integer(json_object_get(row, "instructions")))
    g_string_append_printf(out, ", in %" JSON_INTEGER_FORMAT " instructions",
                           json_integer_value(json_object_get(row, "instructions")));
  report_feedback(row, "    ", g_string_append_c(out, '\n'));
}

void report_print(const Marker *marker, const json_t *rows, GString *out) {
  if (marker->whole.trials)
    subject_describe(&marker->whole, out);
  if (marker->textbook_count >= 0 && marker->optimised_count >= 0)
    g_string_append_printf(
        out, "On them, ppc's code takes %" PRId64 " instructions at -Og, and %" PRId64 " at -O2.\n",
        marker->textbook_count, marker->optimised_count);
  int width = 0, counts[GRADE_PASSES + 1] = {0};
  for (size_t i = 0; i < json_array_size(rows); i++) {
    width = MAX(width, (int)MIN(g_utf8_strlen(name_of(json_array_get(rows, i)), -1), WIDEST_NAME));
    for (Grade grade = 0; grade <= GRADE_PASSES; grade++)
      counts[grade] +=
          g_str_equal(json_string_at(json_array_get(rows, i), "verdict"), GRADE_NAMES[grade]);
  }
  g_string_append(out, out->len ? "\n" : "");
  for (size_t i = 0; i < json_array_size(rows); i++)
    print_row(json_array_get(rows, i), width,
              marker->exercise->result_points + marker->exercise->convention_points, out);
  g_string_append_printf(out, "\n%d of %zu pass%s", counts[GRADE_PASSES], json_array_size(rows),
                         counts[GRADE_PASSES] == 1 ? "es" : "");
  if (counts[GRADE_REVIEW])
    g_string_append_printf(out, ", and %d %s to review", counts[GRADE_REVIEW],
                           counts[GRADE_REVIEW] == 1 ? "is" : "are");
  g_string_append(out, ".\n");
}
