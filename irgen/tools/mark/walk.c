// A traversal of PP.
#include "irgen/tools/mark/trials.h"

// Visits a list of arguments too.
static void walk_expr(PpExpr *expr, PpVisitor visitor) {
  for (; expr && visitor.expr; expr = expr->next) {
    visitor.expr(expr, visitor.context);
    switch (expr->kind) {
    case PP_NEGATE:
    case PP_NOT:
      walk_expr(expr->operand, visitor);
      break;
    case PP_BINARY:
      walk_expr(expr->binary.left, visitor);
      walk_expr(expr->binary.right, visitor);
      break;
    case PP_CALL:
      walk_expr(expr->call->arguments, visitor);
      break;
    case PP_INDEX:
      walk_expr(expr->element.array, visitor);
      walk_expr(expr->element.index, visitor);
      break;
    case PP_NEW:
      walk_expr(expr->allocation.length, visitor);
      break;
    case PP_NUMBER:
    case PP_TRUTH:
    case PP_STRING:
    case PP_VARIABLE:
    case PP_INVALID:
      break;
    }
  }
}

void pp_walk(PpStmt *stmt, PpVisitor visitor) {
  if (!stmt)
    return;
  if (visitor.stmt)
    visitor.stmt(stmt, visitor.context);
  switch (stmt->kind) {
  case PP_BLOCK:
    for (PpStmt *inner = stmt->block.statements; inner; inner = inner->next)
      pp_walk(inner, visitor);
    break;
  case PP_CALL_STATEMENT:
    walk_expr(stmt->call->arguments, visitor);
    break;
  case PP_ASSIGN:
    walk_expr(stmt->assign.target, visitor);
    walk_expr(stmt->assign.value, visitor);
    break;
  case PP_IF:
    walk_expr(stmt->branch.condition, visitor);
    pp_walk(stmt->branch.then, visitor);
    pp_walk(stmt->branch.otherwise, visitor);
    break;
  case PP_WHILE:
  case PP_REPEAT:
    walk_expr(stmt->loop.condition, visitor);
    pp_walk(stmt->loop.body, visitor);
    break;
  case PP_FOR:
    walk_expr(stmt->count.first, visitor);
    walk_expr(stmt->count.last, visitor);
    pp_walk(stmt->count.body, visitor);
    break;
  }
}
