// The one place that knows which children each kind of node has.
#include "irgen/upp/walk.h"

#include <stdlib.h>

static void visit_present(UppExpr **expr, UppExprCallback visit, void *context) {
  if (*expr && visit)
    visit(expr, context);
}

void upp_each_operand(UppExpr *expr, UppExprCallback visit, void *context) {
  switch (expr->kind) {
  case UPP_CONSTANT:
  case UPP_VARIABLE:
    break;
  case UPP_UNARY:
    visit(&expr->unary.operand, context);
    break;
  case UPP_BINARY:
    visit(&expr->binary.left, context);
    visit(&expr->binary.right, context);
    break;
  case UPP_LOAD:
  case UPP_VALID:
    visit(&expr->access.array, context);
    visit_present(&expr->access.index, visit, context);
    break;
  case UPP_LENGTH:
  case UPP_CONVERT:
    visit(&expr->operand, context);
    break;
  case UPP_ALLOC:
    visit(&expr->alloc.size, context);
    break;
  case UPP_CALL:
    for (int i = 0; i < expr->call.routine->formal_count; i++)
      visit(&expr->call.arguments[i], context);
    break;
  case UPP_PRIMITIVE:
    visit_present(&expr->primitive.argument, visit, context);
    break;
  case UPP_LINEAR:
    visit(&expr->linear.base, context);
    visit(&expr->linear.stride, context);
    visit(&expr->linear.counter, context);
    break;
  }
}

void upp_each_part(UppStmt *stmt, UppExprCallback visit_expr, UppStmtCallback visit_stmt,
                   void *context) {
  switch (stmt->kind) {
  case UPP_BLOCK:
    for (int i = 0; i < stmt->block.count; i++)
      visit_stmt(&stmt->block.statements[i], context);
    break;
  case UPP_PERFORM:
    visit_present(&stmt->action, visit_expr, context);
    break;
  case UPP_ASSIGN:
    visit_present(&stmt->assign.value, visit_expr, context);
    break;
  case UPP_STORE:
    visit_present(&stmt->store.access.array, visit_expr, context);
    visit_present(&stmt->store.access.index, visit_expr, context);
    visit_present(&stmt->store.value, visit_expr, context);
    break;
  case UPP_IF:
    visit_present(&stmt->branch.condition, visit_expr, context);
    visit_stmt(&stmt->branch.then, context);
    visit_stmt(&stmt->branch.otherwise, context);
    break;
  case UPP_WHILE:
    visit_present(&stmt->loop.condition, visit_expr, context);
    visit_stmt(&stmt->loop.body, context);
    break;
  case UPP_REPEAT:
    visit_stmt(&stmt->repeat.body, context);
    visit_present(&stmt->repeat.condition, visit_expr, context);
    visit_stmt(&stmt->repeat.step, context);
    break;
  }
}

UppExpr **upp_condition(UppStmt *stmt) {
  if (stmt->kind == UPP_IF)
    return &stmt->branch.condition;
  if (stmt->kind == UPP_WHILE)
    return &stmt->loop.condition;
  return stmt->kind == UPP_REPEAT ? &stmt->repeat.condition : NULL;
}

static void walk_expr(UppExpr **expr, void *context) {
  const UppVisitor *visitor = context;
  visitor->expr(*expr, visitor->context);
  upp_each_operand(*expr, walk_expr, context);
}

static void walk_stmt(UppStmt **stmt, void *context) {
  const UppVisitor *visitor = context;
  if (visitor->stmt)
    visitor->stmt(*stmt, visitor->context);
  upp_each_part(*stmt, visitor->expr ? walk_expr : NULL, walk_stmt, context);
}

void upp_walk(UppStmt *stmt, UppVisitor visitor) {
  walk_stmt(&stmt, &visitor);
}

void upp_walk_expr(UppExpr *expr, void (*visit)(UppExpr *expr, void *context), void *context) {
  walk_expr(&expr, &(UppVisitor){visit, NULL, context});
}

void upp_walk_program(const UppProgram *program, UppVisitor visitor) {
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body)
      upp_walk(routine->body, visitor);
}

static void count_expr(UppExpr *expr, void *count) {
  (void)expr;
  ++*(int *)count;
}

static void count_stmt(UppStmt *stmt, void *count) {
  (void)stmt;
  ++*(int *)count;
}

int upp_node_count(UppStmt *stmt) {
  int count = 0;
  upp_walk(stmt, (UppVisitor){count_expr, count_stmt, &count});
  return count;
}

