// The call graph, whose edges the checker has recorded.
#pragma once

#include "frontend/pp/pp.h"

#include <glib.h>

// Fills in each routine's `component`, `is_recursive`, `is_endless` and `is_reachable`.
void call_graph_analyse(PpProgram *program);

// Appends the graph in Graphviz's DOT.
void call_graph_print(const PpProgram *program, GString *out);
