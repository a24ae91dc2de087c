// Strongly connected components, reachability, dominators and natural loops.
#include "frontend/support/graph.h"

#include <glib.h>

Graph *graph_new(Arena *arena, int node_count) {
  size_t count = (size_t)node_count;
  return ARENA_NEW(arena, Graph, arena, node_count, ARENA_ARRAY(arena, NodeList, count),
                   ARENA_ARRAY(arena, NodeList, count), ARENA_ARRAY(arena, int, count),
                   ARENA_ARRAY(arena, bool, count), ARENA_ARRAY(arena, int, count),
                   ARENA_ARRAY(arena, bool, count), ARENA_ARRAY(arena, int, count),
                   ARENA_ARRAY(arena, GraphLoop *, count));
}

static void append(Arena *arena, NodeList *list, int node) {
  if (list->count == list->capacity) {
    list->capacity = 2 * list->count + 2;
    int *larger = ARENA_ARRAY(arena, int, (size_t)list->capacity);
    for (int i = 0; i < list->count; i++)
      larger[i] = list->nodes[i];
    list->nodes = larger;
  }
  list->nodes[list->count++] = node;
}

void graph_add_edge(Graph *graph, int from, int to) {
  append(graph->arena, &graph->successors[from], to);
  append(graph->arena, &graph->predecessors[to], from);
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
  FOR_EACH_NODE (next, graph->successors[node]) {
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

// By Tarjan's algorithm.
void graph_find_components(Graph *graph) {
  g_autofree int *visit_order = g_new0(int, (gsize)graph->node_count);
  g_autofree int *unfinished = g_new0(int, (gsize)graph->node_count);
  Search search = {.graph = graph, visit_order, unfinished};
  for (int node = 0; node < graph->node_count; node++)
    if (!visit_order[node])
      visit(&search, node);
}

void graph_mark_reachable(Graph *graph, int root) {
  if (graph->is_reachable[root])
    return;
  graph->is_reachable[root] = true;
  FOR_EACH_NODE (next, graph->successors[root])
    graph_mark_reachable(graph, next);
}

// Ranks count from 1, so that 0 means "not reached".
static void rank_in_postorder(const Graph *graph, int node, int *ranks, NodeList *order) {
  ranks[node] = -1;
  FOR_EACH_NODE (next, graph->successors[node])
    if (ranks[next] == 0)
      rank_in_postorder(graph, next, ranks, order);
  append(graph->arena, order, node);
  ranks[node] = order->count;
}

static int common_dominator(const Graph *graph, const int *ranks, int a, int b) {
  while (a != b) {
    int *lower = ranks[a] < ranks[b] ? &a : &b;
    *lower = graph->dominator[*lower];
  }
  return a;
}

// By the iteration of Cooper, Harvey and Kennedy.
static void find_dominators(const Graph *graph, const int *ranks, NodeList postorder) {
  for (int node = 0; node < graph->node_count; node++)
    graph->dominator[node] = -1;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int i = postorder.count - 1; i-- > 0;) {
      int node = postorder.nodes[i], dominator = -1;
      FOR_EACH_NODE (source, graph->predecessors[node])
        if (source == 0 || graph->dominator[source] >= 0)
          dominator = dominator < 0 ? source : common_dominator(graph, ranks, dominator, source);
      has_changed |= dominator != graph->dominator[node];
      graph->dominator[node] = dominator;
    }
  }
}

// Goes backwards from a node until it meets the loop's head. It passes over an inner loop at once.
static void add_to_loop(const Graph *graph, const int *ranks, GraphLoop *loop, int node) {
  GraphLoop *inner = graph->loop[node];
  while (inner && inner->outer)
    inner = inner->outer;
  if (inner == loop || ranks[node] == 0)
    return;
  if (inner) {
    inner->outer = loop;
    loop->holds_loop = true;
  } else {
    graph->loop[node] = loop;
  }
  FOR_EACH_NODE (source, graph->predecessors[inner ? inner->head : node])
    add_to_loop(graph, ranks, loop, source);
}

// A back edge goes to a node that dominates its source. In postorder, inner loops come first.
void graph_find_loops(Graph *graph) {
  g_autofree int *ranks = g_new0(int, (gsize)graph->node_count);
  NodeList postorder = {0};
  rank_in_postorder(graph, 0, ranks, &postorder);
  find_dominators(graph, ranks, postorder);
  FOR_EACH_NODE (head, postorder)
    FOR_EACH_NODE (source, graph->predecessors[head]) {
      if (ranks[source] == 0 || ranks[source] > ranks[head] ||
          common_dominator(graph, ranks, head, source) != head)
        continue;
      if (!graph->loop[head])
        graph->loop[head] = ARENA_NEW(graph->arena, GraphLoop, .head = head);
      add_to_loop(graph, ranks, graph->loop[head], source);
    }
  for (int i = postorder.count; i-- > 0;) {
    GraphLoop *loop = graph->loop[postorder.nodes[i]];
    if (loop)
      loop->depth = loop->outer ? loop->outer->depth + 1 : 1;
  }
}

bool graph_loop_holds(const GraphLoop *loop, const GraphLoop *inner) {
  while (inner && inner != loop)
    inner = inner->outer;
  return inner;
}
