// A plan for running some statements with no branch: several iterations of a loop side by side,
// one in each lane of a vector, or, in a single lane, the condition or both arms of an `if`.
//
// A plan is only an attempt. It writes nothing until all its tests have passed; if one fails, the
// statements run as they stand, so each error is still raised at the same point.
#pragma once

#include "irgen/upp/query.h"

enum { VECTOR_LANES = 8 };

// How a value differs between lanes: not at all, by one from each to the next, or in any way.
typedef enum { SHAPE_UNIFORM, SHAPE_CONSECUTIVE, SHAPE_VARYING } LaneShape;

typedef struct LaneVariable {
  UppVariable variable;     // what the plan's expressions name; its slot is its rank in the plan
  const UppVariable *outer; // the program's variable that it stands for; NULL for a temporary
  LaneShape shape;
  bool is_assigned;
  bool is_reduction; // the loop only adds to it, so each lane keeps its own share
  struct LaneVariable *next;
} LaneVariable;

// Elements whose place is known before the first statement. They are loaded into a variable then,
// and stored from it after the last. A varying stream moves along its array with the loop's
// counter.
typedef struct LaneStream {
  UppAccess access;
  const UppExpr *origin; // the array, as the program names it
  LaneVariable *value;
  bool may_follow_store; // so it is right only if no other stream stores there
  int load_line, store_line;
  struct LaneStream *next;
} LaneStream;

typedef enum {
  LANE_ASSIGN, // `target := value`, in the lanes where `mask` holds
  LANE_LOOP,   // `while value do body`, in all lanes alike
  LANE_GUARD,  // the body, unless the flag `value` is false in every lane
} LaneStmtKind;

typedef struct LaneStmt {
  LaneStmtKind kind;
  Position position;
  LaneVariable *target;
  UppExpr *value;
  LaneVariable *mask; // NULL for all lanes
  struct LaneStmt *body, *next;
} LaneStmt;

typedef struct {
  int lanes;
  LaneVariable *variables;
  int variable_count;
  LaneStream *streams; // each after those that its place depends on
  LaneStmt *statements;

  LaneVariable *condition; // of an `if`: a plan for its arms is given this, or else computes it
  UppExpr *tests, *guard;  // what it computes, and the tests that come first or NULL

  // Of a loop, which runs while `counter test bound`:
  LaneVariable *counter;
  Operator test;
  UppExpr *bound; // an ordinary expression, with no effect
  bool is_upward;
  bool is_worth_retrying; // what stops it may be over a few iterations later
} LanePlan;

static inline LaneVariable *lane_variable_of(const UppExpr *expr) {
  return (LaneVariable *)expr->variable;
}

static inline bool lane_plan_is_condition(const LanePlan *plan) {
  return plan->condition && plan->condition->is_assigned;
}

LaneShape lane_shape(const UppExpr *expr);
