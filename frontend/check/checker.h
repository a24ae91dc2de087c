// What the parts of the type checker share.
#pragma once

#include "frontend/check/check.h"

// From names to their declarations.
typedef struct {
  GHashTable *as_spelt, *in_any_case;
} Scope;

typedef struct {
  Arena *arena;
  Standard standard;
  Diagnostics *diagnostics;
  GHashTable *doubtful_names;
  Scope routines, globals, locals;
  Range case_use;            // the first word in another letter case, if any
  PpName twins[2];           // the first two visible names that differ only in case, if any
  GHashTable *unknown_names; // already reported in this routine
  GHashTable *counters;      // from each enclosing loop's variable to its PP_FOR
  GHashTable *callees;       // the routines that this one calls
  Graph *calls;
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

// letter_case.c
Scope scope_new(void);
void scope_clear(Scope *scope);
void checker_add_to_scope(Checker *checker, const Scope *scope, PpName *declaration);
void checker_note_case(Checker *checker, Range range);
void checker_warn_of_twin(Checker *checker, const PpExpr *target);
// Once the whole program is checked.
void checker_judge_case(Checker *checker);

// constants.c
void checker_declare_constants(Checker *checker, PpVariable *constants);
// These two turn the expression into a number or a truth.
PpType checker_use_constant(Checker *checker, PpExpr *use, const PpVariable *constant);
PpType check_character(Checker *checker, PpExpr *string);
// Returns NULL unless the expression is a string, or names a constant that holds one.
const char *checker_string_of(const Checker *checker, const PpExpr *expr);
// For where an array of bytes may stand.
PpType check_expr_or_string(Checker *checker, PpExpr *expr);

// names.c
PpVariable *checker_find_variable(const Checker *checker, const char *name); // in any letter case
void checker_declare_variable(Checker *checker, PpVariable *variable, int *slot_count);
void checker_declare_routine(Checker *checker, PpRoutine *routine);
// Adds a note to the latest error.
void checker_point_to(Checker *checker, PpName declared);
void checker_report_unknown_variable(Checker *checker, PpName name);
void checker_report_unknown_routine(Checker *checker, PpName name);

// expression.c
PpType check_expr(Checker *checker, PpExpr *expr);
// `what` names the expression's role, as in "an index". Returns whether the type fits.
bool check_expr_is(Checker *checker, PpExpr *expr, PpType expected, const char *what);
void check_condition(Checker *checker, PpExpr *condition);
// Checks a variable or element that is about to be assigned.
PpType check_target(Checker *checker, PpExpr *target);

// call.c
typedef struct {
  const char *name;
  PpCallee callee;
  int argument_count;
  bool is_function;
  bool is_addition;
} Builtin;

// Ends with an entry that has no name.
extern const Builtin BUILTINS[];
const Builtin *builtin_find(const char *name); // in any letter case
PpType check_call(Checker *checker, PpCall *call, bool wants_value);
