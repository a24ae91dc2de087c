// Says in SMT-LIB that a rule is wrong. Every value is a bit vector; a boolean is 0 or 1.
//
// Z3 proves a ring's laws by putting polynomials in a normal form, which it cannot do through a
// choice. So the formula lists cases: each role of each letter, each width of an immediate, and
// each amount of a shift.
#include "irgen/prove/prover.h"

enum { MOST_CASES = 5000, BITS_PER_CALL = 4, TRACE_BITS = BITS_PER_CALL * MOST_CALLS };

// Terms for the state of an evaluation.
typedef struct {
  const char *is_reached; // no `and` or `or` has cut it short
  const char *calls, *trace;
  const char *has_failed, *dividend;
  const char *misfits; // a constant that it built does not fit its operator
  int most_calls;
} State;

typedef struct {
  Arena *arena;
  const Rule *rule;
  int width;
  GString *out;
  int open_lets;
  State state;
  // The case being written:
  const char *bits;
  Role roles[RULE_MOST_LETTERS];
  const char *constants[RULE_MOST_LETTERS];
} Writer;

#define TERM(...) arena_printf(writer->arena, __VA_ARGS__)
// Names a term, so that using it twice does not repeat it.
#define LET(...) let(writer, TERM(__VA_ARGS__))

static const char *let(Writer *writer, const char *term) {
  g_string_append_printf(writer->out, "(let ((t.%d %s))\n", writer->open_lets, term);
  return TERM("t.%d", writer->open_lets++);
}

static const char *number(const Writer *writer, int64_t value) {
  return TERM("(_ bv%lu %d)", (uint64_t)value & ((1UL << writer->width) - 1), writer->width);
}

static const char *flag(Writer *writer, const char *test) {
  return LET("(ite %s one zero)", test);
}

static const char *write_pattern(Writer *writer, const Pattern *pattern);

static const char *write_letter(Writer *writer, int letter) {
  if (writer->rule->letters[letter].is_constant)
    return writer->constants[letter];
  State *state = &writer->state;
  const char *value = TERM("v.%d.0", letter);
  for (int calls = 1; writer->roles[letter] != AS_CONSTANT && calls <= state->most_calls; calls++)
    value = LET("(ite (= %s %s) v.%d.%d %s)", state->calls, number(writer, calls), letter, calls,
                value);
  if (writer->roles[letter] != AS_CALL)
    return value;
  state->most_calls++;
  state->calls = LET("(bvadd %s (ite %s one zero))", state->calls, state->is_reached);
  state->trace = LET("(ite (and %s (not %s)) (bvadd (bvshl %s (_ bv%d %d)) (_ bv%d %d)) %s)",
                     state->is_reached, state->has_failed, state->trace, BITS_PER_CALL, TRACE_BITS,
                     letter + 1, TRACE_BITS, state->trace);
  return value;
}

static const char *write_logic(Writer *writer, const Pattern *pattern) {
  const char *left = write_pattern(writer, pattern->left), *outside = writer->state.is_reached;
  const char *goes_on = LET("(= %s %s)", left, pattern->binary == OP_AND ? "one" : "zero");
  writer->state.is_reached = LET("(and %s %s)", outside, goes_on);
  const char *right = write_pattern(writer, pattern->right);
  writer->state.is_reached = outside;
  return LET("(ite %s %s %s)", goes_on, right, left);
}

static const char *write_binary(Writer *writer, Operator op, const Pattern *pattern) {
  static const char *const NAMES[] = {"bvadd", "bvsub", "bvmul", "bvsdiv", "bvsrem",  "bvslt",
                                      "bvsle", "bvsgt", "bvsge", "=",      "distinct"};
  const char *left = write_pattern(writer, pattern->left),
             *right = write_pattern(writer, pattern->right);
  State *state = &writer->state;
  if (operator_is_division(op)) {
    const char *fails =
        LET("(and %s (not %s) (= %s zero))", state->is_reached, state->has_failed, right);
    state->dividend = LET("(ite %s %s %s)", fails, left, state->dividend);
    state->has_failed = LET("(or %s %s)", state->has_failed, fails);
  }
  const char *result = LET("(%s %s %s)", NAMES[op], left, right);
  return operator_is_comparison(op) ? flag(writer, result) : result;
}

// A shift is written as a product, to keep it a polynomial.
static const char *write_unary(Writer *writer, const Pattern *pattern) {
  if (!pattern->right)
    return LET(pattern->unary == UPP_NOT ? "(bvsub one %s)" : "(bvneg %s)",
               write_pattern(writer, pattern->left));
  State outside = writer->state;
  writer->state =
      (State){"true", .has_failed = "false", .dividend = "zero", .misfits = outside.misfits};
  const char *constant = write_pattern(writer, pattern->right);
  const char *fits = pattern->unary == UPP_SHIFT_LEFT
                         ? TERM("(bvult %s %s)", constant, number(writer, writer->width))
                         : TERM("(fits %s %s)", writer->bits, constant);
  outside.misfits =
      LET("(or %s %s (not %s))", writer->state.misfits, writer->state.has_failed, fits);
  writer->state = outside;
  const char *operand = write_pattern(writer, pattern->left);
  if (pattern->unary == UPP_LESS_THAN)
    return flag(writer, TERM("(bvslt %s %s)", operand, constant));
  return LET(pattern->unary == UPP_SHIFT_LEFT ? "(bvmul %s (bvshl one %s))" : "(bvadd %s %s)",
             operand, constant);
}

