// Checks expressions, other than calls.
#include "frontend/check/checker.h"

static bool types_match(PpType a, PpType b) {
  return a.base == PP_TYPE_ERROR || b.base == PP_TYPE_ERROR || pp_type_equal(a, b);
}

static bool require(Checker *checker, const PpExpr *expr, PpType expected, const char *what) {
  if (types_match(expr->type, expected))
    return true;
  diagnostics_error(checker->diagnostics, expr->range, "%s must have type '%s', not '%s'", what,
                    checker_type_name(checker, expected), checker_type_name(checker, expr->type));
  return false;
}

bool check_expr_is(Checker *checker, PpExpr *expr, PpType expected, const char *what) {
  bool may_be_string = pp_type_is_array(expected) || expected.base == PP_TYPE_ERROR;
  (may_be_string ? check_expr_or_string : check_expr)(checker, expr);
  return require(checker, expr, expected, what);
}

static PpType check_in(Checker *checker, PpExpr *expr, int *depth, bool is_condition);

void check_condition(Checker *checker, PpExpr *condition) {
  check_in(checker, condition, &checker->nesting, true);
  require(checker, condition, PP_BOOLEAN, "a condition");
}

static PpType check_variable(Checker *checker, PpExpr *expr) {
  PpVariable *variable = checker_find_variable(checker, expr->variable.name);
  if (!variable) {
    checker_report_unknown_variable(checker, (PpName){expr->variable.name, expr->range});
    return PP_ERROR;
  }
  if (strcmp(variable->name.text, expr->variable.name) != 0)
    checker_note_case(checker, expr->range);
  if (variable->definition)
    return checker_use_constant(checker, expr, variable);
  expr->variable.name = variable->name.text;
  variable->is_used = true;
  variable->is_used_outside_for |=
      expr != checker->starting_counter && !g_hash_table_contains(checker->counters, variable);
  expr->variable.declaration = variable;
  return variable->type;
}

PpType check_target(Checker *checker, PpExpr *target) {
  const PpVariable *named =
      target->kind == PP_VARIABLE ? checker_find_variable(checker, target->variable.name) : NULL;
  if (named && named->definition) {
    diagnostics_error(checker->diagnostics, target->range, "cannot assign the constant '%s'",
                      named->name.text);
    checker_point_to(checker, named->name);
    return PP_ERROR;
  }
  if (target->kind == PP_INDEX && checker_string_of(checker, target->element.array))
    diagnostics_error(checker->diagnostics, target->range,
                      "cannot change a constant string; assign it to a variable first");
  PpType type = check_expr(checker, target);
  PpVariable *variable = target->kind == PP_VARIABLE ? target->variable.declaration : NULL;
  if (!variable)
    return type;
  checker_warn_of_twin(checker, target);
  variable->assignment_count++;
  variable->is_assigned_by_routine |= checker->routine->next != NULL;
  const PpStmt *loop = g_hash_table_lookup(checker->counters, variable);
  if (loop) {
    diagnostics_error(checker->diagnostics, target->range,
                      "cannot assign '%s' inside the 'for' loop that it counts",
                      variable->name.text);
    diagnostics_note(checker->diagnostics, loop->count.counter->range, "the loop starts here");
  }
  return type;
}

static PpType check_negation(Checker *checker, PpExpr *expr) {
  PpExpr *operand = expr->operand;
  if (operand->kind == PP_NUMBER && operand->number.needs_minus) {
    checker_note_addition(checker, expr->range, "the number -2147483648");
    return operand->type = PP_INTEGER;
  }
  check_expr_is(checker, operand, PP_INTEGER, "the operand of '-'");
  return PP_INTEGER;
}

static void check_division(Checker *checker, const PpExpr *expr) {
  Range word = {expr->position, position_advance(expr->position, "div", 3)};
  if (expr->binary.op == OP_MODULO || expr->binary.is_spelled_div)
    checker_note_addition(checker, word, expr->binary.is_spelled_div ? "'div'" : "'mod'");
  int32_t divisor;
  if (!checker->is_too_deep && pp_is_constant(expr->binary.right, &divisor) && divisor == 0)
    diagnostics_warning(checker->diagnostics, (Range){expr->position, expr->range.end},
                        "division by zero; the program stops if it gets here");
}

