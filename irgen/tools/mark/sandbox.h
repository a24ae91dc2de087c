// Runs what cannot be trusted, under bubblewrap. It sees the system's programs and libraries, the
// files that it is given, and nothing else: no other file, no network and no other process.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  const char *path;
  const GString *contents;
} GivenFile;

typedef struct {
  const char *const *command; // up to a NULL
  GivenFile files[2];
  const char *input;
  size_t input_size, most_output;
  int seconds;      // of processor time
  bool is_native;   // it is the answer's own code, so it may start no other process
  const char *mars; // where MARS is, if the command is Java running it
} SandboxJob;

// Where ppc itself and MARS are, inside.
#define SANDBOX_PPC "/ppc"
#define SANDBOX_MARS "/mars"

typedef struct {
  GString *output, *errors;
  int status; // as a shell gives it: 128 plus the number of a fatal signal
} SandboxResult;

SandboxResult sandbox_run(const SandboxJob *job);
void sandbox_result_clear(SandboxResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SandboxResult, sandbox_result_clear)
