// Runs a PP program directly.
#pragma once

#include "frontend/pp/pp.h"
#include "runtime/interpreter.h"

// Is told which way each test goes; a call counts as its body's test holding. It gets the console's
// context, and returns false to make the program fail.
typedef bool (*PpWatcher)(void *context, const PpStmt *stmt, bool holds);

// `watcher` may be NULL. Returns the exit status. The program must call no external routine. Must
// run under `big_stack_run`.
int pp_interpret(const PpProgram *program, const PpcConsole *console, PpWatcher watcher);
