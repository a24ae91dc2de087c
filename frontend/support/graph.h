// Directed graphs on the numbers from 0, such as call graphs, and their cycles.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  int node_count;
  GArray **successors; // of int, by node
  // Set by graph_find_components:
  int *component; // nodes that reach each other share it; it is lower for those that they reach
  bool *is_on_cycle;
  int *order; // the nodes, by rising component
} Graph;

Graph graph_new(int node_count);
void graph_clear(Graph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_clear)

void graph_add_edge(Graph *graph, int from, int to);
void graph_find_components(Graph *graph);
Graph graph_reversed(const Graph *graph);
// Sets each node's immediate dominator, from node 0. It is -1 for that one, and for those that it
// does not reach. `sources` is the graph reversed.
void graph_find_dominators(const Graph *graph, const Graph *sources, int *dominators);

static inline int graph_successor(const Graph *graph, int node, guint rank) {
  return g_array_index(graph->successors[node], int, rank);
}
