// Rewrites statements into a LanePlan. This is if-conversion: each condition becomes a mask, and
// both arms run. Calls are inlined, and the elements whose place is known in advance become
// streams.
#pragma once

#include "irgen/llvm/vectorise/plan.h"
#include "irgen/optimise/loop.h"

// In which lanes the statements so far have assigned a variable, from the least to the most
// troublesome.
typedef enum {
  ASSIGNED_NOWHERE,
  ASSIGNED_EVERYWHERE,
  ASSIGNED_EVERYWHERE_OR_NOWHERE, // inside an inner loop, which may not run
  ASSIGNED_SOMEWHERE,             // under a mask
} Assigned;

// An expression of the plan, and its value in terms of the plan's start if that is known.
typedef struct {
  UppExpr *now;
  UppExpr *at_start;
} Planned;

typedef struct {
  Assigned assigned;
  UppExpr *at_start; // NULL unless it is assigned everywhere, and to a known value
} Knowledge;

// Rough times, in cycles: of one iteration as it stands, and of the same statements in vectors.
typedef struct {
  int scalar, vector;
} Cost;

typedef struct {
  Arena *arena;
  const Facts *facts;
  const Loop *loop; // whose iterations the lanes are; NULL for a single lane
  LanePlan *plan;
  LaneVariable **next_variable;
  LaneStmt **next_stmt;
  GHashTable *stand_ins;        // from the program's variables to the plan's
  GHashTable *callee_locals;    // likewise, inside a call that is being inlined; else NULL
  int room;                     // for more nodes
  const char *refusal;          // the first reason why there can be no plan
  bool divides, divides_slowly; // by anything, and by anything but 2
  Cost cost, masked_cost;       // of all statements, and of those that some lanes may not need

  // Of the path that is being followed:
  LaneVariable *mask;
  int open_arms;
  GArray *knowledge; // of Knowledge, by slot
  bool has_stored;
  const LaneVariable *reduction; // the sum that the current statement adds to
} Planner;

// planner.c
void planner_start(Planner *planner, Arena *arena, const Facts *facts, const Loop *loop, int room);
void planner_clear(Planner *planner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Planner, planner_clear)
LaneVariable *planner_temporary(Planner *planner, const char *name, UppSort sort);
LaneVariable *planner_stand_in(Planner *planner, const UppVariable *variable);
Knowledge *planner_knowledge(const Planner *planner, const LaneVariable *variable);
void planner_refuse_if(Planner *planner, bool condition, const char *reason);
void planner_charge(Planner *planner, Cost cost);
void planner_assign(Planner *planner, LaneVariable *target, Planned value, Position position);
void planner_stmt(Planner *planner, UppStmt *stmt);
void planner_arms(Planner *planner, const UppStmt *branch, LaneVariable *condition);

// planner_expr.c
Planned planner_expr(Planner *planner, UppExpr *expr);
// Returns the variable that stands for the element that is stored to.
LaneVariable *planner_store_target(Planner *planner, const UppAccess *access);

// loops.c and branches.c. They return NULL if there is no plan, or none that would pay. `obstacle`
// is then set to why.
const LanePlan *plan_loop(Arena *arena, const Facts *facts, UppStmt *stmt, int depth,
                          const char **obstacle);
const LanePlan *plan_branch(Arena *arena, const Facts *facts, UppStmt *branch);
