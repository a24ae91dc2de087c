// Analysis of a loop: what stays the same in it, and what moves with its counter.
#pragma once

#include "irgen/fold/fold.h"
#include "irgen/optimise/facts.h"
#include "irgen/upp/build.h"

// The value `base + stride * counter`, modulo 2^32. Base and stride do not change in the loop, and
// can be evaluated before it with no effect. A NULL base means that the value has no such form.
typedef struct {
  UppExpr *base;
  UppExpr *stride; // NULL for a value that does not change
} Linear;

typedef struct {
  Arena *arena;
  const Facts *facts;
  UppStmt *stmt;
  Position position;
  GPtrArray *body;         // its top-level statements
  GHashTable *assignments; // from each variable assigned in the loop to how many times
  uint64_t stored_regions; // a bit for each, which some share
  Effects calls;           // of the routines that it calls
  int callee_size;         // in nodes, over all its calls
  bool is_complex;         // it allocates, or calls a recursive routine
  GHashTable *known;       // from a variable to its Linear, at the current point of an iteration

  // Set by loop_find_counter. The counter is the induction variable: the loop runs while `counter
  // test bound`.
  UppVariable *counter;
  Operator test; // <, <=, > or >=
  bool is_upward;
  UppExpr *bound;
  UppStmt *increment; // `counter := counter + step`, at the top level
  UppExpr *step;
} Loop;

typedef struct {
  Arena *arena;
  const Facts *facts;
  UppRoutine *routine;
  int depth;  // counts the loop and those around it
  int height; // of the nest inside it
} LoopSite;
// A pass may replace the loop, and returns whether it is to be kept from the loops around it.
typedef bool (*LoopPass)(const LoopSite *site, UppStmt **loop);
// Inner loops come first. Those inside a loop that is marked for vectors must stay as they are.
void loop_run_pass(Arena *arena, UppProgram *program, const Facts *facts, LoopPass pass);

Loop loop_analyse(Arena *arena, const Facts *facts, UppStmt *stmt);
void loop_clear(Loop *loop);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loop, loop_clear)

// Returns false if the loop does not count. The bound may still turn out to change.
bool loop_find_counter(Loop *loop);
// For a counter whose step is known not to wrap.
void loop_mark_step_exact(const Loop *loop);

// These two count what callees do too.
bool loop_keeps(const Loop *loop, const UppVariable *variable);
bool loop_assigns_once(const Loop *loop, const UppVariable *variable);
Linear loop_linear(const Loop *loop, UppExpr *expr);
// Returns `expr` in terms of what is known before the loop, or NULL if it changes.
UppExpr *loop_invariant(const Loop *loop, UppExpr *expr);

// ahead.c. Returns a copy of the loop, after assignments that make its invariant loads once.
// `in_range` holds each UppAccess that is safe to make before the loop.
UppStmt *loop_load_ahead(const Loop *loop, UppRoutine *routine, const GArray *in_range);

// carry.c. Changes the loop, if it chooses an index by the element there. It is then right only if
// `start` can run before it, and if `next` can be shown to need no check. Otherwise both are NULL.
typedef struct {
  UppStmt *start;
  const UppExpr *next;
} Carried;
Carried loop_carry_element(const Loop *loop, UppRoutine *routine);

// These three fold what they build.
UppAccess loop_access(const Loop *loop, UppAccess access);
UppExpr *loop_binary(const Loop *loop, Operator op, UppExpr *left, UppExpr *right);
UppExpr *loop_word(const Loop *loop, int32_t value);
