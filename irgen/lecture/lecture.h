// Views of how LLVM gets there: its passes, control flow, selected instructions and registers. Each
// takes a compilation that has read its source, and runs it on. Those that return false have
// complained already.
#pragma once

#include "irgen/views/views.h"

typedef struct {
  const char *stop;    // the last pass to run, as -print-passes names it; NULL for all
  const char *routine; // NULL for all
  bool is_picture;     // Graphviz must lay it out, so it cannot be as large
} Focus;

// passes.c
bool lecture_passes(Compilation *compilation, GString *out);
// Runs the stages up to the end of `form`, but leaves out the passes after `stop`.
bool lecture_run(Compilation *compilation, const char *stop, Form form);
// The stage that a name such as `instcombine.2` is a run of, or NULL.
const Stage *lecture_stage(const char *stop);

bool lecture_changes(Compilation *compilation, Focus focus, GString *out);
bool lecture_cfg(Compilation *compilation, Focus focus, GString *out);
bool lecture_machine_code(Compilation *compilation, Focus focus, GString *out);
bool lecture_interference(Compilation *compilation, Focus focus, GString *out);

// tree.c. Takes the JSON of -emit-ast, and keeps one routine of it or makes it DOT.
bool lecture_tree(Focus focus, GString *text);
