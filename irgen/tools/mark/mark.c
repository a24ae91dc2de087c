// Marks a class: reads the exercise, finds the inputs, and gives each submission to a job.
#include "irgen/tools/mark/submission.h"

#include "frontend/support/files.h"
#include "frontend/support/job.h"
#include "irgen/tools/machine/isolation.h"

typedef struct {
  Marker *marker;
  const GPtrArray *submissions;
} Class;

static json_t *judge_submission(void *context, int index) {
  const Class *class = context;
  return submission_judge(class->marker, class->submissions->pdata[index], class->submissions,
                          false);
}

static json_t *recover(void *context, int index) {
  const Class *class = context;
  const Submission *submission = class->submissions->pdata[index];
  return row_of_failure(class->marker, submission->name, submission->student);
}

static bool try_isolation(void *context, GString *result) {
  (void)context, (void)result;
  return isolate((Limits){1, .memory = MEMORY_FOR_WORK});
}

// Returns NULL after a complaint.
static GPtrArray *input_files(Arena *arena, const char *folder) {
  g_autoptr(GPtrArray) files = folder_entries(arena, folder, ".in");
  return files && (files->len ||
                   complain("there is no verdict: '%s' has no file named *.in", folder))
             ? g_steal_pointer(&files)
             : NULL;
}

// Where every answer is of one kind, nothing is prepared for the others.
static AnswerKind common_kind(const GPtrArray *submissions) {
  AnswerKind common = ANSWER_UNKNOWN;
  for (guint i = 0; i < submissions->len; i++) {
    const GPtrArray *files = ((const Submission *)submissions->pdata[i])->files;
    for (guint j = 0; j < files->len; j++) {
      AnswerKind kind = answer_kind_of(files->pdata[j]);
      if (kind != ANSWER_UNKNOWN && common != ANSWER_UNKNOWN && kind != common)
        return ANSWER_UNKNOWN;
      common = MIN(common, kind);
    }
  }
  return common;
}

static json_t *mark_class(Arena *arena, const MarkRequest *request, GString *report,
                          GString *marks) {
  Exercise *exercise = exercise_read(arena, request->reference,
                                     request->names_target ? request->settings.target : NULL);
  const Worksheet *sheet =
      exercise && request->worksheet ? worksheet_read(arena, request->worksheet) : NULL;
  if (!exercise || (request->worksheet && !sheet))
    return NULL;
  if (request->output && exercise_has_file(exercise, request->output)) {
    complain("writing '%s' would overwrite a file of the exercise", request->output);
    return NULL;
  }
  g_autoptr(GPtrArray) submissions = submissions_find(arena, request, exercise);
  g_autoptr(GPtrArray) files =
      request->inputs_folder ? input_files(arena, request->inputs_folder) : NULL;
  g_autoptr(Marker) marker = submissions && (files || !request->inputs_folder)
                                 ? marker_new(arena, exercise, request->settings)
                                 : NULL;
  if (marker && exercise->kind == ANSWER_UNKNOWN)
    exercise->kind = common_kind(submissions);
  if (!marker || !marker_prepare(marker, files, false))
    return NULL;
  json_auto_t *warnings = messages_take(); // or they would be taken for a submission's errors
  json_t *rows = jobs_run((Batch){judge_submission, &(Class){marker, submissions},
                                  (int)submissions->len, recover, request->show_progress});
  messages_add_all(warnings);
  if (rows)
    report_print(marker, rows, report);
  if (rows && sheet)
    worksheet_fill(sheet, submissions, rows, exercise->result_points + exercise->convention_points,
                   marks);
  return rows;
}

MarkOutcome mark(const MarkRequest *request, GString *report, GString *marks) {
  if (!job_finish(job_start(try_isolation, NULL), report))
    return MARK_NO_VERDICT;
  Arena *arena = arena_new();
  json_auto_t *rows = g_file_test(request->reference, G_FILE_TEST_IS_DIR)
                          ? project_check(arena, request, report)
                          : mark_class(arena, request, report, marks);
  arena_free(arena);
  if (rows && !request->worksheet)
    marks_write(rows, request->format, marks);
  bool all_pass = true;
  for (size_t i = 0; i < json_array_size(rows); i++)
    all_pass &= row_passes(json_array_get(rows, i));
  return !rows ? MARK_NO_VERDICT : all_pass ? MARK_ALL_PASS : MARK_SOME_FAIL;
}
