// From source text to an unchecked PP tree.
#pragma once

#include "frontend/pp/pp.h"
#include "frontend/support/diagnostics.h"

#include <glib.h>

// After syntax errors the tree holds what could be saved, or is NULL.
PpProgram *pp_parse(Arena *arena, const Source *source, Standard standard,
                    Diagnostics *diagnostics);
