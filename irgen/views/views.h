// Views that explain what the compiler did. Each takes a compilation that has read its source, and
// leaves it as it is. Those that return false have complained already.
#pragma once

#include "irgen/fold/fold.h"
#include "irgen/pipeline/pipeline.h"

// Has Graphviz draw the call graph. `format` is "svg", "png" or "pdf".
bool view_call_graph_picture(const PpProgram *program, const char *format, GString *out);

void view_rewrites(const Compilation *original, FILE *stream);
// Returns a compilation that has been folded, and has kept its rewrites.
Compilation *view_fold(const Compilation *original);
// Appends "before => after".
void view_describe_rewrite(const Rewrite *rewrite, const UppProgram *program, GString *out);

bool view_folding(const Compilation *original, GString *out);

bool view_frames(const Compilation *original, GString *out);
// For a compilation that has made its assembly.
void view_frames_of(const Compilation *compilation, GString *out);

bool view_page(const Compilation *original, GString *out);
