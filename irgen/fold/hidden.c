// Warns of a rule that can never be applied. An earlier rule hides it if that one's left side is at
// least as general, and its condition follows from the later one's.
#include "irgen/fold/evaluate.h"

typedef struct {
  const Rule *earlier, *later;
  const Pattern *bindings[RULE_MOST_LETTERS]; // the earlier rule's letters, to parts of the later
  bool is_unknown;                            // a computation needed more than numbers
} Cover;

static bool covers(Cover *cover, const Pattern *general, const Pattern *special) {
  if (!general || !special)
    return general == special;
  if (general->kind != PATTERN_LETTER)
    return pattern_same_top(general, special) && covers(cover, general->left, special->left) &&
           covers(cover, general->right, special->right);
  const Pattern **binding = &cover->bindings[general->letter];
  if (*binding)
    return pattern_same(*binding, special);
  *binding = special;
  return general->sort == special->sort && (!cover->earlier->letters[general->letter].is_constant ||
                                            pattern_is_constant(cover->later, special));
}

static Value look_up(Evaluation *evaluation, const Pattern *pattern) {
  Cover *cover = evaluation->context;
  bool is_letter = pattern->kind == PATTERN_LETTER;
  const Pattern *bound = cover->bindings[is_letter ? pattern->letter : pattern->left->letter];
  cover->is_unknown |=
      is_letter ? bound->kind != PATTERN_NUMBER : !pattern_is_constant(cover->later, bound);
  return value_known(is_letter ? bound->number : true);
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
  Evaluation narrow = {&FULL_ARITHMETIC, NARROW_IMMEDIATE_BITS, look_up, .context = cover};
  Evaluation wide = {&FULL_ARITHMETIC, WIDE_IMMEDIATE_BITS, look_up, .context = cover};
  bool holds = evaluate_constant(&narrow, wanted).number && evaluate_constant(&wide, wanted).number;
  return (holds && !narrow.failure.number && !cover->is_unknown) ||
         is_among(cover, wanted, cover->later->condition);
}

void rule_warn_if_hidden(RuleSet *rules, const Rule *rule) {
  const Pattern *computed = pattern_computed_part(rule, rule->from);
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
