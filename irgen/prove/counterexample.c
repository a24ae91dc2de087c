// Shows a wrong rule at work: the letters' values, what each side gives, and a program to try.
#include "irgen/prove/prover.h"

typedef struct {
  Arena *arena;
  const Rule *rule;
  const Model *model;
  GString *calls; // the letters called so far, in order
  int call_count;
  int most_calls;     // of either side
  GPtrArray *helpers; // rules that make the operators that PP cannot write
} Example;

#define TEXT(...) arena_printf(example->arena, __VA_ARGS__)

static const char *value_text(const Example *example, UppSort sort, int32_t value) {
  return sort == UPP_FLAG ? (value ? "true" : "false") : TEXT("%d", value);
}

static const char *letter_value(const Example *example, int letter, int calls) {
  return value_text(example, example->rule->letters[letter].sort,
                    example->model->values[letter][calls]);
}

static int32_t look_up(Computation *computation, const Pattern *pattern) {
  Example *example = computation->context;
  Role role = example->model->roles[pattern->letter];
  int32_t value =
      example->model->values[pattern->letter][role == AS_CONSTANT ? 0 : example->call_count];
  if (role == AS_CALL && !computation->has_failed) {
    g_string_append_printf(example->calls, "%s%s", example->call_count++ ? ", then " : "calls ",
                           example->rule->letters[pattern->letter].name);
    example->most_calls = MAX(example->most_calls, example->call_count);
  }
  return value;
}

// Returns the text of a constant that does not fit its operator, or NULL.
static const char *misfit(Example *example, const Pattern *pattern) {
  if (!pattern)
    return NULL;
  if (pattern->kind == PATTERN_UNARY && pattern->right) {
    Computation computation = {look_up, example, .immediate_bits = example->model->immediate_bits};
    int32_t constant = pattern_compute(&computation, pattern->right);
    if (computation.has_failed)
      return "cannot be built: a constant in it divides by zero";
    if (!unary_holds(pattern->unary, computation.immediate_bits, constant))
      return TEXT("cannot be built: %d does not fit %s", constant,
                  pattern->unary == UPP_SHIFT_LEFT ? "a shift" : "the 16-bit immediate of MIPS");
  }
  const char *inside = misfit(example, pattern->left);
  return inside ? inside : misfit(example, pattern->right);
}

static const char *outcome(Example *example, const Pattern *side) {
  if (misfit(example, side))
    return misfit(example, side);
  g_string_truncate(example->calls, 0);
  example->call_count = 0;
  Computation computation = {look_up, example, .immediate_bits = example->model->immediate_bits};
  int32_t value = pattern_compute(&computation, side);
  const char *end = computation.has_failed
                        ? TEXT("fails, dividing %d by zero", computation.dividend)
                        : TEXT("gives %s", value_text(example, side->sort, value));
  return TEXT("%s%s%s", example->calls->str, example->call_count ? ", and " : "", end);
}

static void print_letter(const Example *example, int letter, GString *out) {
  Role role = example->model->roles[letter];
  g_string_append_printf(out, "    %s %s %s", example->rule->letters[letter].name,
                         role == AS_CALL ? "is a call that gives" : "=",
                         letter_value(example, letter, 0));
  for (int calls = 1; role != AS_CONSTANT && calls <= example->most_calls - (role == AS_CALL);
       calls++)
    g_string_append_printf(out, ", %s after %d call%s", letter_value(example, letter, calls), calls,
                           calls == 1 ? "" : "s");
  g_string_append_c(out, '\n');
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
  int32_t constant = pattern_compute(
      &(Computation){look_up, example, .immediate_bits = WIDE_IMMEDIATE_BITS}, pattern->right);
  bool is_shift = pattern->unary == UPP_SHIFT_LEFT, is_sum = pattern->unary == UPP_ADD_CONSTANT;
  const char *rest = TEXT("%s %d",
                          is_shift ? "*"
                          : is_sum ? "+"
                                   : "<",
                          is_shift ? upp_unary_apply(UPP_SHIFT_LEFT, constant, 1) : constant);
  g_ptr_array_add(example->helpers, TEXT("set-up: a %s => (%s)a if c = %s", TEXT("%c c", *rest),
                                         is_shift ? "<< log2(c)"
                                         : is_sum ? "c +"
                                                  : "< c",
                                         rest + 2));
  return TEXT("%s %s", inside, rest);
}

