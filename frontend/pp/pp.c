// Small questions about the PP tree.
#include "frontend/pp/pp.h"

#include <glib.h>
#include <string.h>

char *pp_type_name(PpType type) {
  GString *name = g_string_new("");
  for (int i = 0; i < type.dimensions; i++)
    g_string_append(name, "array of ");
  static const char *const BASES[] = {"integer", "integer", "boolean", "byte"};
  g_string_append(name, BASES[type.base]);
  return g_string_free(name, false);
}

PpRoutine *pp_find_routine(const PpProgram *program, const char *name) {
  for (PpRoutine *routine = program->routines; routine != program->main; routine = routine->next)
    if (strcmp(routine->name.text, name) == 0)
      return routine;
  return NULL;
}

bool pp_is_constant(const PpExpr *expr, int32_t *value) {
  int32_t left, right;
  if (expr->kind == PP_NUMBER || expr->kind == PP_TRUTH) {
    *value = expr->kind == PP_TRUTH ? expr->truth : expr->number.value;
    return true;
  }
  if ((expr->kind == PP_NEGATE || expr->kind == PP_NOT) && pp_is_constant(expr->operand, &right)) {
    *value = operator_apply(OP_SUBTRACT, expr->kind == PP_NOT, right);
    return true;
  }
  if (expr->kind != PP_BINARY || !pp_is_constant(expr->binary.left, &left) ||
      !pp_is_constant(expr->binary.right, &right) ||
      (operator_is_division(expr->binary.op) && right == 0))
    return false;
  *value = operator_apply(expr->binary.op, left, right);
  return true;
}

void pp_report_nesting(Diagnostics *diagnostics, Range range) {
  diagnostics_error(diagnostics, (Range){range.begin, range.begin},
                    "this is nested too deeply; the limit is %d levels", PP_MAX_NESTING);
}
