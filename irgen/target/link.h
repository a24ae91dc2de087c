// Makes executables, and runs products. Each function that fails has complained already.
#pragma once

#include "irgen/target/compilation.h"

// Links the program's object with the runtime and with `files`, which are .c, .s or .o.
GBytes *link_executable(const Settings *settings, GBytes *object, const GPtrArray *files);

// Replaces ppc by the executable. Returns only on failure.
bool run_executable(const Target *target, GBytes *executable);
