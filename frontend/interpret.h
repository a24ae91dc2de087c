// Runs a PP program directly.
#pragma once

#include "frontend/pp.h"

// The program must call no external routine. A run-time error ends the process, as it ends a
// compiled program. Must run under `big_stack_run`.
void pp_interpret(const PpProgram *program);
