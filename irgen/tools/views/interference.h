// The interference graph of one function.
#pragma once

#include "irgen/tools/views/registers.h"

typedef enum { EDGE_NONE, EDGE_MOVE, EDGE_INTERFERENCE } Edge;

// The nodes are the virtual registers, and then the real ones that they are moved to or from.
typedef struct {
  int virtual_count, count;
  const char **names, **given; // by node; `given` is LLVM's choice, or NULL
  uint8_t *edges;              // of Edge, a row for each node
  bool *is_shown, *is_spilt;
} Interference;

static inline uint8_t *interference_edge(const Interference *graph, int a, int b) {
  return &graph->edges[(size_t)MIN(a, b) * (size_t)graph->count + (size_t)MAX(a, b)];
}

// An interference outweighs a move.
static inline void interference_link(const Interference *graph, int a, int b, Edge kind) {
  uint8_t *edge = interference_edge(graph, a, b);
  *edge = a == b ? EDGE_NONE : MAX(*edge, (uint8_t)kind);
}

// colouring.c. Appends the textbook's steps, and uses the graph up. Complains and returns false if
// the graph is too large, or has more real registers than there are colours.
bool colouring_explain(Arena *arena, const char *symbol, const Interference *graph,
                       int colour_count, GString *out);

// renaming.c. Replaces each register that was given by the one that the assembly has.
void renaming_apply(Arena *arena, const MirFunction *function, const AsmPart *code,
                    bool keeps_order, const Interference *graph);
