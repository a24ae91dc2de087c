// The user's own fold rules, and the actions that are about rules.
#include "irgen/driver/products.h"

#include "frontend/support/files.h"
#include "irgen/fold/prove/prove.h"

RuleSet *load_rules(const Options *options) {
  Arena *arena = arena_new();
  const Source *source = source_read(arena, options->rules, SOURCE_MAX_BYTES);
  if (!source) {
    arena_free(arena);
    return NULL;
  }
  g_autoptr(RuleSet) rules = rules_read(arena, source, options->warnings);
  return diagnostics_publish(rules->diagnostics) ? g_steal_pointer(&rules) : NULL;
}

// Prints each verdict as it is reached. Returns whether all the rules are proved.
static bool prove_rules(RuleSet *rules) {
  int counts[VERDICT_NONE] = {0};
  g_autoptr(GString) out = g_string_new("");
  show_messages();
  guint total = rules->rules->len;
  for (guint i = 0; i < total; i++) {
    Verdict verdict = prove_rule(rules, rules->rules->pdata[i], g_string_truncate(out, 0));
    if (verdict == VERDICT_NONE || !file_write("-", out->str, out->len, false))
      return false;
    counts[verdict]++;
  }
  bool are_usable = diagnostics_publish(rules->diagnostics);
  show_messages();
  g_string_printf(out, "%u rule%s: %d proved", total, total == 1 ? "" : "s",
                  counts[VERDICT_PROVED]);
  if (counts[VERDICT_REFUTED])
    g_string_append_printf(out, ", %d refuted", counts[VERDICT_REFUTED]);
  if (counts[VERDICT_NOT_PROVED])
    g_string_append_printf(out, ", %d not proved", counts[VERDICT_NOT_PROVED]);
  g_string_append_c(out, '\n');
  return file_write("-", out->str, out->len, false) && are_usable &&
         counts[VERDICT_PROVED] == (int)total;
}

int act_on_rules(const Options *options) {
  RuleSet *rules = options->settings.rules ? options->settings.rules : rules_built_in();
  if (options->action == ACTION_PROVE_RULES)
    return !prove_rules(rules);
  return !write_output(options, options->output ? options->output : "-", rules->source->text,
                       (size_t)rules->source->length, false);
}
