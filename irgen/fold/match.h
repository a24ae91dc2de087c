// Matches a rule's left side against a tree.
#pragma once

#include "irgen/fold/evaluate.h"
#include "irgen/fold/fold.h"

typedef struct {
  const Folder *folder;
  const Rule *rule;
  unsigned bound; // a bit for each letter
  union {
    UppExpr *tree;
    int32_t constant;
  } bindings[RULE_MOST_LETTERS];
  UppExpr *matched[RULE_MOST_NODES + 1]; // by the place of each node of the left side
} Match;

// Whether the left side matches and the condition holds.
bool match_rule(Match *match, const Folder *folder, const Rule *rule, UppExpr *expr);
// Computes on the matched constants. Returns false on a division by zero.
bool match_compute(Match *match, const Pattern *pattern, int32_t *value);

// Takes `expr` for `core + offset`, and returns the core. The offset may be 0.
UppExpr *match_offset(Arena *arena, UppExpr *expr, int32_t *offset);
