// What the parts of the page's data share. Each function that returns NULL has complained.
#pragma once

#include "irgen/page/page.h"

#include <jansson.h>

// A stray byte, as a program may write, becomes a replacement character.
json_t *page_text(const GString *text);

// build.c
// Whether the page has every level and every report.
bool page_is_detailed(const Compilation *original);
// The program for one target at one level.
json_t *page_build(const Compilation *original, Settings settings, GBytes *input);
// run.c
json_t *page_run(const Compilation *compilation, const Listing *listing, GBytes *input);

// jobs.c. Does `count` jobs, each in a process of its own, since LLVM's flags are global. Returns
// their JSON as the text of an array.
GString *page_run_jobs(int count, json_t *(*job)(int index, void *context), void *context);
