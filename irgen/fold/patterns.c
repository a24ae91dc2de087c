// Questions about patterns, and the places that tie the right side of a rule to its left.
#include "irgen/fold/rules.h"

bool pattern_is_constant(const Rule *rule, const Pattern *pattern) {
  if (!pattern)
    return true;
  if (pattern->kind == PATTERN_LETTER)
    return rule->letters[pattern->letter].is_constant;
  return pattern_is_constant(rule, pattern->left) && pattern_is_constant(rule, pattern->right);
}

// Operators, numbers and letters all share the one field.
bool pattern_same_top(const Pattern *a, const Pattern *b) {
  return a->kind == b->kind && a->number == b->number && a->sort == b->sort;
}

bool pattern_same(const Pattern *a, const Pattern *b) {
  if (!a || !b)
    return a == b;
  return pattern_same_top(a, b) && pattern_same(a->left, b->left) &&
         pattern_same(a->right, b->right);
}

// Only a division by zero is left for rules to see.
const Pattern *pattern_computed_part(const Rule *rule, const Pattern *pattern) {
  if (!pattern || pattern->kind <= PATTERN_LETTER)
    return NULL;
  bool is_operator = pattern->kind == PATTERN_UNARY ||
                     (pattern->kind == PATTERN_BINARY && !operator_is_division(pattern->binary));
  if (is_operator && pattern_is_constant(rule, pattern))
    return pattern;
  const Pattern *part = pattern_computed_part(rule, pattern->left);
  return part ? part : pattern_computed_part(rule, pattern->right);
}

static bool may_fail(const Pattern *pattern) {
  return pattern->kind == PATTERN_BINARY && operator_is_division(pattern->binary) &&
         !(pattern->right->kind == PATTERN_NUMBER && pattern->right->number);
}

typedef struct {
  const Pattern *nodes[RULE_MOST_NODES + 1]; // of the left side, by place
  bool is_taken[RULE_MOST_NODES + 1];
  int count;
} Places;

static void number_nodes(Places *places, Pattern *pattern) {
  if (!pattern)
    return;
  number_nodes(places, pattern->left);
  number_nodes(places, pattern->right);
  pattern->place = ++places->count;
  places->nodes[pattern->place] = pattern;
}

// How well a node of the left side serves as the origin of one on the right; 0 if it cannot.
static int kinship(const Places *places, int place, const Pattern *pattern) {
  const Pattern *origin = places->nodes[place];
  int is_free = !places->is_taken[place];
  if (pattern->kind == PATTERN_LETTER)
    return pattern_same_top(origin, pattern) ? 1 + is_free : 0;
  if (!may_fail(origin) || !may_fail(pattern))
    return 0;
  return 1 + is_free + 2 * pattern_same(origin->right, pattern->right);
}

static void find_origins(Places *places, Pattern *pattern) {
  if (!pattern)
    return;
  find_origins(places, pattern->left);
  find_origins(places, pattern->right);
  pattern->place = places->count;
  for (int place = 1, best = 0; place <= places->count; place++)
    if (kinship(places, place, pattern) > best) {
      best = kinship(places, place, pattern);
      pattern->place = place;
    }
  if (kinship(places, pattern->place, pattern))
    places->is_taken[pattern->place] = true;
}

void rule_find_places(Rule *rule) {
  Places places = {0};
  number_nodes(&places, rule->from);
  find_origins(&places, rule->to);
  find_origins(&places, rule->condition);
}
