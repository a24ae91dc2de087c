// The front end's entry point: from source text to a checked PP tree.
#pragma once

#include "frontend/diagnostics.h"
#include "frontend/pp.h"

typedef struct {
  Standard standard;
  const char *const *exports; // routines that C calls, up to a NULL; or NULL for a whole program
} FrontendOptions;

// Returns NULL if it reported an error.
PpProgram *frontend_analyse(Arena *arena, const Source *source, FrontendOptions options,
                            Diagnostics *diagnostics);
