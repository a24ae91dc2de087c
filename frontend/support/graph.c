// Tarjan's algorithm for strongly connected components.
#include "frontend/support/graph.h"

Graph graph_new(int node_count) {
  gsize count = (gsize)node_count;
  Graph graph = {node_count, g_new(GArray *, count), g_new0(int, count), g_new0(bool, count),
                 g_new(int, count)};
  for (int node = 0; node < node_count; node++)
    graph.successors[node] = g_array_new(false, false, sizeof(int));
  return graph;
}

void graph_clear(Graph *graph) {
  for (int node = 0; node < graph->node_count; node++)
    g_array_unref(graph->successors[node]);
  g_free(graph->successors);
  g_free(graph->component);
  g_free(graph->is_on_cycle);
  g_free(graph->order);
}

void graph_add_edge(Graph *graph, int from, int to) {
  g_array_append_val(graph->successors[from], to);
}

typedef struct {
  Graph *graph;
  int *visit_order; // by node; 0 before the visit
  int *unfinished;  // a stack of the nodes that are visited, and in no component yet
  int visit_count, unfinished_count, finished_count, component_count;
} Search;

// Returns the earliest visit that `node` can reach among the unfinished nodes.
static int visit(Search *search, int node) {
  Graph *graph = search->graph;
  int own_visit = search->visit_order[node] = ++search->visit_count;
  int earliest = own_visit;
  search->unfinished[search->unfinished_count++] = node;
  for (guint i = 0; i < graph->successors[node]->len; i++) {
    int next = graph_successor(graph, node, i);
    int reached = search->visit_order[next] ? search->visit_order[next] : visit(search, next);
    if (!graph->component[next]) {
      earliest = MIN(earliest, reached);
      graph->is_on_cycle[node] = true;
    }
  }
  if (earliest == own_visit) {
    search->component_count++;
    while (!graph->component[node]) {
      int member = search->unfinished[--search->unfinished_count];
      graph->component[member] = search->component_count;
      graph->order[search->finished_count++] = member;
    }
  }
  return earliest;
}

void graph_find_components(Graph *graph) {
  g_autofree int *visit_order = g_new0(int, (gsize)graph->node_count);
  g_autofree int *unfinished = g_new0(int, (gsize)graph->node_count);
  Search search = {.graph = graph, visit_order, unfinished};
  for (int node = 0; node < graph->node_count; node++)
    if (!visit_order[node])
      visit(&search, node);
}
