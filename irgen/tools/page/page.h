// One page that shows every stage side by side, and the program's run.
#pragma once

#include "irgen/tools/machine/program.h"

// Each returns false after a complaint.
// With no `input`, the page has no run. `files` has the paths of any hand-written assembly, and the
// page is then for the compilation's target only.
bool page_print(Compilation *original, const GPtrArray *files, GBytes *input, GString *out);
// For a program that is all hand-written.
bool page_print_assembly(const Program *program, GBytes *input, GString *out);
