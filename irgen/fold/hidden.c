// Warns of a rule that can never be applied. An earlier rule hides it if that one's left side is at
// least as general, and its condition follows from the later one's.
#include "irgen/fold/rules.h"

typedef struct {
  const Rule *earlier, *later;
  const Pattern *bindings[RULE_MOST_LETTERS]; // the earlier rule's letters, to parts of the later
  bool is_unknown;                            // a computation needed more than numbers
} Cover;

// Operators, numbers and letters all share the one field.
static bool same_top(const Pattern *a, const Pattern *b) {
  return a->kind == b->kind && a->number == b->number && a->sort == b->sort;
}

static bool same_pattern(const Pattern *a, const Pattern *b) {
  return a && b
             ? same_top(a, b) && same_pattern(a->left, b->left) && same_pattern(a->right, b->right)
             : a == b;
}

static bool covers(Cover *cover, const Pattern *general, const Pattern *special) {
  if (!general || !special)
    return general == special;
  if (general->kind != PATTERN_LETTER)
    return same_top(general, special) && covers(cover, general->left, special->left) &&
           covers(cover, general->right, special->right);
  const Pattern **binding = &cover->bindings[general->letter];
  if (*binding)
    return same_pattern(*binding, special);
  *binding = special;
  return general->sort == special->sort && (!cover->earlier->letters[general->letter].is_constant ||
                                            pattern_is_constant(cover->later, special));
}

static int32_t look_up(Computation *computation, const Pattern *pattern) {
  Cover *cover = computation->context;
  bool is_letter = pattern->kind == PATTERN_LETTER;
  const Pattern *bound = cover->bindings[is_letter ? pattern->letter : pattern->left->letter];
  cover->is_unknown |=
      is_letter ? bound->kind != PATTERN_NUMBER : !pattern_is_constant(cover->later, bound);
  return is_letter ? bound->number : true;
}

static bool is_conjunction(const Pattern *pattern) {
  return pattern->kind == PATTERN_BINARY && pattern->binary == OP_AND;
}

static bool is_among(Cover *cover, const Pattern *wanted, const Pattern *known) {
  if (known && is_conjunction(known))
    return is_among(cover, wanted, known->left) || is_among(cover, wanted, known->right);
  return covers(cover, wanted, known);
}

static bool follows(Cover *cover, const Pattern *wanted) {
  if (is_conjunction(wanted))
    return follows(cover, wanted->left) && follows(cover, wanted->right);
  cover->is_unknown = false;
  Computation narrow = {look_up, cover, .immediate_bits = NARROW_IMMEDIATE_BITS};
  Computation wide = {look_up, cover, .immediate_bits = WIDE_IMMEDIATE_BITS};
  bool holds = pattern_compute(&narrow, wanted) && pattern_compute(&wide, wanted);
  return (holds && !narrow.has_failed && !cover->is_unknown) ||
         is_among(cover, wanted, cover->later->condition);
}

// Only a division by zero is left for rules to see.
static const Pattern *computed_part(const Rule *rule, const Pattern *pattern) {
  if (!pattern || pattern->kind <= PATTERN_LETTER)
    return NULL;
  bool is_operator = pattern->kind == PATTERN_UNARY ||
                     (pattern->kind == PATTERN_BINARY && !operator_is_division(pattern->binary));
  if (is_operator && pattern_is_constant(rule, pattern))
    return pattern;
  const Pattern *part = computed_part(rule, pattern->left);
  return part ? part : computed_part(rule, pattern->right);
}

void rule_warn_if_hidden(RuleSet *rules, const Rule *rule) {
  const Pattern *computed = computed_part(rule, rule->from);
  if (computed) {
    diagnostics_warning(
        rules->diagnostics, computed->range,
        "the rule '%s' is never applied: ppc computes on constants before it tries any rule",
        rule->name);
    return;
  }
  for (guint i = 0; i < rules->rules->len; i++) {
    Cover cover = {rules->rules->pdata[i], .later = rule};
    const Rule *earlier = cover.earlier;
    if (covers(&cover, earlier->from, rule->from) &&
        (!earlier->condition || follows(&cover, earlier->condition))) {
      diagnostics_warning(rules->diagnostics, rule->from->range,
                          "the rule '%s' is never applied: the earlier rule '%s' always hides it",
                          rule->name, earlier->name);
      diagnostics_note(rules->diagnostics, earlier->from->range, "'%s' is here", earlier->name);
      return;
    }
  }
}
