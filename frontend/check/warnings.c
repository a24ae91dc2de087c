// Warns about what is declared in vain, and about routines that cannot work.
#include "frontend/check/warnings.h"

static bool is_sure_to_call(const PpExpr *expr, const PpRoutine *routine);

static bool call_reaches(const PpCall *call, const PpRoutine *routine) {
  bool reaches = call->routine == routine;
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    reaches |= is_sure_to_call(argument, routine);
  return reaches;
}

static bool is_sure_to_call(const PpExpr *expr, const PpRoutine *routine) {
  if (expr->kind == PP_BINARY)
    return is_sure_to_call(expr->binary.left, routine) ||
           (!operator_is_logical(expr->binary.op) && is_sure_to_call(expr->binary.right, routine));
  if (expr->kind == PP_NEGATE || expr->kind == PP_NOT)
    return is_sure_to_call(expr->operand, routine);
  return expr->kind == PP_CALL && call_reaches(expr->call, routine);
}

static bool always_calls(const PpStmt *stmt, const PpRoutine *routine) {
  switch (stmt->kind) {
  case PP_BLOCK:
    for (stmt = stmt->block.statements; stmt && !always_calls(stmt, routine);)
      stmt = stmt->next;
    return stmt;
  case PP_CALL_STATEMENT:
    return call_reaches(stmt->call, routine);
  case PP_ASSIGN:
    return is_sure_to_call(stmt->assign.value, routine);
  case PP_IF:
    return stmt->branch.otherwise && always_calls(stmt->branch.then, routine) &&
           always_calls(stmt->branch.otherwise, routine);
  case PP_REPEAT:
    return always_calls(stmt->loop.body, routine);
  case PP_WHILE:
  case PP_FOR:
    break;
  }
  return false;
}

static void warn_about_variables(const PpVariable *variables, Diagnostics *diagnostics) {
  for (const PpVariable *variable = variables; variable; variable = variable->next)
    if (!variable->is_used)
      diagnostics_warning(diagnostics, variable->name.range, "the variable '%s' is never used",
                          variable->name.text);
}

void pp_warn_about_declarations(const PpProgram *program, Diagnostics *diagnostics) {
  warn_about_variables(program->globals, diagnostics);
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next) {
    PpName name = routine->name;
    if (!program->calls->is_reachable[routine->index])
      diagnostics_warning(diagnostics, name.range, "the %s '%s' is never used",
                          routine->result ? "function" : "procedure", name.text);
    if (routine->body && routine->result && !routine->result->assignment_count)
      diagnostics_warning(diagnostics, name.range,
                          "the function '%s' never sets its result; add '%s := ...'", name.text,
                          name.text);
    if (routine->body && program->calls->is_on_cycle[routine->index] &&
        always_calls(routine->body, routine))
      diagnostics_warning(diagnostics, name.range,
                          "'%s' calls itself on every path, so it never returns", name.text);
    warn_about_variables(routine->locals, diagnostics);
  }
}
