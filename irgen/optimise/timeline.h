// When each piece of code can run. Most programs begin by setting things up, and from then on many
// of their variables never change.
//
// A milestone is a statement that runs at most once: one at the top level of the main block, or of
// a procedure that only a milestone calls. Time counts the milestones.
#pragma once

#include "irgen/optimise/facts.h"

typedef struct {
  int first, last;
} Period;

typedef struct Timeline Timeline;

Timeline *timeline_find(Arena *arena, const Facts *facts);
void timeline_free(Timeline *timeline);

Period timeline_of_routine(const Timeline *timeline, const UppRoutine *routine);
bool timeline_is_milestone(const Timeline *timeline, const UppStmt *stmt);
// `outer` is the period of what holds the statement.
Period timeline_of_stmt(const Timeline *timeline, const UppStmt *stmt, Period outer);
// Whether a milestone has assigned the global before that time.
bool timeline_has_assigned(const Timeline *timeline, const UppVariable *global, int time);

// A formal that no code assigns is settled if all calls pass it the same settled value.
//
// Returns an expression that has the value of `expr`, at that time and ever after; or NULL. It is
// small, has no effect, and names only globals or the main block's variables.
UppExpr *timeline_settled(Timeline *timeline, UppExpr *expr, int time);
