// From source text to an unchecked PP tree.
#pragma once

#include "frontend/diagnostics.h"
#include "frontend/pp.h"

#include <glib.h>

// After syntax errors the tree holds what could be saved, or is NULL. The names near them are
// added to the set `doubtful_names`: their declarations may be among what was lost.
PpProgram *pp_parse(Arena *arena, const Source *source, Standard standard, Diagnostics *diagnostics,
                    GHashTable *doubtful_names);
