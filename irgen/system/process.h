// Other programs. No shell is involved, so arguments stay text.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A command is a GPtrArray of strings that it does not own.
GPtrArray *command_new(void);
// Adds arguments, up to a NULL.
void command_add(GPtrArray *command, ...) G_GNUC_NULL_TERMINATED;

// `role` says what the program is for, as in "the linker". These complain if they fail.
// Runs a tool that reads no input, and waits for it to succeed.
bool command_run(GPtrArray *command, const char *role);
// Starts a program on ppc's input, and returns its output as a descriptor, or -1. Its standard
// error is the descriptor `errors`.
int command_start(GPtrArray *command, const char *role, int errors, GPid *child);
// Replaces ppc by the program. Returns only on failure.
bool command_become(GPtrArray *command, const char *role);
