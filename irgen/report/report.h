// Views that explain what the compiler did. Those that return false have complained already.
#pragma once

#include "irgen/target/compilation.h"
#include "irgen/upp/fold.h"

#include <stdio.h>

// Has Graphviz draw the call graph. `format` is "svg", "png" or "pdf".
bool report_call_graph_picture(const PpProgram *program, const char *format, GString *out);

void report_rewrites(const PpProgram *program, Settings settings, FILE *stream);
// Appends "before => after".
void report_describe_rewrite(const Rewrite *rewrite, UppMachine machine, GString *out);

void report_folding(const PpProgram *program, Settings settings, GString *out);

void report_frames(const PpProgram *program, Settings settings, GString *out);
// Generates the assembly of an optimised compilation that has full debug information, and draws
// its frames.
Assembly *report_frames_of(Compilation *compilation, GString *out);

bool report_page(const PpProgram *program, Settings settings, GString *out);
