// One page that shows every stage side by side, and the program's run.
#pragma once

#include "irgen/pipeline/pipeline.h"

// With no `input`, the page has no run. Returns false after a complaint.
bool page_print(Compilation *original, GBytes *input, GString *out);
