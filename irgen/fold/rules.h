// Fold rules as data. docs/rules.md gives their syntax, and fold.rules holds ppc's own.
#pragma once

#include "frontend/support/diagnostics.h"
#include "irgen/upp/query.h"

#include <glib.h>

enum { RULE_MOST_LETTERS = 12, RULE_MOST_EXPRESSIONS = 6, RULE_MOST_NODES = 48 };
// The widths of an immediate that the targets have.
enum { NARROW_IMMEDIATE_BITS = 16, WIDE_IMMEDIATE_BITS = 32 };

typedef enum {
  PATTERN_NUMBER,
  PATTERN_LETTER,
  PATTERN_UNARY,
  PATTERN_BINARY,
  PATTERN_FUNCTION
} PatternKind;

typedef enum {
  FUNCTION_PLUS, // these two stand on the left side,
  FUNCTION_TIMES,
  FUNCTION_LOG2, // this wherever a constant is computed,
  FUNCTION_FITS, // and the rest in the condition
  FUNCTION_POWER2,
  FUNCTION_PURE,
  FUNCTION_CONSTANT,
} PatternFunction;
extern const char *const PATTERN_FUNCTION_NAMES[];

// A side of a rule, or its condition. The constant of (c +)a is its `right`.
typedef struct Pattern {
  PatternKind kind;
  UppSort sort;
  union {
    int32_t number;
    int letter; // among the rule's
    UppUnaryOp unary;
    Operator binary;
    PatternFunction function;
  };
  struct Pattern *left, *right;
  // The left side's nodes are numbered from 1, in the order of evaluation. On the right, a letter
  // or a division has the number of the one that it stands for, so that an error stays where it
  // was in the source. Any other node stands for the whole left side.
  int place;
  Range range;
} Pattern;

typedef struct {
  const char *name;
  bool is_constant;
  bool has_sort;
  UppSort sort;
} Letter;

typedef struct {
  const char *name;
  Range range, name_range;
  Pattern *from, *to;
  Pattern *condition; // may be NULL
  Letter *letters;
  int letter_count;
  bool is_reported; // the folder has complained of it
} Rule;

// A rule is filed under the operator at the top of its left side.
enum { RULE_ROOT_COUNT = OP_OR + 1 + UPP_LESS_THAN + 1 };
static inline int rule_root(bool is_unary, int op) {
  return is_unary ? OP_OR + 1 + op : op;
}

typedef struct RuleSet {
  Arena *arena;
  const Source *source;
  Diagnostics *diagnostics; // about the rules: from reading them, and then from using them
  GPtrArray *rules;
  GPtrArray *by_root[RULE_ROOT_COUNT];
  int64_t fuel; // how many more nodes the rules may build
} RuleSet;

// The set takes over the arena, which holds the source. It is unusable if there was an error.
RuleSet *rules_read(Arena *arena, const Source *source, WarningMode warnings);
RuleSet *rules_built_in(void);
void rules_free(RuleSet *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleSet, rules_free)

// The steps of rules_read. The first two return NULL or false if they reported an error.
Rule *rule_parse(RuleSet *rules, int line);
bool rule_check(RuleSet *rules, Rule *rule);
void rule_warn_if_hidden(RuleSet *rules, const Rule *rule);

// patterns.c
void rule_find_places(Rule *rule);
// Whether it has no letter for an expression.
bool pattern_is_constant(const Rule *rule, const Pattern *pattern);
bool pattern_same_top(const Pattern *a, const Pattern *b);
bool pattern_same(const Pattern *a, const Pattern *b);
// An operator on constants, which the folder computes before it tries any rule; or NULL.
const Pattern *pattern_computed_part(const Rule *rule, const Pattern *pattern);
