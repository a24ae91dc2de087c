// What the parts of the type checker share.
#pragma once

#include "frontend/check/check.h"

typedef struct {
  Arena *arena;
  Standard standard;
  Diagnostics *diagnostics;
  GHashTable *doubtful_names;
  GHashTable *routines, *globals, *locals; // from names to declarations
  GHashTable *unknown_names;               // already reported in this routine
  GHashTable *counters;                    // from each enclosing loop's variable to its PP_FOR
  GHashTable *callees;                     // the routines that this one calls
  PpCallEdge **next_edge;
  PpRoutine *routine;
  const PpExpr *starting_counter; // of the `for` whose heading is being checked
  int call_count;                 // of routines, so far
  int nesting, chain;
  bool is_too_deep, reads_characters;
} Checker;

// Returns false, having reported it, if `*depth` cannot go one deeper; else the caller undoes it.
bool checker_descend(Checker *checker, int *depth, Range range);
void checker_note_addition(Checker *checker, Range range, const char *addition);
const char *checker_type_name(Checker *checker, PpType type);

// check_names.c
PpVariable *checker_find_variable(const Checker *checker, const char *name);
void checker_declare_variable(Checker *checker, PpVariable *variable, int *slot_count);
void checker_declare_routine(Checker *checker, PpRoutine *routine);
// Adds a note to the latest error.
void checker_point_to(Checker *checker, PpName declared);
void checker_report_unknown_variable(Checker *checker, PpName name);
void checker_report_unknown_routine(Checker *checker, PpName name);

// check_expr.c
PpType check_expr(Checker *checker, PpExpr *expr);
// `what` names the expression's role, as in "an index". Returns whether the type fits.
bool check_expr_is(Checker *checker, PpExpr *expr, PpType expected, const char *what);
void check_condition(Checker *checker, PpExpr *condition);
// Checks a variable or element that is about to be assigned.
PpType check_target(Checker *checker, PpExpr *target);

// check_call.c
typedef struct {
  const char *name;
  PpCallee callee;
  int argument_count;
  bool is_function;
  bool is_addition;
} Builtin;

// Ends with an entry that has no name.
extern const Builtin BUILTINS[];
const Builtin *builtin_find(const char *name);
PpType check_call(Checker *checker, PpCall *call, bool wants_value);
