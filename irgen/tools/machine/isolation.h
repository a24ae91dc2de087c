// Confines a job that is about to read what cannot be trusted. It can then compute, and answer its
// parent, and nothing else: it can open no file, reach no network and start no program. A seccomp
// filter needs no namespace, so this works in a container, and as any user.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  int seconds;        // of processor time; only a safety net, since runs count their steps
  size_t memory;      // in bytes, beyond what the process has already
  size_t answer_size; // in bytes; 0 for no limit
  bool keeps_console; // the standard streams stay open
  bool starts_jobs;   // each has the same limits
} Limits;

// What one emulator sets aside at its start, and what the rest of a job may use.
#define MEMORY_FOR_EMULATOR ((size_t)1300 << 20)
#define MEMORY_FOR_WORK ((size_t)512 << 20)

// Must be called within a job. It also erases the environment. Complains and returns false if the
// process could not be confined, and the job must then stop. One that is confined already keeps its
// limits.
bool isolate(Limits limits);