static const char *in_pascal(Example *example, const Pattern *pattern) {
  if (pattern->kind == PATTERN_NUMBER)
    return value_text(example, pattern->sort, pattern->number);
  if (pattern->kind == PATTERN_LETTER) {
    Role role = example->model->roles[pattern->letter];
    return role == AS_CONSTANT ? letter_value(example, pattern->letter, 0)
                               : TEXT("%s%s", example->rule->letters[pattern->letter].name,
                                      role == AS_CALL ? "()" : "");
  }
  if (pattern->kind == PATTERN_UNARY)
    return unary_in_pascal(example, pattern);
  Operator op = pattern->kind == PATTERN_BINARY      ? pattern->binary
                : pattern->function == FUNCTION_PLUS ? OP_ADD
                                                     : OP_MULTIPLY;
  const char *left = operand(example, pattern->left);
  return TEXT("%s %s %s", left, OPERATORS[op].spelling, operand(example, pattern->right));
}

static const char *type_of(const Letter *letter) {
  return letter->sort == UPP_FLAG ? "boolean" : "integer";
}

static void assign_variables(const Example *example, int calls, const char *indent, GString *out) {
  for (int i = 0; i < example->rule->letter_count; i++)
    if (example->model->roles[i] == AS_VARIABLE)
      g_string_append_printf(out, "      %s%s := %s;\n", indent, example->rule->letters[i].name,
                             letter_value(example, i, calls));
}

static void print_function(const Example *example, int index, GString *out) {
  const Letter *letter = &example->rule->letters[index];
  g_string_append_printf(out,
                         "    function %s () : %s;\n    begin\n      writeln('%s is called');\n",
                         letter->name, type_of(letter), letter->name);
  for (int calls = 0; calls < example->most_calls; calls++) {
    g_string_append_printf(out, "      if calls = %d then begin\n", calls);
    assign_variables(example, calls + 1, "  ", out);
    g_string_append_printf(out, "        %s := %s\n      end;\n", letter->name,
                           letter_value(example, index, calls));
  }
  g_string_append(out, "      calls := calls + 1\n    end;\n");
}

static void print_program(Example *example, GString *out) {
  const Rule *rule = example->rule;
  g_autoptr(GString) variables = g_string_new("");
  g_autoptr(GString) functions = g_string_new("");
  for (int i = 0; i < rule->letter_count; i++) {
    if (example->model->roles[i] == AS_VARIABLE)
      g_string_append_printf(variables, " %s : %s;", rule->letters[i].name,
                             type_of(&rule->letters[i]));
    if (example->model->roles[i] == AS_CALL)
      print_function(example, i, functions);
  }
  g_string_append(variables, functions->len ? " calls : integer;" : "");
  g_string_append_printf(out, "    program\n%s%s    begin\n",
                         variables->len ? TEXT("    var%s\n", variables->str) : "", functions->str);
  assign_variables(example, 0, "", out);
  g_string_append_printf(out, "      writeln(%s)\n    end.\n", in_pascal(example, rule->from));
}

void counterexample_print(const RuleSet *rules, const Rule *rule, const Model *model,
                          GString *out) {
  g_autoptr(GString) calls = g_string_new("");
  g_autoptr(GPtrArray) helpers = g_ptr_array_new();
  Example example = {arena_new(), rule, model, calls, .helpers = helpers};
  const char *before = outcome(&example, rule->from), *after = outcome(&example, rule->to);
  g_string_append(out, "  Counterexample:\n");
  for (int i = 0; i < rule->letter_count; i++)
    print_letter(&example, i, out);
  g_string_append_printf(out,
                         "    the left side %s\n    the right side %s\n  This program shows it:\n",
                         before, after);
  print_program(&example, out);
  g_string_append_printf(out,
                         "  Run it with 'ppc -iupp%s -fno-fold', and then with -fold-rules and a "
                         "file of just:\n    %.*s\n",
                         model->immediate_bits == NARROW_IMMEDIATE_BITS ? " -target mips" : "",
                         rule->range.end.offset - rule->range.begin.offset,
                         rules->source->text + rule->range.begin.offset);
  for (guint i = 0; i < helpers->len; i++)
    if (!g_ptr_array_find_with_equal_func(&(GPtrArray){helpers->pdata, i}, helpers->pdata[i],
                                          g_str_equal, NULL))
      g_string_append_printf(out, "    %s\n", (char *)helpers->pdata[i]);
  arena_free(example.arena);
}
