// Runs a UPP program directly.
#pragma once

#include "irgen/upp/upp.h"
#include "runtime/interpreter.h"

// Returns the exit status. The program must call no external routine, and this must run under
// `big_stack_run`. It stops where compiled code would go wrong unchecked: at an access
// outside its array, or a division by zero.
// Unless `steps_left` is NULL, each call and iteration takes one from it, and the program fails
// once it is below 0.
int upp_interpret(const UppProgram *program, const PpcConsole *console, int64_t *steps_left);
