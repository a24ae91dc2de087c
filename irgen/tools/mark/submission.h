// What the students handed in: files, the entries of a folder, or those of a zip.
#pragma once

#include "irgen/tools/mark/judge.h"
#include "irgen/tools/mark/mark.h"

typedef struct {
  const char *name;       // the path of its file or folder, which may lead into a zip
  const char *student;    // NULL for a file that is named on its own
  const char *identifier; // Moodle's number, or NULL
  const char *zip;        // the path of the zip that holds its files, or NULL
  GPtrArray *files;       // their paths, or their names in the zip
  GBytes *text;           // of its one file, if that was sent and not saved; otherwise NULL
} Submission;

// submissions.c. Returns NULL after a complaint.
GPtrArray *submissions_find(Arena *arena, const MarkRequest *request, const Exercise *exercise);
// Returns NULL after a complaint.
GBytes *submission_read(const Submission *submission, const char *file);

// hand_in.c. It must be called in a job, which it confines. Returns the submission's row, or NULL
// after a complaint. `all` has every submission.
json_t *submission_judge(Marker *marker, const Submission *submission, const GPtrArray *all,
                         bool is_project);
// Confines the job as that does.
bool submission_confine(void);

// report.c
void report_print(const Marker *marker, const json_t *rows, GString *out);
// All that a student is told of a row.
void report_feedback(const json_t *row, const char *indent, GString *out);

// marks.c
void marks_write(const json_t *rows, MarksFormat format, GString *out);
// Always in quotes.
void csv_append_cell(GString *out, const char *text);

// worksheet.c
typedef struct Worksheet Worksheet;
// Returns NULL after a complaint.
Worksheet *worksheet_read(Arena *arena, const char *path);
// `rows` has one for each submission.
void worksheet_fill(const Worksheet *sheet, const GPtrArray *submissions, const json_t *rows,
                    double points, GString *out);

// project.c. Returns the rows, or NULL after a complaint.
json_t *project_check(Arena *arena, const MarkRequest *request, GString *report);
