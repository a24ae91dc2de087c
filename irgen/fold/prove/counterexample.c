// Writes out a wrong rule at work: the letters' values, what each side gives, and a program to try.
#include "irgen/fold/prove/prover.h"

typedef struct {
  Arena *arena;
  const Instance *instance;
  const Rule *rule;
  Outcome left, right;
  int call_count; // of the side that makes more
  // A call that the sides make for different copies of a letter, or -1. The program fails there.
  int failing_call;
  bool differs_in_place; // so each call and each division of the program gets a line of its own
  GPtrArray *helpers;    // rules that make the operators that PP cannot write
} Example;

#define TEXT(...) arena_printf(example->arena, __VA_ARGS__)

static const char *value_text(const Example *example, UppSort sort, int32_t value) {
  return sort == UPP_FLAG ? (value ? "true" : "false") : TEXT("%d", value);
}

static const char *letter_value(const Example *example, int letter, int calls) {
  return value_text(example, example->rule->letters[letter].sort,
                    example->instance->values[letter][calls].number);
}

static const Pattern *node_at(const Pattern *side, int place) {
  if (!side || side->place == place)
    return side;
  const Pattern *node = node_at(side->left, place);
  return node ? node : node_at(side->right, place);
}

// Returns -1 if the side makes no call of that rank.
static int letter_called(const Example *example, const Outcome *outcome, int rank) {
  const Pattern *node = node_at(example->rule->from, outcome->calls[rank].number);
  return node ? node->letter : -1;
}

static void compare_places(Example *example) {
  const Outcome *left = &example->left, *right = &example->right;
  int rank = 0;
  while (rank < example->call_count && left->calls[rank].number == right->calls[rank].number)
    rank++;
  bool is_other_copy = rank < example->call_count &&
                       letter_called(example, left, rank) == letter_called(example, right, rank);
  int before = left->evaluation.failure.number, after = right->evaluation.failure.number;
  example->failing_call = is_other_copy ? rank : -1;
  example->differs_in_place = is_other_copy || (before && after && before != after);
}

// Says which of the pattern's constants cannot be built, or returns NULL.
static const char *misfit(const Example *example, const Pattern *pattern) {
  if (!pattern)
    return NULL;
  Outcome outcome;
  instance_evaluate(example->instance, pattern, &outcome);
  if (!outcome.evaluation.is_misfit.number)
    return NULL;
  bool is_unary = pattern->kind == PATTERN_UNARY;
  const char *inside = pattern->kind == PATTERN_FUNCTION ? NULL : misfit(example, pattern->left);
  inside = inside || is_unary ? inside : misfit(example, pattern->right);
  if (inside)
    return inside;
  instance_evaluate(example->instance, is_unary ? pattern->right : pattern->left, &outcome);
  if (outcome.evaluation.failure.number)
    return "cannot be built: a constant in it divides by zero";
  return TEXT("cannot be built: %d does not fit %s", outcome.result.number,
              pattern->unary == UPP_SHIFT_LEFT ? "a shift" : "the 16-bit immediate of MIPS");
}

static void explain_side(const Example *example, const Outcome *outcome, GString *out) {
  int count = outcome->call_count.number;
  for (int rank = 0; rank < count; rank++)
    g_string_append_printf(out, "%s%s", rank ? ", then " : "calls ",
                           example->rule->letters[letter_called(example, outcome, rank)].name);
  g_string_append(out, count ? ", and " : "");
  if (outcome->evaluation.failure.number)
    g_string_append_printf(out, "fails, dividing %d by zero\n",
                           outcome->evaluation.dividend.number);
  else
    g_string_append_printf(out, "gives %s\n",
                           value_text(example, example->rule->from->sort, outcome->result.number));
}

static void explain_letter(const Example *example, int letter, GString *out) {
  Role role = example->instance->roles[letter];
  g_string_append_printf(out, "%s %s %s", example->rule->letters[letter].name,
                         role == AS_CALL ? "is a call that gives" : "=",
                         letter_value(example, letter, 0));
  for (int calls = 1; role != AS_CONSTANT && calls <= example->call_count - (role == AS_CALL);
       calls++)
    g_string_append_printf(out, ", %s after %d call%s", letter_value(example, letter, calls), calls,
                           calls == 1 ? "" : "s");
  g_string_append_c(out, '\n');
}

static const char *explanation(const Example *example) {
  g_autoptr(GString) out = g_string_new("");
  for (int i = 0; i < example->rule->letter_count; i++)
    explain_letter(example, i, out);
  explain_side(example, &example->left, g_string_append(out, "the left side "));
  g_string_append(out, "the right side ");
  if (example->right.evaluation.is_misfit.number)
    g_string_append_printf(out, "%s\n", misfit(example, example->rule->to));
  else
    explain_side(example, &example->right, out);
  if (example->differs_in_place)
    g_string_append(out, "and an error would be reported at another place in the source\n");
  return TEXT("%s", out->str);
}

static const char *in_pascal(Example *example, const Pattern *pattern);

static const char *operand(Example *example, const Pattern *pattern) {
  const char *text = in_pascal(example, pattern);
  return strpbrk(text, " -") ? TEXT("(%s)", text) : text;
}

