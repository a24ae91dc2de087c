// Other programs. No shell is involved, so arguments stay text.
#pragma once

#include "frontend/support/files.h"

// A command is a GPtrArray of strings that it does not own.
GPtrArray *command_new(void);
// Adds arguments, up to a NULL.
void command_add(GPtrArray *command, ...) G_GNUC_NULL_TERMINATED;

// `role` says what the program is for, as in "the linker". These complain if they fail. What
// a tool writes on its standard error becomes a message.
// Runs a tool that reads no input, and waits for it to succeed. Its temporary files go in
// `scratch`.
bool command_run(GPtrArray *command, const char *role, const Scratch *scratch);
// Starts a program that cannot outlive ppc, and returns its output as a descriptor, or -1.
int command_start(GPtrArray *command, const char *role, int input, int errors, GPid *child);
// Runs a tool on `input`, and appends what it prints. Returns false if it could not be started.
bool command_read(GPtrArray *command, const char *role, int input, GString *output);
// Returns the status that waitpid gives.
int command_wait(GPid child);
// Replaces ppc by the program. Returns only on failure.
bool command_become(GPtrArray *command, const char *role);