static const char *write_function(Writer *writer, const Pattern *call) {
  if (call->right)
    return write_binary(writer, call->function == FUNCTION_PLUS ? OP_ADD : OP_MULTIPLY, call);
  if (call->function == FUNCTION_PURE)
    return writer->roles[call->left->letter] != AS_CALL ? "one" : "zero";
  if (call->function == FUNCTION_CONSTANT)
    return writer->roles[call->left->letter] == AS_CONSTANT ? "one" : "zero";
  const char *value = write_pattern(writer, call->left);
  if (call->function == FUNCTION_LOG2)
    return LET("(log2 %s)", value);
  return flag(writer, call->function == FUNCTION_FITS ? TERM("(fits %s %s)", writer->bits, value)
                                                      : TERM("(power2 %s)", value));
}

static const char *write_pattern(Writer *writer, const Pattern *pattern) {
  switch (pattern->kind) {
  case PATTERN_NUMBER: // in fewer bits, the extreme numbers stay extreme
    return number(writer, ABS((int64_t)pattern->number) >= INT32_MAX
                              ? (int64_t)pattern->number >> (32 - writer->width)
                              : pattern->number);
  case PATTERN_LETTER:
    return write_letter(writer, pattern->letter);
  case PATTERN_UNARY:
    return write_unary(writer, pattern);
  case PATTERN_BINARY:
    return operator_is_logical(pattern->binary) ? write_logic(writer, pattern)
                                                : write_binary(writer, pattern->binary, pattern);
  case PATTERN_FUNCTION:
    return write_function(writer, pattern);
  }
  g_assert_not_reached();
}

static const char *write_side(Writer *writer, const Pattern *side, State *end) {
  writer->state =
      (State){"true", "zero", TERM("(_ bv0 %d)", TRACE_BITS), "false", "zero", "false", 0};
  const char *value = side ? write_pattern(writer, side) : "one";
  *end = writer->state;
  return value;
}

static void write_wrong(Writer *writer) {
  const Rule *rule = writer->rule;
  writer->open_lets = 0;
  State condition, left, right;
  const char *holds = write_side(writer, rule->condition, &condition);
  const char *before = write_side(writer, rule->from, &left),
             *after = write_side(writer, rule->to, &right);
  const char *agree = TERM("(and (= %s %s) (= %s %s) (= %s %s) (or %s (= %s %s)))", left.trace,
                           right.trace, left.has_failed, right.has_failed, left.dividend,
                           right.dividend, left.has_failed, before, after);
  g_string_append_printf(writer->out, "(and (= %s one) (not %s) (not %s) (or %s (not %s)))", holds,
                         condition.has_failed, left.misfits, right.misfits, agree);
  for (int i = 0; i < writer->open_lets; i++)
    g_string_append_c(writer->out, ')');
}

static int letter_count_of(const Rule *rule, const Pattern *pattern) {
  if (!pattern)
    return 0;
  return (pattern->kind == PATTERN_LETTER && !pattern_is_constant(rule, pattern)) +
         letter_count_of(rule, pattern->left) + letter_count_of(rule, pattern->right);
}

int formula_call_count(const Rule *rule) {
  return MAX(letter_count_of(rule, rule->from), letter_count_of(rule, rule->to));
}

static void write_helpers(const Writer *writer) {
  GString *out = writer->out;
  g_string_append_printf(out,
                         "(define-sort Word () (_ BitVec %d))\n(define-const zero Word "
                         "%s)\n(define-const one Word %s)\n",
                         writer->width, number(writer, 0), number(writer, 1));
  g_string_append(
      out,
      "(declare-const bits Word)\n"
      "(define-fun fits ((bits Word) (x Word)) Bool (let ((half (bvshl one (bvsub bits one))))\n"
      "  (and (bvsle (bvneg half) x) (bvsle x (bvsub half one)))))\n"
      "(define-fun power2 ((x Word)) Bool (or");
  for (int bit = 0; bit < writer->width; bit++)
    g_string_append_printf(out, " (= x %s)", number(writer, 1L << bit));
  const char *log2 = "zero";
  for (int bit = 1; bit < writer->width; bit++)
    log2 = TERM("(ite (bvuge x %s) %s %s)", number(writer, 1L << bit), number(writer, bit), log2);
  g_string_append_printf(out, "))\n(define-fun log2 ((x Word)) Word %s)\n", log2);
}

