// How the views run a compilation as far as they need.
#pragma once

#include "irgen/tools/views/views.h"

// Runs the stages up to the end of `form`, but leaves out the passes after `stop`.
bool view_run(Compilation *compilation, const char *stop, Form form);
// The stage that a name such as `instcombine.2` is a run of, or NULL.
const Stage *view_stage(const char *stop);
// The module's functions that are in focus. Returns NULL after a complaint.
GPtrArray *view_own_functions(const Compilation *compilation, Focus focus);
// The same, after view_run.
GPtrArray *view_functions(Compilation *compilation, Focus focus, Form form);

// cfg.c. A block and an edge of a control-flow graph, as data. The block keeps its arguments;
// `dominator` may be NULL.
json_t *flow_block(const Graph *graph, int block, json_t *name, json_t *dominator, json_t *rows,
                   json_t *edges);
json_t *flow_edge(const Graph *graph, int from, int to, const char *label);
// upp_flow.c. As view_current_flow_data.
json_t *view_upp_flow_data(Compilation *compilation, Focus focus);

// inner_passes.c
typedef struct {
  int number;
  const char *description; // the pass, and what it ran on
  const char *text;        // the IR that it left, or NULL if it changed nothing
} InnerPass;
// Returns the passes that -O3's pipeline will run, each an InnerPass, and leaves the module as it
// is.
GArray *view_inner_passes(Compilation *compilation, bool wants_changes);
