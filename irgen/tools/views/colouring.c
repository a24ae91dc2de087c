// Register allocation by graph colouring, as in Appel's "Modern Compiler Implementation". Nodes are
// taken out of the graph until only the precoloured ones are left, and then put back in reverse
// order, each with a colour that none of its neighbours has.
#include "irgen/tools/views/interference.h"

enum { MOST_NODES = 150, STEP_WIDTH = 10, NAME_WIDTH = 24 };

typedef struct {
  Arena *arena;
  const Interference *graph;
  int colour_count; // K
  GArray *nodes;    // those that are shown
  bool *is_present;
  int *merged_into; // or the node itself
  int *colour;      // -1 for none; a precoloured node's is its rank among those
  GArray *stack;
  GString *out;
} Colourer;

#define FOR_EACH_SHOWN(name, colourer)                                                             \
  FOR_EACH_NODE (name, ((NodeList){(int *)(colourer)->nodes->data, (int)(colourer)->nodes->len, 0}))

static void say(const Colourer *colourer, const char *step, const char *subject,
                const char *reason) {
  g_string_append_printf(colourer->out, "  %-*s%-*s %s\n", STEP_WIDTH, step, NAME_WIDTH, subject,
                         reason);
}

static bool is_precoloured(const Colourer *colourer, int node) {
  return node >= colourer->graph->virtual_count;
}

static bool are_linked(const Colourer *colourer, int a, int b, Edge kind) {
  return colourer->is_present[b] && *interference_edge(colourer->graph, a, b) == kind;
}

static int count_links(const Colourer *colourer, int node, Edge kind) {
  int count = 0;
  FOR_EACH_SHOWN (other, colourer)
    count += are_linked(colourer, node, other, kind);
  return count;
}

// Such a node's neighbours may take all the colours. A precoloured one can never be taken out.
static bool is_significant(const Colourer *colourer, int node) {
  return is_precoloured(colourer, node) ||
         count_links(colourer, node, EDGE_INTERFERENCE) >= colourer->colour_count;
}

static void push(const Colourer *colourer, int node) {
  colourer->is_present[node] = false;
  g_array_append_val(colourer->stack, node);
}

static bool simplify(const Colourer *colourer) {
  FOR_EACH_SHOWN (node, colourer)
    if (colourer->is_present[node] && !is_significant(colourer, node) &&
        count_links(colourer, node, EDGE_MOVE) == 0) {
      say(colourer, "simplify", colourer->graph->names[node],
          arena_printf(colourer->arena, "its degree, %d, is below %d",
                       count_links(colourer, node, EDGE_INTERFERENCE), colourer->colour_count));
      push(colourer, node);
      return true;
    }
  return false;
}

// Returns why merging the two cannot make the graph harder to colour, or NULL.
static const char *why_safe(const Colourer *colourer, int node, int kept) {
  int significant = 0, strangers = 0;
  FOR_EACH_SHOWN (other, colourer) {
    bool of_node = are_linked(colourer, node, other, EDGE_INTERFERENCE),
         of_kept = are_linked(colourer, kept, other, EDGE_INTERFERENCE);
    bool counts = (of_node || of_kept) && is_significant(colourer, other);
    significant += counts;
    strangers += counts && !of_kept;
  }
  const char *const *names = colourer->graph->names;
  if (is_precoloured(colourer, kept))
    return strangers ? NULL
                     : arena_printf(colourer->arena, "George: %s gains no significant neighbour",
                                    names[kept]);
  return significant >= colourer->colour_count
             ? NULL
             : arena_printf(colourer->arena,
                            "Briggs: together they have %d significant neighbour%s", significant,
                            significant == 1 ? "" : "s");
}

static bool coalesce(const Colourer *colourer) {
  const Interference *graph = colourer->graph;
  FOR_EACH_SHOWN (node, colourer)
    FOR_EACH_SHOWN (kept, colourer) {
      bool is_move =
          node < kept && colourer->is_present[node] && are_linked(colourer, node, kept, EDGE_MOVE);
      const char *reason = is_move ? why_safe(colourer, node, kept) : NULL;
      if (!reason)
        continue;
      say(colourer, "coalesce",
          arena_printf(colourer->arena, "%s with %s", graph->names[node], graph->names[kept]),
          reason);
      FOR_EACH_SHOWN (other, colourer)
        interference_link(graph, kept, other, *interference_edge(graph, node, other));
      colourer->is_present[node] = false;
      colourer->merged_into[node] = kept;
      return true;
    }
  return false;
}

