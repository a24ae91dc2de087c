// Checks answers, and writes their marks.
#include "irgen/driver/products.h"

#include "frontend/support/files.h"
#include "frontend/support/messages.h"
#include "irgen/tools/mark/grade.h"

#include <unistd.h>

static void show_progress(int done, int total) {
  if (isatty(STDERR_FILENO))
    fprintf(stderr, done < total ? "\rChecked %d of %d" : "\r\033[K", done, total);
}

int make_marks(const Options *options, const Compilation *reference) {
  const char *path = options->output;
  MarksFormat format = !path                              ? MARKS_NONE
                       : path_has_extension(path, ".csv") ? MARKS_CSV
                                                          : MARKS_JSON;
  if (format == MARKS_JSON && !path_has_extension(path, ".json"))
    return !complain("marks are written to a .csv or a .json file, not to '%s'", path);
  g_autoptr(GString) marks = g_string_new("");
  GradeOutcome outcome = grade(
      reference, (GradeRequest){options->files, options->inputs, format, show_progress}, marks);
  if (outcome != GRADE_NO_VERDICT && path &&
      !write_output(options, path, marks->str, marks->len, false))
    return 1;
  return outcome != GRADE_ALL_PASS;
}
