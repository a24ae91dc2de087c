// Directed graphs on the numbers from 0, and the analyses that call graphs and control-flow graphs
// need.
#pragma once

#include "frontend/support/arena.h"

#include <stdbool.h>

typedef struct GraphLoop {
  int head;  // it dominates the loop's other nodes
  int depth; // 1 for a loop that is in no other
  bool holds_loop;
  struct GraphLoop *outer;
} GraphLoop;

typedef struct {
  int *nodes;
  int count, capacity;
} NodeList;

typedef struct {
  Arena *arena;
  int node_count;
  // Each array is indexed by node.
  NodeList *successors, *predecessors;
  // Set by graph_find_components:
  int *component; // nodes that reach each other share it; it is lower for those that they reach
  bool *is_on_cycle;
  int *order; // the nodes, by rising component
  // Set by graph_mark_reachable:
  bool *is_reachable;
  // Set by graph_find_loops:
  int *dominator;   // the immediate one; -1 for node 0, and for the nodes that it does not reach
  GraphLoop **loop; // the innermost, or NULL
} Graph;

Graph *graph_new(Arena *arena, int node_count);
void graph_add_edge(Graph *graph, int from, int to);

void graph_find_components(Graph *graph);
void graph_mark_reachable(Graph *graph, int root);
// Finds the dominators from node 0, and the natural loops.
void graph_find_loops(Graph *graph);
bool graph_loop_holds(const GraphLoop *loop, const GraphLoop *inner);

// Declares `name`, and runs the next statement with each node of the list in it.
#define FOR_EACH_NODE(name, list)                                                                  \
  for (int name##_rank = 0, name;                                                                  \
       name##_rank < (list).count && ((name) = (list).nodes[name##_rank], true); name##_rank++)
