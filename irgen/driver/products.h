// What the command makes of a source that has been read. Each function returns ppc's exit status.
#pragma once

#include "irgen/driver/options.h"

// An executable, an object or assembly; with -run, runs it.
int make_product(const Options *options, Compilation *compilation);
int make_view(const Options *options, Compilation *compilation);

// Writes a file, unless it is one of the inputs.
bool write_output(const Options *options, const char *path, const void *bytes, size_t size,
                  bool is_executable);
