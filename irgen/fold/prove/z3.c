// Asks Z3 whether a rule has an instance of some kind.
//
// Z3 proves a ring's laws by putting polynomials in a normal form, which it cannot do through a
// choice. So the formula lists cases: each role of each letter, each width of an immediate, and
// each amount of a shift.
#include "irgen/fold/prove/prover.h"

#include "frontend/support/messages.h"
#include "frontend/support/process.h"

#include <unistd.h>

enum { MOST_CASES = 5000 };

// Z3 counts its own steps, so its verdict does not depend on how busy the machine is.
#define EFFORT "rlimit=10000000"

typedef struct {
  Instance instance; // the case being written
  Question question;
  Value roles[RULE_MOST_LETTERS];
} Writer;

#define APPLY(op, left, right) value_apply(writer->instance.arithmetic, op, left, right)

static bool has_as_part(const Pattern *pattern, int letter,
                        const Pattern *(*part)(const Pattern *)) {
  if (!pattern)
    return false;
  const Pattern *inside = part(pattern);
  return (inside && inside->kind == PATTERN_LETTER && inside->letter == letter) ||
         has_as_part(pattern->left, letter, part) || has_as_part(pattern->right, letter, part);
}

static const Pattern *shift_amount(const Pattern *pattern) {
  return pattern->kind == PATTERN_UNARY && pattern->unary == UPP_SHIFT_LEFT ? pattern->right : NULL;
}

static const Pattern *tested_as_power(const Pattern *pattern) {
  return pattern->kind == PATTERN_FUNCTION && pattern->function == FUNCTION_POWER2 ? pattern->left
                                                                                   : NULL;
}

static const Pattern *tested_as_constant(const Pattern *pattern) {
  return pattern->kind == PATTERN_FUNCTION && pattern->function == FUNCTION_CONSTANT ? pattern->left
                                                                                     : NULL;
}

static Value ask_in_each_case(Writer *writer, int letter, int room);

// Unless the rule can tell them apart, a constant is just a variable that does not change.
static Value ask_in_each_role(Writer *writer, int letter, int room) {
  bool may_be_constant = has_as_part(writer->instance.rule->condition, letter, tested_as_constant);
  Value answer = value_known(false);
  for (Role role = AS_VARIABLE; role <= (may_be_constant ? AS_CONSTANT : AS_CALL); role++) {
    writer->instance.roles[letter] = role;
    Value is_case = APPLY(OP_EQUAL, writer->roles[letter], value_known((int32_t)role));
    answer =
        APPLY(OP_OR, answer, APPLY(OP_AND, is_case, ask_in_each_case(writer, letter + 1, room)));
  }
  return answer;
}

static Value ask_for_each_amount(Writer *writer, int letter, int room) {
  Instance *instance = &writer->instance;
  const Rule *rule = instance->rule;
  bool is_amount =
      has_as_part(rule->from, letter, shift_amount) || has_as_part(rule->to, letter, shift_amount);
  bool is_listed = is_amount || has_as_part(rule->condition, letter, tested_as_power);
  int count = is_listed && room > instance->arithmetic->width ? instance->arithmetic->width : 0;
  Value *constant = instance->values[letter], unknown = *constant;
  Value answer = value_known(false), is_other = value_known(true);
  instance->roles[letter] = AS_CONSTANT;
  for (int i = 0; i <= count; i++) {
    *constant = i == count  ? unknown
                : is_amount ? value_known(i)
                            : value_power_of_two(instance->arithmetic, value_known(i));
    Value is_case = i < count ? APPLY(OP_EQUAL, unknown, *constant) : is_other;
    Value in_case = ask_in_each_case(writer, letter + 1, room / (count + 1));
    answer = APPLY(OP_OR, answer, APPLY(OP_AND, is_case, in_case));
    is_other = APPLY(OP_AND, is_other, value_not(instance->arithmetic, is_case));
  }
  return answer;
}

// Goes through the cases of the letters from that one on. Their constants may make `room` cases.
static Value ask_in_each_case(Writer *writer, int letter, int room) {
  const Rule *rule = writer->instance.rule;
  if (letter == rule->letter_count)
    return writer->question(&writer->instance);
  return (rule->letters[letter].is_constant ? ask_for_each_amount : ask_in_each_role)(writer,
                                                                                      letter, room);
}

