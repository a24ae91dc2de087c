// A judgement as a row of the marks. Names and output are the students', so nothing in them is left
// that a terminal would obey.
#include "irgen/tools/mark/judge.h"

#include <math.h>

enum { LONGEST_SHOWN = 160, SHOWN_BEFORE = 40, LONGEST_REASON = 2000 };

char *printable(const char *text, size_t size, const char *line_feed) {
  GString *out = g_string_new("");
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
  return g_string_free(out, false);
}

const char *excerpt_around(Arena *arena, const GString *text, size_t focus) {
  size_t start = focus < LONGEST_SHOWN - SHOWN_BEFORE ? 0 : MIN(focus, text->len) - SHOWN_BEFORE;
  g_autofree char *part =
      printable(text->str + start, MIN(text->len - start, LONGEST_SHOWN), "\\n");
  return arena_printf(arena, "%s%s%s", start ? "..." : "", part,
                      text->len - start > LONGEST_SHOWN ? "..." : "");
}

static json_t *text_field(const char *text, const char *line_feed) {
  g_autofree char *shown =
      printable(text ? text : "", text ? MIN(strlen(text), LONGEST_REASON) : 0, line_feed);
  return json_string(shown);
}

static json_t *count_field(int64_t count) {
  return count < 0 ? json_null() : json_integer(count);
}

// Where there is no convention to keep, the results count for all. It is easy to keep by doing
// nothing, so it counts only once the results have earned something.
static double score_of(const Judgement *judgement) {
  const Exercise *exercise = judgement->marker->exercise;
  double share = judgement->share_count ? judgement->share_sum / judgement->share_count : 0;
  double convention = judgement->has_convention ? share > 0 && !judgement->breach : share;
  double score = share * exercise->result_points + convention * exercise->convention_points;
  return judgement->unbuilt || judgement->is_starter ? 0 : floor(100 * score + 1e-6) / 100;
}

json_t *judgement_row(const Judgement *judgement, const char *answer, const char *student) {
  const Marker *marker = judgement->marker;
  Grade grade = judgement_grade(judgement);
  const char *breach = judgement->breach && judgement->doubt
                           ? arena_printf(judgement->arena, "%s\nTo review too: %s",
                                          judgement->breach, judgement->doubt)
                           : judgement->breach;
  const char *const reasons[] = {judgement->unbuilt, judgement->wrong, breach, judgement->doubt,
                                 NULL};
  bool shows_output = !judgement->shows_breach;
  const char *convention = judgement->breach                                  ? judgement->breach
                           : judgement->has_convention && !judgement->unbuilt ? "kept"
                                                                              : "";
  return json_pack("{s:o, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:f, s:i, s:i, s:o, s:o}",
                   "answer", text_field(answer, "\\n"), "verdict", GRADE_NAMES[grade], "reason",
                   text_field(reasons[grade], "\n"), "input", text_field(judgement->input, ""),
                   "expected", text_field(shows_output ? judgement->expected : NULL, ""), "came",
                   text_field(shows_output ? judgement->came : NULL, ""), "instructions",
                   count_field(judgement->instructions), "ppc_Og",
                   count_field(marker->textbook_count), "ppc_O2",
                   count_field(marker->optimised_count), "student", text_field(student, "\\n"),
                   "score", score_of(judgement), "inputs_right", judgement->right_count,
                   "inputs_tried", judgement->tried_count, "convention",
                   text_field(convention, "\n"), "routines", text_field(judgement->routines, ""));
}

json_t *row_of_failure(const Marker *marker, const char *answer, const char *student) {
  Judgement judgement = judgement_new((Marker *)marker, NULL);
  judgement_take_errors(&judgement);
  return judgement_row(&judgement, answer, student);
}

bool row_passes(const json_t *row) {
  return g_str_equal(json_string_at(row, "verdict"), GRADE_NAMES[GRADE_PASSES]);
}
