// Checks answers, and writes their marks.
#include "irgen/driver/products.h"

#include "frontend/support/files.h"
#include "frontend/support/messages.h"
#include "irgen/tools/mark/mark.h"

#include <unistd.h>

static void show_progress(int done, int total) {
  if (isatty(STDERR_FILENO))
    fprintf(stderr, done < total ? "\rChecked %d of %d" : "\r\033[K", done, total);
}

int make_marks(const Options *options) {
  const char *path = options->output;
  MarksFormat format = !path                              ? MARKS_NONE
                       : path_has_extension(path, ".csv") ? MARKS_CSV
                                                          : MARKS_JSON;
  if (format == MARKS_JSON && !path_has_extension(path, ".json"))
    return !complain("marks are written to a .csv or a .json file, not to '%s'", path);
  if (options->worksheet && format != MARKS_CSV)
    return !complain("-worksheet needs -o, with the name of a .csv file for the filled one");
  if (options->worksheet && g_file_test(options->source, G_FILE_TEST_IS_DIR))
    return !complain("-worksheet is for one exercise, not for a folder of programs");
  MarkRequest request = {options->source,
                         options->files,
                         options->settings,
                         options->names_target,
                         options->inputs,
                         options->worksheet,
                         path,
                         format,
                         show_progress};
  if (!options->names_target)
    request.settings.target = target_find("x86-64"); // on any host, as for an exercise
  g_autoptr(GString) report = g_string_new(""), marks = g_string_new("");
  MarkOutcome outcome = mark(&request, report, marks);
  return outcome == MARK_NO_VERDICT ||
         (path && !write_output(options, path, marks->str, marks->len, false)) ||
         !file_write("-", report->str, report->len, false) || outcome != MARK_ALL_PASS;
}
