// How the views run a compilation as far as they need.
#pragma once

#include "irgen/tools/views/views.h"

// Runs the stages up to the end of `form`, but leaves out the passes after `stop`.
bool view_run(Compilation *compilation, const char *stop, Form form);
// The stage that a name such as `instcombine.2` is a run of, or NULL.
const Stage *view_stage(const char *stop);
// The same, and then returns the module's functions that are in focus.
GPtrArray *view_functions(Compilation *compilation, Focus focus, Form form);
