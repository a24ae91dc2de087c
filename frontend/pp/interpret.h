// Runs a PP program directly.
#pragma once

#include "frontend/pp/pp.h"
#include "runtime/interpreter.h"

// Follows a run. Each function gets the console's context, and those that return false make the
// program fail.
typedef struct {
  // Is told which way each test goes. A call counts as its body's test holding.
  bool (*tests)(void *context, const PpStmt *stmt, bool holds);
  // Is given each sum, difference and product, before it wraps.
  void (*computes)(void *context, int64_t value);
  bool (*allocates)(void *context, int32_t length);
  void (*writes_integer)(void *context);
  // Does the work of an external routine that takes no array.
  bool (*calls_external)(void *context, const PpRoutine *routine, const int32_t *arguments,
                         int32_t *result);
} PpWatcher;

// Returns the exit status. With no `watcher`, the program must call no external routine. Must run
// under `big_stack_run`.
int pp_interpret(const PpProgram *program, const PpcConsole *console, const PpWatcher *watcher);
