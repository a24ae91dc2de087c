// Work that a fresh copy of the process does. Each build by LLVM but the simplest needs one: LLVM's
// flags are global and cannot be unset, and its state cannot be shared by threads.
#pragma once

#include "frontend/support/messages.h"

typedef struct {
  GPid process; // negative if it could not start
  int file;     // in memory, for its answer
} Job;

// Appends its result, or returns false after a complaint.
typedef bool (*Work)(void *context, GString *result);
Job job_start(Work work, void *context);
// Waits for the job, appends its result, and takes over its messages.
bool job_finish(Job job, GString *result);
// Within a job, closes every descriptor but that of its answer, and perhaps the standard streams.
bool job_close_other_files(bool keeps_console);

// Returns a new value, or NULL after a complaint.
typedef json_t *(*Task)(void *context, int index);

typedef struct {
  Task task;
  void *context;
  int count;
  // Unless it is NULL, a task that fails does not stop the others. This makes its result, while the
  // process's messages are that task's.
  Task recover;
  void (*show_progress)(int done, int count); // or NULL
} Batch;

// Does tasks 0 to `count` - 1, each as a job, and as many at once as there are processors. No job
// holds the result of another. Returns the text of an array of their results, or NULL with the
// messages of the first that failed.
GString *jobs_run_as_text(Batch batch);
// The same, as a value.
json_t *jobs_run(Batch batch);
