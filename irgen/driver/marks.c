// Checks answers, and writes their marks.
#include "irgen/driver/products.h"

#include "irgen/grade/grade.h"
#include "irgen/system/complain.h"

int make_marks(const Options *options, const Compilation *reference) {
  const char *path = options->output;
  MarksFormat format = !path ? MARKS_NONE : g_str_has_suffix(path, ".csv") ? MARKS_CSV : MARKS_JSON;
  if (format == MARKS_JSON && !g_str_has_suffix(path, ".json"))
    return !complain("marks are written to a .csv or a .json file, not to '%s'", path);
  g_autoptr(GString) marks = g_string_new("");
  GradeOutcome outcome =
      grade(reference, (GradeRequest){options->files, options->inputs, format}, marks);
  if (outcome != GRADE_NO_VERDICT && path &&
      !write_output(options, path, marks->str, marks->len, false))
    return 1;
  return outcome != GRADE_ALL_PASS;
}