static bool freeze(const Colourer *colourer) {
  FOR_EACH_SHOWN (node, colourer)
    if (colourer->is_present[node] && !is_significant(colourer, node)) {
      say(colourer, "freeze", colourer->graph->names[node], "no move of its is safe to remove");
      FOR_EACH_SHOWN (other, colourer)
        if (are_linked(colourer, node, other, EDGE_MOVE))
          *interference_edge(colourer->graph, node, other) = EDGE_NONE;
      return true;
    }
  return false;
}

static bool spill(const Colourer *colourer) {
  int chosen = -1, highest = -1;
  FOR_EACH_SHOWN (node, colourer)
    if (colourer->is_present[node] && !is_precoloured(colourer, node) &&
        count_links(colourer, node, EDGE_INTERFERENCE) > highest) {
      chosen = node;
      highest = count_links(colourer, node, EDGE_INTERFERENCE);
    }
  if (chosen < 0)
    return false;
  say(colourer, "spill", colourer->graph->names[chosen],
      arena_printf(colourer->arena, "its degree, %d, is the highest; it may yet get a colour",
                   highest));
  push(colourer, chosen);
  return true;
}

static int colour_of(const Colourer *colourer, int node) {
  while (colourer->merged_into[node] != node)
    node = colourer->merged_into[node];
  return colourer->colour[node];
}

static const char *colour_name(const Colourer *colourer, int colour) {
  const Interference *graph = colourer->graph;
  int real_count = graph->count - graph->virtual_count;
  return colour < 0            ? "memory"
         : colour < real_count ? graph->names[graph->virtual_count + colour]
                               : arena_printf(colourer->arena, "r%d", colour - real_count + 1);
}

static void select_colour(const Colourer *colourer, int node) {
  g_autofree bool *is_taken = g_new0(bool, (gsize)colourer->colour_count + 1);
  FOR_EACH_SHOWN (other, colourer)
    if (*interference_edge(colourer->graph, node, other) == EDGE_INTERFERENCE &&
        colour_of(colourer, other) >= 0)
      is_taken[colour_of(colourer, other)] = true;
  int colour = 0;
  while (colour < colourer->colour_count && is_taken[colour])
    colour++;
  colourer->colour[node] = colour < colourer->colour_count ? colour : -1;
  say(colourer, "select", colourer->graph->names[node],
      colour < colourer->colour_count ? colour_name(colourer, colour)
                                      : "its neighbours have every colour, so it goes in memory");
}

static void compare_with_llvm(const Colourer *colourer) {
  const Interference *graph = colourer->graph;
  g_string_append_printf(colourer->out, "\n  %-*s%-*s%s\n", NAME_WIDTH, "register", STEP_WIDTH,
                         "textbook", "LLVM");
  FOR_EACH_SHOWN (node, colourer)
    if (!is_precoloured(colourer, node))
      g_string_append_printf(colourer->out, "  %-*s %-*s%s%s\n", NAME_WIDTH - 1, graph->names[node],
                             STEP_WIDTH, colour_name(colourer, colour_of(colourer, node)),
                             graph->given[node] ? graph->given[node] : "?",
                             graph->is_spilt[node] ? ", and spilt" : "");
}

bool colouring_explain(Arena *arena, const char *symbol, const Interference *graph,
                       int colour_count, GString *out) {
  g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(int)),
                    stack = g_array_new(false, false, sizeof(int));
  size_t count = (size_t)graph->count;
  Colourer colourer = {arena,
                       graph,
                       colour_count,
                       nodes,
                       ARENA_ARRAY(arena, bool, count + 1),
                       ARENA_ARRAY(arena, int, count + 1),
                       ARENA_ARRAY(arena, int, count + 1),
                       stack,
                       out};
  for (int node = 0; node < graph->count; node++) {
    colourer.is_present[node] = graph->is_shown[node];
    colourer.merged_into[node] = node;
    colourer.colour[node] = MAX(node - graph->virtual_count, -1);
    if (graph->is_shown[node])
      g_array_append_val(nodes, node);
  }
  if (nodes->len > MOST_NODES)
    return complain("'%s' has %u registers; the limit for -colour is %d", symbol, nodes->len,
                    MOST_NODES);
  if (graph->count - graph->virtual_count > colour_count)
    return complain("'%s' has %d precoloured registers, so it needs at least that many colours",
                    symbol, graph->count - graph->virtual_count);
  g_string_append_printf(out, "%s%s, with the colours", out->len ? "\n" : "", symbol);
  for (int colour = 0; colour < colour_count; colour++)
    g_string_append_printf(out, " %s", colour_name(&colourer, colour));
  g_string_append_c(out, '\n');
  while (simplify(&colourer) || coalesce(&colourer) || freeze(&colourer) || spill(&colourer))
    continue;
  for (guint i = stack->len; i-- > 0;)
    select_colour(&colourer, g_array_index(stack, int, i));
  compare_with_llvm(&colourer);
  return true;
}
