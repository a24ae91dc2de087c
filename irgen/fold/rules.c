// Reads a file of rules, a line at a time.
#include "irgen/fold/rules.h"

#include "frontend/support/embed.h"
#include "irgen/config.h"

EMBED_FILE(built_in_text, PPC_SOURCE_DIR "/irgen/fold/fold.rules");

enum { MOST_RULES = 2000, FIRST_FUEL = 200000 };

static void add_rule(RuleSet *rules, Rule *rule, bool is_trusted) {
  rule_find_places(rule);
  if (!is_trusted)
    rule_warn_if_hidden(rules, rule);
  bool is_unary = rule->from->kind == PATTERN_UNARY;
  g_ptr_array_add(rules->rules, rule);
  g_ptr_array_add(rules->by_root[rule_root(is_unary, is_unary ? (int)rule->from->unary
                                                              : (int)rule->from->binary)],
                  rule);
}

static RuleSet *read_rules(Arena *arena, const Source *source, WarningMode warnings,
                           bool is_trusted) {
  RuleSet *rules = ARENA_NEW(arena, RuleSet, arena, source, diagnostics_new(source, warnings),
                             g_ptr_array_new(), .fuel = FIRST_FUEL);
  for (int root = 0; root < RULE_ROOT_COUNT; root++)
    rules->by_root[root] = g_ptr_array_new();
  for (int line = 1; line <= source->line_count &&
                     diagnostics_error_count(rules->diagnostics) <= DIAGNOSTICS_MAX_SHOWN;
       line++) {
    Rule *rule = rule_parse(rules, line);
    if (rule && rules->rules->len == MOST_RULES) {
      diagnostics_error(rules->diagnostics, rule->name_range, "a file may hold at most %d rules",
                        MOST_RULES);
      break;
    }
    if (rule && rule_check(rules, rule))
      add_rule(rules, rule, is_trusted);
  }
  return rules;
}

RuleSet *rules_read(Arena *arena, const Source *source, WarningMode warnings) {
  RuleSet *rules = read_rules(arena, source, warnings, false);
  if (diagnostics_error_count(rules->diagnostics) && source_problem(source)) {
    diagnostics_discard(rules->diagnostics);
    diagnostics_error(rules->diagnostics, (Range){0}, "%s", source_problem(source));
  }
  return rules;
}

RuleSet *rules_built_in(void) {
  static RuleSet *rules;
  if (!rules) {
    Arena *arena = arena_new();
    const Source *source =
        source_new(arena, "fold.rules", built_in_text.start, embedded_size(&built_in_text));
    rules = read_rules(arena, source, WARNINGS_SHOWN, true);
  }
  return rules;
}

void rules_free(RuleSet *rules) {
  for (int root = 0; root < RULE_ROOT_COUNT; root++)
    g_ptr_array_unref(rules->by_root[root]);
  g_ptr_array_unref(rules->rules);
  diagnostics_free(rules->diagnostics);
  arena_free(rules->arena);
}
