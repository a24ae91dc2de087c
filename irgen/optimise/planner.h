// Rewrites statements into a LanePlan: conditions become masks, calls are inlined, and the elements
// that can be found in advance become streams.
#pragma once

#include "irgen/optimise/loop.h"
#include "irgen/upp/lanes.h"

typedef struct {
  Arena *arena;
  UppMachine machine;
  const Loop *loop; // whose iterations the lanes are; NULL for a single lane
  LanePlan *plan;
  LaneVariable **next_variable;
  LaneStep **next_step;
  GHashTable *stand_ins;     // from the program's variables to the plan's
  GHashTable *callee_locals; // likewise, inside a call that is being inlined; else NULL
  int room;                  // for more nodes
  bool is_refused;
  bool divides;

  // Of the path that is being followed:
  LaneVariable *mask;
  GHashTable *known; // from each variable that it has assigned to what is known of its value
  bool has_stored;
  const LaneVariable *summed; // the sum that the current statement adds to
} Planner;

// An expression of the plan, and where possible its value in terms of the plan's start.
typedef struct {
  UppExpr *now;
  UppExpr *at_start;
} Planned;

// What `known` holds in place of a value at the start. The variable was assigned in every lane; in
// all lanes or in none; in some.
extern UppExpr ASSIGNED, MAYBE_ASSIGNED, PARTLY_ASSIGNED;

// planner.c
void planner_start(Planner *planner, Arena *arena, UppMachine machine, const Loop *loop, int room);
void planner_clear(Planner *planner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Planner, planner_clear)
LaneVariable *planner_temporary(Planner *planner, const char *name, UppSort sort);
LaneVariable *planner_stand_in(Planner *planner, const UppVariable *variable);
void planner_assign(Planner *planner, LaneVariable *target, Planned value, Position position);
void planner_stmt(Planner *planner, UppStmt *stmt);
void planner_arms(Planner *planner, const UppStmt *branch, LaneVariable *condition);

// planner_expr.c
Planned planner_expr(Planner *planner, UppExpr *expr);
// Returns the variable that stands for the element that is stored to.
LaneVariable *planner_store_target(Planner *planner, const UppAccess *access);
