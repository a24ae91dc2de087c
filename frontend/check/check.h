// The type checker.
#pragma once

#include "frontend/pp/pp.h"
#include "frontend/support/diagnostics.h"

#include <glib.h>

// Resolves names, fills in types and the call graph, and warns. `exports` are the routines that C
// calls, up to a NULL.
void pp_check(Arena *arena, PpProgram *program, Standard standard, const char *const *exports,
              Diagnostics *diagnostics);
// The name of a built-in routine, from 0, or NULL after the last.
const char *pp_builtin_name(int index);
