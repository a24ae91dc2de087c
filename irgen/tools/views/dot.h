// Writes a graph in Graphviz's language, DOT.
#pragma once

#include "frontend/support/arena.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
  GString *out;
  bool is_directed;
  const char *cluster; // the open one, whose name starts those of its nodes; or NULL
  int node_count, edge_count;
} Dot;

// Here and below, `attributes` is DOT as it stands, and may be empty.
Dot dot_start(GString *out, bool is_directed, const char *name, const char *attributes);
// The nodes that follow stand in a box with this title.
void dot_cluster(Dot *dot, const char *title);
void dot_node(Dot *dot, const char *name, const char *attributes);
void dot_edge(Dot *dot, const char *from, const char *to, const char *attributes);
void dot_finish(Dot *dot, const char *attributes);
// A user's text, made safe inside a label of the form <...>, and cut at `longest` characters.
const char *dot_html(Arena *arena, const char *text, int longest);
