// Work that a copy of ppc's process does on the side. LLVM's state cannot be shared by threads.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  GPid process; // negative if it could not start
  int result;
} Job;

// `work` appends its result, or returns false after a complaint.
Job job_start(bool (*work)(void *context, GString *result), void *context);
// Waits for the job, and appends its result. If a signal ended the job, it ends ppc too.
bool job_finish(Job job, GString *result);