static PpType operand_type(Checker *checker, const PpExpr *expr) {
  Operator op = expr->binary.op;
  if (operator_is_logical(op))
    return PP_BOOLEAN;
  if (op != OP_EQUAL && op != OP_NOT_EQUAL)
    return PP_INTEGER;
  PpType left = expr->binary.left->type;
  if (left.base == PP_TYPE_ERROR)
    return PP_ERROR;
  if (!pp_type_equal(left, PP_BOOLEAN))
    return PP_INTEGER;
  checker_note_addition(checker, expr->range, "'=' and '<>' on booleans");
  return PP_BOOLEAN;
}

static PpType check_binary(Checker *checker, PpExpr *expr, bool is_condition) {
  Operator op = expr->binary.op;
  bool is_logical = operator_is_logical(op);
  if (is_logical && !is_condition)
    checker_note_addition(checker, expr->range, "'and' and 'or' outside a condition");
  check_in(checker, expr->binary.left, &checker->chain, is_logical);
  check_in(checker, expr->binary.right, &checker->nesting, is_logical);

  PpType operands = operand_type(checker, expr);
  char what[32];
  g_snprintf(what, sizeof what, "an operand of '%s'", OPERATORS[op].spelling);
  if (!require(checker, expr->binary.left, operands, what) ||
      !require(checker, expr->binary.right, operands, what))
    return PP_ERROR;
  if (operator_is_division(op))
    check_division(checker, expr);
  return operator_gives_boolean(op) ? PP_BOOLEAN : PP_INTEGER;
}

static PpType check_index(Checker *checker, PpExpr *expr) {
  PpExpr *array = expr->element.array;
  PpType type = check_expr_or_string(checker, array);
  check_expr_is(checker, expr->element.index, PP_INTEGER, "an index");
  if (pp_type_is_array(type))
    return pp_type_equal(type, PP_BYTES) ? PP_INTEGER : pp_element_type(type);
  if (type.base != PP_TYPE_ERROR)
    diagnostics_error(checker->diagnostics, array->range,
                      "only an array can be indexed, and this has type '%s'",
                      checker_type_name(checker, type));
  return PP_ERROR;
}

static PpType check_allocation(Checker *checker, PpExpr *expr) {
  PpType element = expr->allocation.element_type;
  if (element.base == PP_TYPE_BYTE)
    checker_note_addition(checker, expr->range, "'byte'");
  check_expr_is(checker, expr->allocation.length, PP_INTEGER, "an array's length");
  return element.base == PP_TYPE_ERROR ? PP_ERROR : (PpType){element.base, element.dimensions + 1};
}

static PpType infer(Checker *checker, PpExpr *expr, bool is_condition) {
  switch (expr->kind) {
  case PP_NUMBER:
    if (expr->number.needs_minus)
      diagnostics_error(checker->diagnostics, expr->range,
                        "this number is too large; the largest integer is 2147483647");
    return PP_INTEGER;
  case PP_TRUTH:
    return PP_BOOLEAN;
  case PP_STRING:
    return check_character(checker, expr);
  case PP_VARIABLE:
    return check_variable(checker, expr);
  case PP_NEGATE:
    return check_negation(checker, expr);
  case PP_NOT:
    if (!is_condition)
      checker_note_addition(checker, expr->range, "'not' outside a condition");
    check_in(checker, expr->operand, &checker->nesting, true);
    require(checker, expr->operand, PP_BOOLEAN, "the operand of 'not'");
    return PP_BOOLEAN;
  case PP_BINARY:
    return check_binary(checker, expr, is_condition);
  case PP_CALL:
    return check_call(checker, expr->call, true);
  case PP_INDEX:
    return check_index(checker, expr);
  case PP_NEW:
    return check_allocation(checker, expr);
  case PP_INVALID:
    return PP_ERROR;
  }
  g_assert_not_reached();
}

// The core allows `and`, `or` and `not` only where `is_condition`.
static PpType check_in(Checker *checker, PpExpr *expr, int *depth, bool is_condition) {
  if (checker_descend(checker, depth, expr->range)) {
    expr->type = infer(checker, expr, is_condition);
    --*depth;
  }
  return expr->type;
}

PpType check_expr(Checker *checker, PpExpr *expr) {
  return check_in(checker, expr, &checker->nesting, false);
}
