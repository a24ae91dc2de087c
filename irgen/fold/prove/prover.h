// What the parts of the prover share.
//
// A letter for an expression is a variable or a call. A variable stands for whatever is pure, and a
// call for whatever is not: it leaves a trace, and may change what every letter gives afterwards.
// So a letter has one value for each number of calls made so far. Two sides agree if they make the
// same calls in the same order, and then give the same value or fail at the same place.
#pragma once

#include "irgen/fold/evaluate.h"
#include "irgen/fold/prove/prove.h"

enum { MOST_CALLS = RULE_MOST_NODES / 2 };

typedef enum { AS_VARIABLE, AS_CALL, AS_CONSTANT } Role;

// One case in which a rule may be applied.
typedef struct {
  const Rule *rule;
  const Arithmetic *arithmetic;
  int immediate_bits;
  Role roles[RULE_MOST_LETTERS];
  Value values[RULE_MOST_LETTERS][MOST_CALLS + 1]; // a constant has only the first
} Instance;

// What one side of the rule does in that case.
typedef struct {
  const Instance *instance;
  Evaluation evaluation;
  Value result;
  Value calls[MOST_CALLS]; // the place of each; 0 after the last
  Value call_count;
  int most_calls; // that it can have made
} Outcome;

// Something that may be true of an instance.
typedef Value (*Question)(const Instance *instance);

// instance.c
// The most calls that either side can make.
int rule_call_count(const Rule *rule);
// How many of the letter's values count.
int instance_value_count(const Instance *instance, int letter);
void instance_evaluate(const Instance *instance, const Pattern *side, Outcome *outcome);
// Whether the left side can be matched, and the condition holds.
Value instance_applies(const Instance *instance);
// Whether the rule applies, and its sides do not agree.
Value instance_refutes(const Instance *instance);

// sample.c
// Tries known values at random, until the answer is yes or the tries run out.
bool sample_search(const Rule *rule, Question question, GRand *random, Instance *found);
// Makes a counterexample as plain as it can.
void sample_simplify(Instance *counterexample);

// z3.c
typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN, ANSWER_ERROR } Answer;
// Asks whether there is an instance, on integers of `width` bits. With ANSWER_ERROR, it has
// complained.
Answer z3_search(const Rule *rule, Question question, int width, Instance *found);

// counterexample.c
typedef struct {
  const char *explanation; // the letters' values, and what each side does
  const char *program;     // in PP
  const char *rules;       // the one that is wrong, and any that the program needs to reach it
} Counterexample;
Counterexample counterexample_write(Arena *arena, const RuleSet *rules, const Instance *instance);

// trial.c
// Runs the program with and without the rules, and says whether anything differs.
bool trial_shows_difference(const Counterexample *counterexample, int immediate_bits);
