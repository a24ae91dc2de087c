// A constant's value is computed once, and then stands in for each use of its name.
#include "frontend/check/checker.h"

static bool needs_a_run(const PpExpr *expr) {
  while (expr->kind == PP_NEGATE || expr->kind == PP_NOT || expr->kind == PP_BINARY) {
    if (expr->kind == PP_BINARY && needs_a_run(expr->binary.right))
      return true;
    expr = expr->kind == PP_BINARY ? expr->binary.left : expr->operand;
  }
  return expr->kind == PP_CALL || expr->kind == PP_INDEX || expr->kind == PP_NEW;
}

static void check_constant(Checker *checker, PpVariable *constant) {
  PpExpr *definition = constant->definition;
  int earlier_errors = diagnostics_error_count(checker->diagnostics);
  bool is_plain = !needs_a_run(definition);
  constant->type = is_plain ? check_expr(checker, definition) : PP_ERROR;
  if (diagnostics_error_count(checker->diagnostics) > earlier_errors ||
      definition->kind == PP_INVALID) {
    constant->type = PP_ERROR;
  } else if (!is_plain || (constant->type.base != PP_TYPE_ERROR &&
                           !pp_is_constant(definition, &constant->value))) {
    diagnostics_error(checker->diagnostics, definition->range,
                      "a constant's value is made of numbers, 'true', 'false' and earlier "
                      "constants, and cannot divide by zero");
    constant->type = PP_ERROR;
  }
}

void checker_declare_constants(Checker *checker, PpVariable *constants) {
  if (constants)
    checker_note_addition(checker, constants->name.range, "'const'");
  for (PpVariable *constant = constants; constant; constant = constant->next) {
    check_constant(checker, constant);
    checker_declare_variable(checker, constant, &(int){0});
  }
}

PpType checker_use_constant(PpExpr *use, const PpVariable *constant) {
  if (constant->type.base == PP_TYPE_BOOLEAN) {
    use->kind = PP_TRUTH;
    use->truth = constant->value;
  } else {
    use->kind = PP_NUMBER;
    use->number.value = constant->value;
    use->number.spelling = constant->name.text;
    use->number.needs_minus = false;
  }
  return constant->type;
}

PpType check_character(Checker *checker, PpExpr *string) {
  const char *text = string->string;
  if (strlen(text) != 1) {
    diagnostics_error(checker->diagnostics, string->range,
                      "a string can only be an argument of 'write' or 'writeln'; elsewhere, one "
                      "ASCII character stands for its code");
    return PP_ERROR;
  }
  checker_note_addition(checker, string->range, "character constants");
  const char *spelling = arena_printf(checker->arena, "'%s%s'", text, *text == '\'' ? "'" : "");
  return checker_use_constant(
      string, &(PpVariable){.name.text = spelling, .type = PP_INTEGER, .value = *text});
}
