// What the parts of the page's data share. Each function that returns NULL has complained.
#pragma once

#include "irgen/tools/page/page.h"

#include <jansson.h>

// build.c
// Whether the page has every level and every report.
bool page_is_detailed(const Compilation *original);
// The program for one target at one level.
json_t *page_build(const Compilation *original, Settings settings, const GPtrArray *files,
                   PageOrder order);
// run.c. `machine` may be NULL.
json_t *page_run(const Program *program, Machine *machine, PageOrder order);
// Counts the rows of a run from `first`. A step on an earlier row is marked as hidden.
void page_hide_rows(json_t *run, int first);

// data.c
json_t *page_describe_program(const Compilation *original);
json_t *page_describe_calls(Compilation *original);
bool page_draw_calls(json_t *graph);

// checks.c. A line stands once for each of its checks.
json_t *page_checked_lines(const Compilation *compilation, Form form);

// A pass changes little, so what the passes leave is kept once, and they refer to it by number.
typedef struct {
  json_t *rows, *graphs, *shapes;
  GHashTable *numbers; // of all those, by their text
  size_t block_count;  // in the shapes
} Pools;

// flow.c
int pool_row(const Pools *pools, const char *text);
// The number of each routine's graph, as the latest pass left it.
json_t *page_flow(Pools *pools, Compilation *compilation, Form form);
// Has Graphviz turn the build's shapes into its layouts.
bool page_lay_out(json_t *build);
