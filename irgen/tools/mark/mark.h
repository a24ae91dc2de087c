// Marks students' answers against the Pseudo-Pascal that they translate. docs/checking.md says what
// makes an answer right.
#pragma once

#include "irgen/pipeline/pipeline.h"
#include "irgen/tools/page/page.h"

typedef enum { MARKS_NONE, MARKS_CSV, MARKS_JSON } MarksFormat;

typedef struct {
  const char *reference;  // a source, an exercise, or the folder of a term project's programs
  const GPtrArray *paths; // each of an answer, or of a folder or a zip of submissions
  Settings settings;
  bool names_target;         // otherwise an exercise may name it
  const char *inputs_folder; // NULL to generate inputs
  const char *worksheet;     // Moodle's, or NULL
  const char *output;        // where the marks will go, or NULL
  MarksFormat format;
  void (*show_progress)(int done, int total);
} MarkRequest;

typedef enum { MARK_ALL_PASS, MARK_SOME_FAIL, MARK_NO_VERDICT } MarkOutcome;

// Appends the report for a terminal, and the marks. With MARK_NO_VERDICT, it has complained.
MarkOutcome mark(const MarkRequest *request, GString *report, GString *marks);

// single.c, for a server. Each must be called in a job, takes the path of an exercise, and returns
// NULL after a complaint. `settings` are the defaults.

// What a student may see: its `title`, `statement`, `target`, an `input`, and its `starter`, with
// that file's `extension`.
json_t *mark_describe(const char *path, Settings settings);
// A row of the marks. It has the full `points` too. Its `replay` has the `input` that failed, or
// the `page` of that run, or both.
json_t *mark_text(const char *path, Settings settings, const char *name, GBytes *text);
// The page's data for an answer in assembly, which runs as it does when it is marked.
json_t *mark_try(const char *path, Settings settings, const char *name, GBytes *text,
                 PageOrder order);
// Whether answers can be marked. It warns if the model answer does not pass.
bool mark_model(const char *path, Settings settings);