// `names` lists the unknowns, in the order in which Z3 will give their values.
static Value declare(const Arithmetic *arithmetic, UppSort sort, GString *names) {
  char *name = arena_printf(arithmetic->arena, "v.%zu", names->len);
  g_string_append_printf(arithmetic->definitions, "(declare-const %s Word)\n", name);
  if (sort == UPP_FLAG)
    g_string_append_printf(arithmetic->definitions, "(assert (bvule %s one))\n", name);
  g_string_append_printf(names, " %s", name);
  return (Value){.term = name};
}

static void write_formula(const Rule *rule, Question question, int width, GString *out) {
  g_autoptr(GHashTable) terms = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) names = g_string_new("");
  Arithmetic arithmetic = {width, arena_new(), out, terms};
  Writer *writer = &(Writer){{rule, .arithmetic = &arithmetic}, .question = question};
  g_string_append_printf(
      out,
      "(define-sort Word () (_ BitVec %d))\n(define-const zero Word (_ bv0 %d))\n"
      "(define-const one Word (_ bv1 %d))\n",
      width, width, width);
  Value bits = declare(&arithmetic, UPP_WORD, names), answer = value_known(false);
  int room = MOST_CASES / 2;
  for (int i = 0; i < rule->letter_count; i++) {
    writer->roles[i] = declare(&arithmetic, UPP_WORD, names);
    for (int calls = 0; calls <= rule_call_count(rule); calls++)
      writer->instance.values[i][calls] = declare(&arithmetic, rule->letters[i].sort, names);
    room /= rule->letters[i].is_constant ? 1 : 2;
  }
  for (int immediate_bits = width / 2; immediate_bits <= width; immediate_bits *= 2) {
    writer->instance.immediate_bits = immediate_bits;
    Value is_case = APPLY(OP_EQUAL, bits, value_known(immediate_bits));
    answer = APPLY(OP_OR, answer, APPLY(OP_AND, is_case, ask_in_each_case(writer, 0, room)));
  }
  g_string_append_printf(
      out,
      "(assert (= one %s))\n"
      "(check-sat-using (then simplify (using-params simplify :som true) qfbv))\n"
      "(get-value (%s))\n",
      value_term(&arithmetic, answer), names->str);
  arena_free(arithmetic.arena);
}

static int32_t next_value(const char **text) {
  const char *start = strstr(*text, "#x");
  return start ? wrap32((int64_t)g_ascii_strtoull(start + 2, (char **)text, 16)) : 0;
}

static void read_instance(const Rule *rule, const char *text, Instance *found) {
  *found = (Instance){rule, &FULL_ARITHMETIC, .immediate_bits = next_value(&text)};
  for (int i = 0; i < rule->letter_count; i++) {
    uint32_t role = (uint32_t)next_value(&text);
    found->roles[i] = rule->letters[i].is_constant ? AS_CONSTANT : MIN(role, AS_CONSTANT);
    for (int calls = 0; calls <= rule_call_count(rule); calls++)
      found->values[i][calls] = value_known(next_value(&text));
  }
}

static bool run(const GString *formula, GString *answer) {
  int input = descriptor_in_memory(formula->str, formula->len);
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, "z3", "-smt2", "-memory:2000", EFFORT, "-in", NULL);
  bool has_run = input >= 0 && command_read(command, "the prover", input, answer);
  close(input);
  return has_run;
}

Answer z3_search(const Rule *rule, Question question, int width, Instance *found) {
  g_autoptr(GString) formula = g_string_new("");
  g_autoptr(GString) answer = g_string_new("");
  write_formula(rule, question, width, formula);
  if (!run(formula, answer))
    return ANSWER_ERROR;
  if (g_str_has_prefix(answer->str, "unsat\n"))
    return ANSWER_NO;
  if (g_str_has_prefix(answer->str, "sat\n")) {
    read_instance(rule, answer->str, found);
    return ANSWER_YES;
  }
  if (g_str_has_prefix(answer->str, "unknown") || strstr(answer->str, "resource limit") ||
      strstr(answer->str, "canceled") || strstr(answer->str, "out of memory"))
    return ANSWER_UNKNOWN;
  complain("the prover, 'z3', gave no verdict on the rule '%s': %.200s", rule->name,
           g_strchomp(answer->str));
  return ANSWER_ERROR;
}
