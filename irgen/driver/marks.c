// Checks answers, and writes their marks.
#include "irgen/driver/products.h"

#include "irgen/grade/grade.h"
#include "irgen/system/complain.h"
#include "irgen/system/files.h"

int make_marks(const Options *options, const Compilation *reference) {
  const char *path = options->output;
  MarksFormat format = !path                              ? MARKS_NONE
                       : path_has_extension(path, ".csv") ? MARKS_CSV
                                                          : MARKS_JSON;
  if (format == MARKS_JSON && !path_has_extension(path, ".json"))
    return !complain("marks are written to a .csv or a .json file, not to '%s'", path);
  g_autoptr(GString) marks = g_string_new("");
  GradeOutcome outcome =
      grade(reference, (GradeRequest){options->files, options->inputs, format}, marks);
  if (outcome != GRADE_NO_VERDICT && path &&
      !write_output(options, path, marks->str, marks->len, false))
    return 1;
  return outcome != GRADE_ALL_PASS;
}
