// Checks a rule: that each thing stands where it may, that the left side binds every letter, and
// that the sorts agree. A letter's sort follows from its first telling use.
#include "irgen/fold/evaluate.h"

typedef enum { ON_LEFT, ON_RIGHT, IN_CONSTANT, IN_CONDITION } Place;

typedef struct {
  Rule *rule;
  Diagnostics *diagnostics;
  bool is_bound[RULE_MOST_LETTERS];
} Checker;

#define FAIL(pattern, ...) diagnostics_error(checker->diagnostics, (pattern)->range, __VA_ARGS__)

static void check_places(Checker *checker, const Pattern *pattern, Place place);

static void check_letter(Checker *checker, const Pattern *pattern, Place place) {
  const Letter *letter = &checker->rule->letters[pattern->letter];
  checker->is_bound[pattern->letter] |= place == ON_LEFT;
  if (!checker->is_bound[pattern->letter])
    FAIL(pattern, "the letter '%s' is unbound: it is not on the left side", letter->name);
  else if (place >= IN_CONSTANT && !letter->is_constant)
    FAIL(pattern,
         "a constant is needed here, but '%s' stands for any expression; the letters for constants "
         "are c, d, k, m and n",
         letter->name);
}

// On the left, a constant is matched and not computed.
static void check_constant(Checker *checker, const Pattern *constant, Place place) {
  if (place == ON_LEFT && constant->kind > PATTERN_LETTER)
    FAIL(constant, "on the left side, this must be a number or a letter");
  if (place == ON_LEFT)
    check_places(checker, constant, ON_LEFT);
  check_places(checker, constant, MAX(place, IN_CONSTANT));
}

static void check_immediate(Checker *checker, const Pattern *unary, Place place) {
  const Pattern *constant = unary->right;
  check_constant(checker, constant, place);
  if (constant->kind != PATTERN_NUMBER ||
      unary_holds(unary->unary, NARROW_IMMEDIATE_BITS, constant->number))
    return;
  FAIL(constant, "%d does not fit this operator, whose constant goes from %s", constant->number,
       unary->unary == UPP_SHIFT_LEFT ? "0 to 31" : "-32768 to 32767 on MIPS");
}

static void check_function(Checker *checker, const Pattern *call, Place place) {
  const char *name = PATTERN_FUNCTION_NAMES[call->function];
  bool is_plus = call->function == FUNCTION_PLUS;
  if (call->right && place != ON_LEFT) {
    FAIL(call, "'%s' is for the left side; write %s here", name, is_plus ? "a sum" : "a product");
  } else if (call->right) {
    check_places(checker, is_plus ? call->left : call->right, place);
    check_constant(checker, is_plus ? call->right : call->left, place);
  } else if (call->function == FUNCTION_LOG2 ? place == ON_LEFT : place != IN_CONDITION) {
    FAIL(call, "'%s' cannot stand here; it is for the %scondition", name,
         call->function == FUNCTION_LOG2 ? "right side or the " : "");
  } else if (call->function < FUNCTION_PURE) {
    check_constant(checker, call->left, place);
  } else if (call->left->kind != PATTERN_LETTER) {
    FAIL(call->left, "'%s' takes a letter", name);
  } else {
    check_letter(checker, call->left, ON_RIGHT);
  }
}

static void check_places(Checker *checker, const Pattern *pattern, Place place) {
  if (pattern->kind == PATTERN_LETTER)
    check_letter(checker, pattern, place);
  if (pattern->kind == PATTERN_FUNCTION)
    check_function(checker, pattern, place);
  if (pattern->kind == PATTERN_UNARY && pattern->right)
    check_immediate(checker, pattern, place);
  if (pattern->kind == PATTERN_UNARY || pattern->kind == PATTERN_BINARY)
    check_places(checker, pattern->left, place);
  if (pattern->kind == PATTERN_BINARY)
    check_places(checker, pattern->right, place);
}

static Letter *letter_of(const Checker *checker, const Pattern *pattern) {
  return pattern->kind == PATTERN_LETTER ? &checker->rule->letters[pattern->letter] : NULL;
}

// With nothing else to tell, p and q are booleans and the other letters are integers.
static UppSort sort_of(const Checker *checker, const Pattern *pattern) {
  const Letter *letter = letter_of(checker, pattern);
  if (letter)
    return letter->has_sort ? letter->sort : strchr("pq", *letter->name) ? UPP_FLAG : UPP_WORD;
  bool is_flag = (pattern->kind == PATTERN_UNARY &&
                  (pattern->unary == UPP_NOT || pattern->unary == UPP_LESS_THAN)) ||
                 (pattern->kind == PATTERN_BINARY && operator_gives_boolean(pattern->binary)) ||
                 (pattern->kind == PATTERN_FUNCTION && pattern->function >= FUNCTION_FITS);
  return is_flag ? UPP_FLAG : pattern->sort;
}

static UppSort operand_sort(const Checker *checker, const Pattern *pattern) {
  if (pattern->kind == PATTERN_UNARY)
    return pattern->unary == UPP_NOT ? UPP_FLAG : UPP_WORD;
  if (pattern->kind == PATTERN_FUNCTION)
    return pattern->function >= FUNCTION_PURE ? sort_of(checker, pattern->left) : UPP_WORD;
  if (pattern->binary != OP_EQUAL && pattern->binary != OP_NOT_EQUAL)
    return operator_is_logical(pattern->binary) ? UPP_FLAG : UPP_WORD;
  const Letter *letter = letter_of(checker, pattern->left);
  return sort_of(checker, letter && !letter->has_sort ? pattern->right : pattern->left);
}

static void check_sort(Checker *checker, Pattern *pattern, UppSort wanted) {
  static const char *const SORTS[] = {[UPP_WORD] = "an integer", [UPP_FLAG] = "a boolean"};
  Letter *letter = letter_of(checker, pattern);
  if (letter && !letter->has_sort)
    *letter = (Letter){letter->name, letter->is_constant, true, wanted};
  pattern->sort = sort_of(checker, pattern);
  if (pattern->sort != wanted)
    FAIL(pattern, "wrong sort: this is %s, but %s is needed here", SORTS[pattern->sort],
         SORTS[wanted]);
  UppSort operands = pattern->left ? operand_sort(checker, pattern) : UPP_WORD;
  if (pattern->left)
    check_sort(checker, pattern->left, operands);
  if (pattern->right)
    check_sort(checker, pattern->right, operands);
}

bool rule_check(RuleSet *rules, Rule *rule) {
  Checker *checker = &(Checker){rule, .diagnostics = rules->diagnostics};
  int earlier_errors = diagnostics_error_count(rules->diagnostics), expressions = 0;
  for (int i = 0; i < rule->letter_count; i++)
    expressions += !rule->letters[i].is_constant;
  if (expressions > RULE_MOST_EXPRESSIONS)
    FAIL(rule, "a rule may have at most %d letters for expressions", RULE_MOST_EXPRESSIONS);
  if (rule->from->kind != PATTERN_UNARY && rule->from->kind != PATTERN_BINARY)
    FAIL(rule->from, "the left side needs an operator at its top");
  check_places(checker, rule->from, ON_LEFT);
  check_places(checker, rule->to, ON_RIGHT);
  check_sort(checker, rule->from, sort_of(checker, rule->from));
  check_sort(checker, rule->to, rule->from->sort);
  if (rule->condition) {
    check_places(checker, rule->condition, IN_CONDITION);
    check_sort(checker, rule->condition, UPP_FLAG);
  }
  return diagnostics_error_count(rules->diagnostics) == earlier_errors;
}
