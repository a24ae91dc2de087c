// Work that a fresh copy of the process does. Each build by LLVM but the simplest needs one: LLVM's
// flags are global and cannot be unset, and its state cannot be shared by threads.
#pragma once

#include "frontend/support/messages.h"

typedef struct {
  GPid process; // negative if it could not start
  int pipe;
} Job;

// Appends its result, or returns false after a complaint.
typedef bool (*Work)(void *context, GString *result);
Job job_start(Work work, void *context);
// Waits for the job, appends its result, and takes over its messages.
bool job_finish(Job job, GString *result);

// Returns a new value, or NULL after a complaint.
typedef json_t *(*Task)(void *context, int index);
// Does tasks 0 to `count` - 1, each as a job, and as many at once as there are processors. Returns
// the text of an array of their results, or NULL with the messages of the first that failed.
GString *jobs_run_as_text(Task task, void *context, int count);
// The same, as a value.
json_t *jobs_run(Task task, void *context, int count);
