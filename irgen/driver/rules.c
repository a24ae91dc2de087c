// The user's own fold rules, and the actions that are about rules.
#include "irgen/driver/products.h"

#include "irgen/prove/prove.h"

bool report_on_rules(RuleSet *rules) {
  bool is_usable = !diagnostics_are_fatal(rules->diagnostics);
  diagnostics_print(rules->diagnostics, stderr, wants_colour());
  diagnostics_discard(rules->diagnostics);
  return is_usable;
}

RuleSet *load_rules(const Options *options) {
  Arena *arena = arena_new();
  const Source *source = read_source(arena, options->rules);
  if (!source) {
    arena_free(arena);
    return NULL;
  }
  g_autoptr(RuleSet) rules = rules_read(arena, source, options->warnings);
  return report_on_rules(rules) ? g_steal_pointer(&rules) : NULL;
}

int act_on_rules(const Options *options) {
  const RuleSet *rules = options->settings.rules ? options->settings.rules : rules_built_in();
  if (options->action == ACTION_PROVE_RULES)
    return !prove_rules(rules);
  return !write_output(options, options->output ? options->output : "-", rules->source->text,
                       (size_t)rules->source->length, false);
}
