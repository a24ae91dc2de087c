// Views that explain what the compiler did. Each takes a compilation that has read its source, may
// run it on, and appends its text. What returns false or NULL has complained.
#pragma once

#include "irgen/fold/fold.h"
#include "irgen/pipeline/pipeline.h"

typedef struct {
  const char *stop;    // the last pass to run, as -print-passes names it; NULL for all
  const char *routine; // as UPP names it; NULL for all
  bool is_picture;     // Graphviz must lay it out, so it cannot be as large
  int colour_count;    // for the textbook's colouring, in place of the graph; or 0
  bool has_tracer;     // in the flat machine
} Focus;

typedef bool View(Compilation *compilation, Focus focus, GString *out);
View view_pp, view_tree, view_calls, view_folded_upp, view_upp, view_folding, view_java, view_ir,
    view_passes, view_changes, view_cfg, view_machine_code, view_interference, view_frames;

// Has Graphviz draw a graph. `format` is "svg", "png" or "pdf". `out` is replaced, and may be
// `graph`.
bool view_picture(const GString *graph, const char *format, GString *out);

// The main block is `main`, unless a routine is. Returns NULL if there is none such.
const UppRoutine *view_find_routine(const Compilation *compilation, const char *name);

// Returns a new compilation that has been folded, and has kept its rewrites.
Compilation *view_fold(const Compilation *original);
// Adds a remark for each to the messages.
void view_rewrites(const Compilation *original);
// Appends "before => after".
void view_describe_rewrite(const Rewrite *rewrite, const UppProgram *program, GString *out);

// The data behind some of the views, for the page.
// Its `text`, and by source line, the `lines` that say what each folder left.
json_t *view_folding_data(Compilation *compilation);
// By symbol: its `routine`, and its `blocks`, as the latest stage left them in that form.
json_t *view_current_flow_data(Compilation *compilation, Form form);
// By symbol: its `routine`; its `rows`, each with a `text` and perhaps what is `live` after it; and
// the real register that each virtual one is `given`.
json_t *view_allocation_data(Compilation *compilation);
// For a compilation that has made its assembly.
Listing *view_frames_listing(const Compilation *compilation);

// For an observer of passes. Their runs are named `instcombine`, `instcombine.2`, and so on.
typedef struct {
  int runs[MOST_STAGES];
} PassCounter;
// Counts one more run of the stage.
const char *pass_name(PassCounter *counter, Arena *arena, const Stage *stage);
// Returns what ppc's passes have said since the last call, each with its `line` and `text`.
json_t *pass_take_remarks(const Compilation *compilation, const char *routine);
