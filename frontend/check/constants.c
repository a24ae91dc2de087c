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
  constant->string = checker_string_of(checker, definition);
  if (constant->string) {
    checker_note_addition(checker, definition->range,
                          strlen(constant->string) == 1 ? "character constants" : "strings");
    constant->type = PP_BYTES;
    return;
  }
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

static PpType become(PpExpr *use, PpType type, int32_t value, const char *spelling) {
  if (type.base == PP_TYPE_BOOLEAN) {
    use->kind = PP_TRUTH;
    use->truth = value;
  } else {
    use->kind = PP_NUMBER;
    use->number.value = value;
    use->number.spelling = spelling;
    use->number.needs_minus = false;
  }
  return type;
}

static PpType become_character(Checker *checker, PpExpr *use, const char *text,
                               const char *spelling) {
  if (strlen(text) == 1)
    return become(use, PP_INTEGER, *text, spelling);
  diagnostics_error(checker->diagnostics, use->range,
                    "a string can only be written, or be an 'array of byte'; elsewhere, one ASCII "
                    "character stands for its code");
  return PP_ERROR;
}

PpType checker_use_constant(Checker *checker, PpExpr *use, const PpVariable *constant) {
  return constant->string ? become_character(checker, use, constant->string, constant->name.text)
                          : become(use, constant->type, constant->value, constant->name.text);
}

PpType check_character(Checker *checker, PpExpr *string) {
  const char *text = string->string;
  if (strlen(text) == 1)
    checker_note_addition(checker, string->range, "character constants");
  return become_character(checker, string, text,
                          arena_printf(checker->arena, "'%.1s%s'", text, *text == '\'' ? "'" : ""));
}

const char *checker_string_of(const Checker *checker, const PpExpr *expr) {
  const PpVariable *named =
      expr->kind == PP_VARIABLE ? checker_find_variable(checker, expr->variable.name) : NULL;
  return named ? named->string : expr->kind == PP_STRING ? expr->string : NULL;
}

PpType check_expr_or_string(Checker *checker, PpExpr *expr) {
  const char *string = checker_string_of(checker, expr);
  if (!string)
    return check_expr(checker, expr);
  checker_note_addition(checker, expr->range, "strings");
  expr->kind = PP_STRING;
  expr->string = string;
  return expr->type = PP_BYTES;
}
