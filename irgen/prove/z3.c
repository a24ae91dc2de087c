// Runs Z3 on one question, and reads its answer.
#include "irgen/prove/prover.h"

#include "irgen/system/complain.h"
#include "irgen/system/process.h"

#include <string.h>
#include <unistd.h>

static int32_t next_value(const char **text) {
  const char *start = strstr(*text, "#x");
  return start ? wrap32((int64_t)g_ascii_strtoull(start + 2, (char **)text, 16)) : 0;
}

// The values come in the order in which the formula declared them.
static void read_model(const Rule *rule, const char *text, Model *model) {
  *model = (Model){.immediate_bits = next_value(&text)};
  for (int i = 0; i < rule->letter_count; i++) {
    bool is_constant = rule->letters[i].is_constant;
    model->roles[i] = is_constant ? AS_CONSTANT : (Role)next_value(&text);
    for (int calls = 0; calls <= (is_constant ? 0 : formula_call_count(rule)); calls++)
      model->values[i][calls] = next_value(&text);
  }
}

static bool run(const GString *formula, GString *answer) {
  int input = descriptor_in_memory(formula->str, formula->len);
  g_autofree char *limit = g_strdup_printf("-T:%d", Z3_SECONDS);
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, "z3", "-smt2", "-memory:2000", limit, "-in", NULL);
  bool has_run = input >= 0 && command_read(command, "the prover", input, answer);
  close(input);
  return has_run;
}

Answer z3_search(const Rule *rule, Search search, Model *model) {
  g_autoptr(GString) formula = g_string_new("");
  g_autoptr(GString) answer = g_string_new("");
  formula_write(rule, search, formula);
  if (!run(formula, answer))
    return ANSWER_ERROR;
  if (g_str_has_prefix(answer->str, "unsat\n"))
    return ANSWER_NONE;
  if (g_str_has_prefix(answer->str, "sat\n")) {
    read_model(rule, answer->str, model);
    return ANSWER_FOUND;
  }
  if (g_str_has_prefix(answer->str, "timeout") || g_str_has_prefix(answer->str, "unknown") ||
      strstr(answer->str, "out of memory"))
    return ANSWER_UNKNOWN;
  complain("the prover, 'z3', gave no verdict on the rule '%s': %.200s", rule->name,
           g_strchomp(answer->str));
  return ANSWER_ERROR;
}