static const char *unary_in_pascal(Example *example, const Pattern *pattern) {
  const char *inside = operand(example, pattern->left);
  if (!pattern->right)
    return TEXT(pattern->unary == UPP_NOT ? "not %s" : "-%s", inside);
  Outcome outcome;
  instance_evaluate(example->instance, pattern->right, &outcome);
  bool is_shift = pattern->unary == UPP_SHIFT_LEFT, is_sum = pattern->unary == UPP_ADD_CONSTANT;
  int32_t constant = is_shift ? value_power_of_two(&FULL_ARITHMETIC, outcome.result).number
                              : outcome.result.number;
  const char *sign = is_shift ? "*" : is_sum ? "+" : "<";
  const char *built = is_shift ? "<< log2(c)" : is_sum ? "c +" : "< c";
  char *helper = TEXT("set-up: a %s c => (%s)a if c = %d\n", sign, built, constant);
  if (!g_ptr_array_find_with_equal_func(example->helpers, helper, g_str_equal, NULL))
    g_ptr_array_add(example->helpers, helper);
  return TEXT("%s %s %d", inside, sign, constant);
}

static const char *in_pascal(Example *example, const Pattern *pattern) {
  const char *new_line = example->differs_in_place ? "\n    " : "";
  if (pattern->kind == PATTERN_NUMBER)
    return value_text(example, pattern->sort, pattern->number);
  if (pattern->kind == PATTERN_LETTER) {
    Role role = example->instance->roles[pattern->letter];
    const char *name = example->rule->letters[pattern->letter].name;
    if (role == AS_CONSTANT)
      return letter_value(example, pattern->letter, 0);
    return role == AS_CALL ? TEXT("%s%s()", new_line, name) : name;
  }
  if (pattern->kind == PATTERN_UNARY)
    return unary_in_pascal(example, pattern);
  Operator op = pattern->kind == PATTERN_BINARY      ? pattern->binary
                : pattern->function == FUNCTION_PLUS ? OP_ADD
                                                     : OP_MULTIPLY;
  const char *left = operand(example, pattern->left);
  return TEXT("%s%s%s %s", left, *new_line && operator_is_division(op) ? new_line : " ",
              OPERATORS[op].spelling, operand(example, pattern->right));
}

static const char *type_of(const Letter *letter) {
  return letter->sort == UPP_FLAG ? "boolean" : "integer";
}

static void assign_variables(const Example *example, int calls, const char *indent, GString *out) {
  for (int i = 0; i < example->rule->letter_count; i++)
    if (example->instance->roles[i] == AS_VARIABLE)
      g_string_append_printf(out, "%s%s := %s;\n", indent, example->rule->letters[i].name,
                             letter_value(example, i, calls));
}

static void write_function(const Example *example, int index, GString *out) {
  const Letter *letter = &example->rule->letters[index];
  g_string_append_printf(out, "function %s () : %s;\nbegin\n  writeln('%s is called');\n",
                         letter->name, type_of(letter), letter->name);
  for (int calls = 0; calls < example->call_count; calls++) {
    g_string_append_printf(out, "  if calls = %d then begin\n", calls);
    if (calls == example->failing_call)
      g_string_append_printf(out, "    writeln(1 / (calls - %d));\n", calls);
    assign_variables(example, calls + 1, "    ", out);
    g_string_append_printf(out, "    %s := %s\n  end;\n", letter->name,
                           letter_value(example, index, calls));
  }
  g_string_append(out, "  calls := calls + 1\nend;\n");
}

static const char *program(Example *example) {
  const Rule *rule = example->rule;
  g_autoptr(GString) variables = g_string_new("");
  g_autoptr(GString) functions = g_string_new("");
  g_autoptr(GString) assignments = g_string_new("");
  for (int i = 0; i < rule->letter_count; i++) {
    if (example->instance->roles[i] == AS_VARIABLE)
      g_string_append_printf(variables, " %s : %s;", rule->letters[i].name,
                             type_of(&rule->letters[i]));
    if (example->instance->roles[i] == AS_CALL)
      write_function(example, i, functions);
  }
  g_string_append(variables, functions->len ? " calls : integer;" : "");
  assign_variables(example, 0, "  ", assignments);
  return TEXT("program\n%s%sbegin\n%s  writeln(%s)\nend.\n",
              variables->len ? TEXT("var%s\n", variables->str) : "", functions->str,
              assignments->str, in_pascal(example, rule->from));
}

Counterexample counterexample_write(Arena *arena, const RuleSet *rules, const Instance *instance) {
  const Rule *rule = instance->rule;
  g_autoptr(GPtrArray) helpers = g_ptr_array_new();
  Example *example = &(Example){arena, instance, rule, .helpers = helpers};
  instance_evaluate(instance, rule->from, &example->left);
  instance_evaluate(instance, rule->to, &example->right);
  example->call_count = MAX(example->left.call_count.number, example->right.call_count.number);
  compare_places(example);
  Counterexample result = {explanation(example), program(example),
                           TEXT("%.*s\n", rule->range.end.offset - rule->range.begin.offset,
                                rules->source->text + rule->range.begin.offset)};
  for (guint i = 0; i < helpers->len; i++)
    result.rules = TEXT("%s%s", result.rules, (char *)helpers->pdata[i]);
  return result;
}
