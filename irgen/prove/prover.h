// What the parts of the prover share.
//
// A letter for an expression is a variable or a call. A variable stands for whatever is pure, and a
// call for whatever is not: it leaves a trace, and may change what every letter gives afterwards.
// So a letter has one value for each number of calls made so far. Two sides agree if they make the
// same calls in the same order, and then give the same value or fail in the same way.
#pragma once

#include "irgen/prove/prove.h"

enum { MOST_CALLS = RULE_MOST_NODES / 2 };

typedef enum { AS_VARIABLE, AS_CALL, AS_CONSTANT } Role;

typedef struct {
  int width;     // of an integer, in bits
  bool is_small; // only look at values that are easy to read
  bool has_no_call;
} Search;

typedef struct {
  int immediate_bits;
  Role roles[RULE_MOST_LETTERS];
  int32_t values[RULE_MOST_LETTERS][MOST_CALLS + 1];
} Model;

typedef enum { ANSWER_NONE, ANSWER_FOUND, ANSWER_UNKNOWN, ANSWER_ERROR } Answer;

// formula.c
// The most calls that either side can make.
int formula_call_count(const Rule *rule);
// Writes SMT-LIB that is satisfiable just if the rule is wrong, and asks for a Model's values.
void formula_write(const Rule *rule, Search search, GString *out);

// z3.c
enum { Z3_SECONDS = 5 };
// Looks for a counterexample. With ANSWER_ERROR, it has complained.
Answer z3_search(const Rule *rule, Search search, Model *model);

// counterexample.c
void counterexample_print(const RuleSet *rules, const Rule *rule, const Model *model, GString *out);
