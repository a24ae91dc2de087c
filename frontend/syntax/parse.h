// From source text to an unchecked PP tree.
#pragma once

#include "frontend/syntax/token.h"

// After syntax errors the tree holds what could be saved, or is NULL.
PpProgram *pp_parse(Arena *arena, const Source *source, Standard standard,
                    Diagnostics *diagnostics);
// Returns a new array of Token, comments among them, in order.
GArray *pp_tokens(Arena *arena, const Source *source);
