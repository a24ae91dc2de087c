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

Graph graph_reversed(const Graph *graph) {
  Graph reversed = graph_new(graph->node_count);
  for (int node = 0; node < graph->node_count; node++)
    for (guint i = 0; i < graph->successors[node]->len; i++)
      graph_add_edge(&reversed, graph_successor(graph, node, i), node);
  return reversed;
}

// Ranks count from 1, so that 0 means "not reached".
static void rank_in_postorder(const Graph *graph, int node, int *ranks, GArray *order) {
  ranks[node] = -1;
  for (guint i = 0; i < graph->successors[node]->len; i++)
    if (ranks[graph_successor(graph, node, i)] == 0)
      rank_in_postorder(graph, graph_successor(graph, node, i), ranks, order);
  ranks[node] = (int)g_array_append_val(order, node)->len;
}

static int common_dominator(const int *dominators, const int *ranks, int a, int b) {
  while (a != b) {
    int *lower = ranks[a] < ranks[b] ? &a : &b;
    *lower = dominators[*lower];
  }
  return a;
}

// By the iteration of Cooper, Harvey and Kennedy.
void graph_find_dominators(const Graph *graph, const Graph *sources, int *dominators) {
  g_autofree int *ranks = g_new0(int, (gsize)graph->node_count);
  g_autoptr(GArray) order = g_array_new(false, false, sizeof(int));
  rank_in_postorder(graph, 0, ranks, order);
  for (int node = 0; node < graph->node_count; node++)
    dominators[node] = -1;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (guint i = order->len - 1; i-- > 0;) {
      int node = g_array_index(order, int, i), dominator = -1;
      for (guint j = 0; j < sources->successors[node]->len; j++) {
        int source = graph_successor(sources, node, j);
        if (source == 0 || dominators[source] >= 0)
          dominator =
              dominator < 0 ? source : common_dominator(dominators, ranks, dominator, source);
      }
      has_changed |= dominator != dominators[node];
      dominators[node] = dominator;
    }
  }
}
