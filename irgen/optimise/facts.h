// What is known of a whole program: its call graph, and what each routine may do. This is all that
// IR generation needs of the optimiser. The passes keep it true.
#pragma once

#include "frontend/support/graph.h"
#include "irgen/upp/query.h"

#include <glib.h>

// What a call may do, in the routine itself or in any that it calls.
typedef struct {
  uint64_t written_globals;           // each has the bit of facts_global_bit, which some share
  bool allocates, stores, reads_rows; // C may do all of these, by calling back
  bool does_io, uses_arrays, calls_c;
} Effects;

static inline uint64_t facts_global_bit(const UppVariable *global) {
  return UINT64_C(1) << global->slot % 64;
}

void facts_add_effects(Effects *total, Effects more);

// Code inside this many loops or more is taken to be hot.
enum { HOT_DEPTH = 2 };

typedef struct {
  Effects effects;
  bool is_recursive, is_reachable;
  bool is_endless; // whatever its arguments, its recursion never ends
  bool is_cold;    // one of the least hot in a very long program, which is hardly optimised
  bool is_split;   // into parts; see split.h
  int tail_call_count;
  int loop_depth; // how many loops may be around a call of it; recursion counts as one
  int heat;       // and around its innermost statement
  int size;       // in nodes
} RoutineFacts;

// What a pass did or declined at a loop or a call, and why.
typedef struct {
  int line;
  char *text;
} Remark;

typedef struct {
  const UppProgram *program;
  Graph *calls;                 // by the routines' indexes, with an edge for each call
  RoutineFacts *routines;       // by index
  UppRoutine **callees_first;   // those of one component stand together
  bool *is_written_by_routines; // by a global's slot; the main block does not count
  GHashTable *tail_calls;       // a routine's last act, where that is a call of itself
  GHashTable *parts;            // from the node that starts each, to how many statements it has
  bool has_cold_routine;
  int most_formals;
  struct Arrays *arrays; // NULL until they are analysed, or if they cannot be
  GArray *remarks;       // of Remark; NULL unless a view wants them
} Facts;

Facts *facts_find(Arena *arena, const UppProgram *program);
// Marks the routines that are cold.
void facts_limit_effort(Facts *facts);
void facts_free(Facts *facts);
void facts_keep_remarks(Facts *facts);
// Says `done` if there is no `obstacle`, and otherwise "not `done`, because `obstacle`". Returns
// whether there is none. `subject` may be NULL, or else is the routine that is called.
bool facts_remark(const Facts *facts, Position position, const char *subject, const char *done,
                  const char *obstacle);

static inline RoutineFacts *facts_of(const Facts *facts, const UppRoutine *routine) {
  return &facts->routines[routine->index];
}

static inline bool facts_share_cycle(const Facts *facts, const UppRoutine *a, const UppRoutine *b) {
  return facts->calls->component[a->index] == facts->calls->component[b->index];
}

// The places that call it.
static inline int facts_call_count(const Facts *facts, const UppRoutine *routine) {
  return facts->calls->predecessors[routine->index].count;
}

// The rank in `callees_first` just past the component that starts at `first`.
int facts_component_end(const Facts *facts, int first);

// The parts of facts_find, in recursion.c and weight.c.
void facts_find_tail_calls(Facts *facts);
void facts_find_endless(Facts *facts);
void facts_find_weights(Facts *facts);
