// Asks Z3 about each rule, and says what came of it.
#include "irgen/prove/prover.h"

#include "irgen/system/files.h"

enum { FULL_WIDTH = 32, SMALL_WIDTH = 8 };

// The plainest counterexample teaches the most.
static void simplify(const Rule *rule, Model *model) {
  static const Search SEARCHES[] = {
      {FULL_WIDTH, true, true}, {FULL_WIDTH, false, true}, {FULL_WIDTH, true, false}};
  for (size_t i = 0; i < G_N_ELEMENTS(SEARCHES); i++)
    if (z3_search(rule, SEARCHES[i], model) == ANSWER_FOUND)
      return;
}

static const char *checked_instead(const Rule *rule) {
  Model model;
  Answer answer = z3_search(rule, (Search){.width = SMALL_WIDTH}, &model);
  if (answer == ANSWER_NONE)
    return "It holds for all 8-bit values, which is no proof.";
  return answer == ANSWER_FOUND ? "It fails for some 8-bit values, so it may well be wrong."
                                : "It could not be checked for 8-bit values either.";
}

static Answer judge(const RuleSet *rules, const Rule *rule, GString *out) {
  Model model;
  Answer answer = z3_search(rule, (Search){.width = FULL_WIDTH}, &model);
  if (answer == ANSWER_UNKNOWN &&
      z3_search(rule, (Search){FULL_WIDTH, .is_small = true}, &model) == ANSWER_FOUND)
    answer = ANSWER_FOUND;
  if (answer == ANSWER_ERROR)
    return answer;
  static const char *const VERDICTS[] = {"proved", "refuted", "not proved"};
  g_string_append_printf(out, "%s:%d: %s: %s\n", rules->source->name, rule->range.begin.line,
                         rule->name, VERDICTS[answer]);
  if (answer == ANSWER_UNKNOWN)
    g_string_append_printf(out, "  Z3 gave up after %d s. %s\n", Z3_SECONDS, checked_instead(rule));
  if (answer == ANSWER_FOUND) {
    simplify(rule, &model);
    counterexample_print(rules, rule, &model, out);
  }
  return answer;
}

bool prove_rules(const RuleSet *rules) {
  int counts[ANSWER_ERROR] = {0};
  g_autoptr(GString) out = g_string_new("");
  for (guint i = 0; i < rules->rules->len; i++) {
    Answer answer = judge(rules, rules->rules->pdata[i], g_string_truncate(out, 0));
    if (answer == ANSWER_ERROR || !file_write("-", out->str, out->len, false))
      return false;
    counts[answer]++;
  }
  guint total = rules->rules->len;
  g_string_printf(out, "%u rule%s: %d proved", total, total == 1 ? "" : "s", counts[ANSWER_NONE]);
  if (counts[ANSWER_FOUND])
    g_string_append_printf(out, ", %d refuted", counts[ANSWER_FOUND]);
  if (counts[ANSWER_UNKNOWN])
    g_string_append_printf(out, ", %d not proved", counts[ANSWER_UNKNOWN]);
  g_string_append_c(out, '\n');
  return file_write("-", out->str, out->len, false) && counts[ANSWER_NONE] == (int)total;
}
