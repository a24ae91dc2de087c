// Judges a rule: first on sample values, then with Z3.
#include "irgen/fold/prove/prover.h"

enum { FULL_WIDTH = 32, SMALL_WIDTH = 8, MOST_COUNTEREXAMPLES = 30 };

static void append_indented(GString *out, const char *lines) {
  for (size_t length; *lines; lines += length) {
    length = strcspn(lines, "\n") + 1;
    g_string_append_printf(out, "    %.*s", (int)length, lines);
  }
}

static bool show_by_program(const RuleSet *rules, const Instance *instance, GString *out) {
  Arena *arena = arena_new();
  Counterexample example = counterexample_write(arena, rules, instance);
  bool shows = trial_shows_difference(&example, instance->immediate_bits);
  if (shows) {
    append_indented(out, example.explanation);
    append_indented(g_string_append(out, "  This program shows it:\n"), example.program);
    g_string_append_printf(
        out,
        "  Run it with 'ppc -iupp%s -fno-fold', and then with -fold-rules and a file of just:\n",
        instance->immediate_bits == NARROW_IMMEDIATE_BITS ? " -target mips" : "");
    append_indented(out, example.rules);
  }
  arena_free(arena);
  return shows;
}

static void explain_without_program(const RuleSet *rules, const Instance *instance, GString *out) {
  Arena *arena = arena_new();
  const Rule *rule = instance->rule;
  const Pattern *computed = pattern_computed_part(rule, rule->from);
  append_indented(out, counterexample_write(arena, rules, instance).explanation);
  if (computed)
    g_string_append_printf(
        out, "  No program can show it, since ppc computes %.*s before it tries any rule.\n",
        computed->range.end.offset - computed->range.begin.offset,
        rules->source->text + computed->range.begin.offset);
  else
    g_string_append(out, "  ppc ran programs with such values, and none showed it: before the rule "
                         "could go wrong, their\n  constants were computed or it rewrote a part of "
                         "its own left side, or else it rewrote its result.\n");
  arena_free(arena);
}

// The plainest counterexample teaches the most, but the folder may never get to apply the rule to
// it.
static void show(const RuleSet *rules, Instance found, GRand *random, GString *out) {
  Instance first = found;
  sample_simplify(&first);
  g_string_append(out, "  Counterexample:\n");
  for (int i = 0; i < MOST_COUNTEREXAMPLES; i++) {
    Instance plain = found;
    sample_simplify(&plain);
    if (show_by_program(rules, &plain, out) || show_by_program(rules, &found, out))
      return;
    if (!sample_search(found.rule, instance_refutes, random, &found))
      break;
  }
  explain_without_program(rules, &first, out);
}

static const char *checked_instead(const Rule *rule) {
  Instance found;
  Answer answer = z3_search(rule, instance_refutes, SMALL_WIDTH, &found);
  if (answer == ANSWER_NO)
    return "It holds for all 8-bit values, which is no proof.";
  return answer == ANSWER_YES ? "It fails for some 8-bit values, so it may well be wrong."
                              : "It could not be checked for 8-bit values either.";
}

static Answer search(const Rule *rule, Question question, GRand *random, Instance *found) {
  return sample_search(rule, question, random, found)
             ? ANSWER_YES
             : z3_search(rule, question, FULL_WIDTH, found);
}

Verdict prove_rule(const RuleSet *rules, const Rule *rule, GString *out) {
  static const char *const NAMES[] = {"proved", "refuted", "not proved"};
  static const Verdict VERDICTS[] = {[ANSWER_NO] = VERDICT_PROVED,
                                     [ANSWER_YES] = VERDICT_REFUTED,
                                     [ANSWER_UNKNOWN] = VERDICT_NOT_PROVED,
                                     [ANSWER_ERROR] = VERDICT_NONE};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  Instance found;
  Verdict verdict = VERDICTS[search(rule, instance_refutes, random, &found)];
  if (verdict == VERDICT_NONE)
    return verdict;
  g_string_append_printf(out, "%s:%d: %s: %s\n", rules->source->name, rule->range.begin.line,
                         rule->name, NAMES[verdict]);
  if (verdict == VERDICT_REFUTED)
    show(rules, found, random, out);
  else if (verdict == VERDICT_NOT_PROVED)
    g_string_append_printf(out, "  Z3 gave up. %s\n", checked_instead(rule));
  else if (rule->condition && search(rule, instance_applies, random, &found) == ANSWER_NO)
    diagnostics_warning(rules->diagnostics, rule->condition->range,
                        "the rule '%s' is never applied: its condition never holds", rule->name);
  return verdict;
}
