// Views that explain what the compiler did. Each takes a compilation that has read its source, and
// leaves it as it is. Those that return false have complained already.
#pragma once

#include "irgen/fold/fold.h"
#include "irgen/pipeline/pipeline.h"

// Has Graphviz draw a graph. `format` is "svg", "png" or "pdf". `out` is replaced, and may be
// `graph`.
bool view_picture(const GString *graph, const char *format, GString *out);

// routine.c. The main block is `main`, unless a routine is. Returns NULL if there is none such.
const UppRoutine *view_find_routine(const Compilation *compilation, const char *name);
// The symbols of the module's functions, or just that of `routine`. Returns NULL after a complaint.
GPtrArray *view_symbols(const Compilation *compilation, const char *routine);
// Cuts the text of PP, UPP, IR or frames down to one routine, and the call graph to its own calls.
void view_keep_routine(const Compilation *compilation, const char *name, GString *text);
void view_keep_calls(const Compilation *compilation, const char *name, GString *graph);

void view_rewrites(const Compilation *original, FILE *stream);
// Returns a compilation that has been folded, and has kept its rewrites.
Compilation *view_fold(const Compilation *original);
// Appends "before => after".
void view_describe_rewrite(const Rewrite *rewrite, const UppProgram *program, GString *out);

// `routine` is NULL for all.
bool view_folding(const Compilation *original, const char *routine, GString *out);

bool view_frames(const Compilation *original, GString *out);
// For a compilation that has made its assembly.
void view_frames_of(const Compilation *compilation, GString *out);
