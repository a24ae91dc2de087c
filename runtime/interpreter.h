// How an interpreter runs a program on the runtime. All its input, output and errors go through one
// console, and an error ends the run but not the process, so a caller can run a program many times.
#pragma once

#include "runtime/runtime.h"

typedef struct {
  // Returns at least one byte, unless the input has ended.
  size_t (*read)(void *context, char *bytes, size_t capacity);
  void (*write)(void *context, const char *bytes, size_t count);
  // Gets the text of a run-time error, in pieces.
  void (*report)(void *context, const char *bytes, size_t count);
  void *context;
} PpcConsole;

// Calls `program`, which keeps its arrays on the C stack, and returns its exit status. After an
// error, `program` itself does not return. A NULL console is the process's standard streams.
int ppc_interpreter_run(const PpcConsole *chosen, void (*program)(void *), void *argument);
