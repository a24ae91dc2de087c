// The type checker.
#pragma once

#include "frontend/diagnostics.h"
#include "frontend/pp.h"

#include <glib.h>

// Resolves names and fills in types. Nothing is reported about the `doubtful_names`.
void pp_check(Arena *arena, PpProgram *program, Standard standard, Diagnostics *diagnostics,
              GHashTable *doubtful_names);

void pp_report_nesting(Diagnostics *diagnostics, Range range);