static void declare_value(const Writer *writer, const char *name, UppSort sort, Search search,
                          GString *asked) {
  g_string_append_printf(writer->out, "(declare-const %s Word)\n", name);
  if (sort == UPP_FLAG)
    g_string_append_printf(writer->out, "(assert (bvule %s one))\n", name);
  else if (search.is_small)
    g_string_append_printf(writer->out, "(assert (and (bvsle %s %s) (bvsle %s %s)))\n",
                           number(writer, -9), name, name, number(writer, 9));
  g_string_append_printf(asked, " %s", name);
}

static void declare_letter(const Writer *writer, int index, Search search, GString *asked) {
  const Letter *letter = &writer->rule->letters[index];
  if (letter->is_constant) {
    declare_value(writer, TERM("v.%d", index), letter->sort, search, asked);
    return;
  }
  declare_value(writer, TERM("role.%d", index), UPP_WORD, search, asked);
  for (int calls = 0; calls <= formula_call_count(writer->rule); calls++)
    declare_value(writer, TERM("v.%d.%d", index, calls), letter->sort, search, asked);
}

// Whether the letter is, as a whole, the amount of a shift or else the argument of `function`.
static bool is_used_in(const Pattern *pattern, int letter, int function) {
  if (!pattern)
    return false;
  const Pattern *inside =
      function < 0
          ? (pattern->kind == PATTERN_UNARY && pattern->unary == UPP_SHIFT_LEFT ? pattern->right
                                                                                : NULL)
          : (pattern->kind == PATTERN_FUNCTION && (int)pattern->function == function ? pattern->left
                                                                                     : NULL);
  return (inside && inside->kind == PATTERN_LETTER && inside->letter == letter) ||
         is_used_in(pattern->left, letter, function) ||
         is_used_in(pattern->right, letter, function);
}

static void write_cases(Writer *writer, Search search, int index, int room);

static void write_case(Writer *writer, const char *test, Search search, int index, int room) {
  g_string_append_printf(writer->out, "\n(and %s ", test);
  write_cases(writer, search, index + 1, room);
  g_string_append_c(writer->out, ')');
}

static void write_roles(Writer *writer, Search search, int index, int room) {
  bool may_be_constant = is_used_in(writer->rule->condition, index, FUNCTION_CONSTANT);
  for (Role role = AS_VARIABLE; role <= (may_be_constant ? AS_CONSTANT : AS_CALL); role++) {
    writer->roles[index] = role;
    if (role != AS_CALL || !search.has_no_call)
      write_case(writer, TERM("(= role.%d %s)", index, number(writer, role)), search, index, room);
  }
}

static void write_amounts(Writer *writer, Search search, int index, int room) {
  const Rule *rule = writer->rule;
  bool has_room = room > writer->width;
  bool is_amount =
      has_room && (is_used_in(rule->from, index, -1) || is_used_in(rule->to, index, -1));
  bool is_power = has_room && !is_amount && is_used_in(rule->condition, index, FUNCTION_POWER2);
  int count = is_amount || is_power ? writer->width : 0;
  writer->roles[index] = AS_CONSTANT;
  for (int i = 0; i < count; i++) {
    writer->constants[index] = number(writer, is_power ? 1L << i : i);
    write_case(writer, TERM("(= v.%d %s)", index, writer->constants[index]), search, index,
               room / (count + 1));
  }
  const char *other = writer->constants[index] = TERM("v.%d", index);
  write_case(writer,
             is_amount  ? TERM("(bvuge %s %s)", other, number(writer, count))
             : is_power ? TERM("(not (power2 %s))", other)
                        : "true",
             search, index, room / (count + 1));
}

// Writes the cases of the letters from `index` on. Their constants may make `room` cases.
static void write_cases(Writer *writer, Search search, int index, int room) {
  if (index == writer->rule->letter_count) {
    write_wrong(writer);
    return;
  }
  g_string_append(writer->out, "(or");
  (writer->rule->letters[index].is_constant ? write_amounts : write_roles)(writer, search, index,
                                                                           room);
  g_string_append_c(writer->out, ')');
}

void formula_write(const Rule *rule, Search search, GString *out) {
  Writer writer = {arena_new(), rule, search.width, .out = out};
  g_autoptr(GString) asked = g_string_new("bits");
  int room = MOST_CASES / 2;
  write_helpers(&writer);
  for (int i = 0; i < rule->letter_count; i++) {
    declare_letter(&writer, i, search, asked);
    room /= rule->letters[i].is_constant ? 1 : 2;
  }
  g_string_append(out, "\n(assert (or");
  for (int bits = search.width / 2; bits <= search.width; bits *= 2) {
    writer.bits = number(&writer, bits);
    write_case(&writer, arena_printf(writer.arena, "(= bits %s)", writer.bits), search, -1, room);
  }
  g_string_append_printf(out,
                         "))\n(check-sat-using (then simplify (using-params simplify :som true) "
                         "qfbv))\n(get-value (%s))\n",
                         asked->str);
  arena_free(writer.arena);
}
