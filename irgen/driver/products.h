// What the command makes of a checked program. Each function returns ppc's exit status.
#pragma once

#include "irgen/driver/options.h"

// An executable, an object or assembly; with -run, runs it.
int make_product(const Options *options, const PpProgram *program);
int make_view(const Options *options, const PpProgram *program);

// Writes a file, unless it is one of the inputs.
bool write_output(const Options *options, const char *path, const void *bytes, size_t size,
                  bool is_executable);

// Completes the options' settings with how the program will be linked.
Settings settings_for(const Options *options, const PpProgram *program);
