// Runs a PP program directly.
#pragma once

#include "frontend/pp/pp.h"
#include "runtime/interpreter.h"

// Returns the exit status. The program must call no external routine. Must run under
// `big_stack_run`.
int pp_interpret(const PpProgram *program, const PpcConsole *console);