static void spend_on_expr(UppExpr **expr, void *room) {
  if (--*(int *)room >= 0)
    upp_each_operand(*expr, spend_on_expr, room);
}

static void spend_on_stmt(UppStmt **stmt, void *room) {
  if (--*(int *)room >= 0)
    upp_each_part(*stmt, spend_on_expr, spend_on_stmt, room);
}

bool upp_is_within(UppStmt *stmt, int limit) {
  spend_on_stmt(&stmt, &limit);
  return limit >= 0;
}

int upp_expr_node_count(UppExpr *expr) {
  int count = 0;
  upp_walk_expr(expr, count_expr, &count);
  return count;
}

static bool same(const UppExpr *a, const UppExpr *b, bool may_call);

static bool same_access(const UppAccess *a, const UppAccess *b, bool may_call) {
  return a->element == b->element && a->shift == b->shift && a->displacement == b->displacement &&
         same(a->array, b->array, may_call) && same(a->index, b->index, may_call);
}

static bool same_call(const UppExpr *a, const UppExpr *b) {
  if (a->kind == UPP_PRIMITIVE)
    return a->primitive.kind == b->primitive.kind;
  bool is_same = a->call.routine == b->call.routine;
  for (int i = 0; is_same && i < a->call.routine->formal_count; i++)
    is_same = same(a->call.arguments[i], b->call.arguments[i], true);
  return is_same;
}

// Trees lean to the left, so a difference on the right is found sooner.
static bool same(const UppExpr *a, const UppExpr *b, bool may_call) {
  if (!a || !b || a->kind != b->kind || (a == b && may_call))
    return a == b;
  if (a->kind == UPP_CONSTANT)
    return a->constant == b->constant;
  if (a->kind == UPP_VARIABLE)
    return a->variable == b->variable;
  if (a->kind == UPP_UNARY)
    return a->unary.op == b->unary.op && a->unary.constant == b->unary.constant &&
           same(a->unary.operand, b->unary.operand, may_call);
  if (a->kind == UPP_BINARY)
    return a->binary.op == b->binary.op && same(a->binary.right, b->binary.right, may_call) &&
           same(a->binary.left, b->binary.left, may_call);
  if (a->kind == UPP_LENGTH || a->kind == UPP_CONVERT)
    return a->sort == b->sort && same(a->operand, b->operand, may_call);
  if (a->kind == UPP_CALL || a->kind == UPP_PRIMITIVE)
    return may_call && same_call(a, b);
  return a->kind == UPP_LOAD && same_access(&a->access, &b->access, may_call);
}

bool upp_same_access(const UppAccess *a, const UppAccess *b) {
  return same_access(a, b, false);
}

bool upp_same_value(const UppExpr *a, const UppExpr *b) {
  return same(a, b, false);
}

bool upp_same_tree(const UppExpr *a, const UppExpr *b) {
  return same(a, b, true);
}

int upp_compare_spans(const void *left, const void *right) {
  return ((const UppSpan *)left)->offset - ((const UppSpan *)right)->offset;
}

Range upp_range_at(const UppProgram *program, Position position) {
  const UppSpan *span = program->span_count
                            ? bsearch(&(UppSpan){.offset = position.offset}, program->spans,
                                      (size_t)program->span_count, sizeof *span, upp_compare_spans)
                            : NULL;
  return span ? span->range : (Range){position, position};
}

static void copy_expr(UppExpr **place, void *arena) {
  UppExpr *copy = *place = arena_copy(arena, *place, sizeof **place);
  if (copy->kind == UPP_CALL)
    copy->call.arguments = arena_copy(arena, copy->call.arguments,
                                      (size_t)copy->call.routine->formal_count * sizeof(UppExpr *));
  upp_each_operand(copy, copy_expr, arena);
}

static void copy_stmt(UppStmt **place, void *arena) {
  UppStmt *copy = *place = arena_copy(arena, *place, sizeof **place);
  if (copy->kind == UPP_BLOCK)
    copy->block.statements =
        arena_copy(arena, copy->block.statements, (size_t)copy->block.count * sizeof(UppStmt *));
  upp_each_part(copy, copy_expr, copy_stmt, arena);
}

UppStmt *upp_copy(Arena *arena, UppStmt *stmt) {
  copy_stmt(&stmt, arena);
  return stmt;
}

UppExpr *upp_copy_expr(Arena *arena, UppExpr *expr) {
  copy_expr(&expr, arena);
  return expr;
}

int upp_program_node_count(const UppProgram *program) {
  int count = 0;
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    count += routine->body ? upp_node_count(routine->body) : 0;
  return count;
}
