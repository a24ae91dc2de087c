// Goes through the tree of PP, and names the fields of each kind of node.
#include "irgen/tools/views/tree.h"

static void literal(TreeVisitor *visitor, const char *key, const char *text) {
  visitor->field(visitor, key, text, false);
}

static void number(TreeVisitor *visitor, const char *key, int value) {
  char text[sizeof "-2147483648"];
  snprintf(text, sizeof text, "%d", value);
  literal(visitor, key, text);
}

// NULL is null.
static void word(TreeVisitor *visitor, const char *key, const char *text) {
  visitor->field(visitor, key, text ? text : "null", text);
}

static void type(TreeVisitor *visitor, const char *key, PpType value) {
  g_autofree char *name = pp_type_name(value);
  word(visitor, key, name);
}

static void open_node(TreeVisitor *visitor, const char *key, const char *kind, Range range) {
  visitor->open(visitor, key, false);
  word(visitor, "kind", kind);
  visitor->open(visitor, "range", false);
  number(visitor, "line", range.begin.line);
  number(visitor, "column", range.begin.column);
  number(visitor, "end_line", range.end.line);
  number(visitor, "end_column", range.end.column);
  visitor->close(visitor, false);
}

static void visit_expr(TreeVisitor *visitor, const char *key, const PpExpr *expr);

static void visit_call(TreeVisitor *visitor, const PpCall *call) {
  word(visitor, "name", call->name.text);
  literal(visitor, "builtin", call->routine ? "false" : "true");
  visitor->open(visitor, "arguments", true);
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    visit_expr(visitor, NULL, argument);
  visitor->close(visitor, true);
}

static void visit_expr_fields(TreeVisitor *visitor, const PpExpr *expr) {
  switch (expr->kind) {
  case PP_NUMBER:
    number(visitor, "value", expr->number.value);
    break;
  case PP_TRUTH:
    literal(visitor, "value", expr->truth ? "true" : "false");
    break;
  case PP_STRING:
    word(visitor, "value", expr->string);
    break;
  case PP_VARIABLE:
    word(visitor, "name", expr->variable.name);
    word(visitor, "scope", expr->variable.declaration->is_global ? "global" : "local");
    break;
  case PP_NEGATE:
  case PP_NOT:
    word(visitor, "operator", expr->kind == PP_NOT ? "not" : "-");
    visit_expr(visitor, "operand", expr->operand);
    break;
  case PP_BINARY:
    word(visitor, "operator", OPERATORS[expr->binary.op].spelling);
    visit_expr(visitor, "left", expr->binary.left);
    visit_expr(visitor, "right", expr->binary.right);
    break;
  case PP_CALL:
    visit_call(visitor, expr->call);
    break;
  case PP_INDEX:
    visit_expr(visitor, "array", expr->element.array);
    visit_expr(visitor, "index", expr->element.index);
    break;
  case PP_NEW:
    visit_expr(visitor, "length", expr->allocation.length);
    break;
  case PP_INVALID:
    g_assert_not_reached();
  }
}

static void visit_expr(TreeVisitor *visitor, const char *key, const PpExpr *expr) {
  static const char *const KINDS[] = {[PP_NUMBER] = "number", [PP_TRUTH] = "boolean",
                                      [PP_STRING] = "string", [PP_VARIABLE] = "variable",
                                      [PP_NEGATE] = "unary",  [PP_NOT] = "unary",
                                      [PP_BINARY] = "binary", [PP_CALL] = "call",
                                      [PP_INDEX] = "index",   [PP_NEW] = "new"};
  open_node(visitor, key, KINDS[expr->kind], expr->range);
  visit_expr_fields(visitor, expr);
  if (expr->kind == PP_STRING)
    word(visitor, "type", "string");
  else
    type(visitor, "type", expr->type);
  visitor->close(visitor, false);
}

static void visit_stmt(TreeVisitor *visitor, const char *key, const PpStmt *stmt);

static void visit_stmt_fields(TreeVisitor *visitor, const PpStmt *stmt) {
  switch (stmt->kind) {
  case PP_BLOCK:
    visitor->open(visitor, "statements", true);
    for (const PpStmt *inner = stmt->block.statements; inner; inner = inner->next)
      visit_stmt(visitor, NULL, inner);
    visitor->close(visitor, true);
    break;
  case PP_CALL_STATEMENT:
    visit_call(visitor, stmt->call);
    break;
  case PP_ASSIGN:
    visit_expr(visitor, "target", stmt->assign.target);
    visit_expr(visitor, "value", stmt->assign.value);
    break;
  case PP_IF:
    visit_expr(visitor, "condition", stmt->branch.condition);
    visit_stmt(visitor, "then", stmt->branch.then);
    visit_stmt(visitor, "else", stmt->branch.otherwise);
    break;
  case PP_WHILE:
  case PP_REPEAT:
    visit_expr(visitor, "condition", stmt->loop.condition);
    visit_stmt(visitor, "body", stmt->loop.body);
    break;
  case PP_FOR:
    visit_expr(visitor, "counter", stmt->count.counter);
    visit_expr(visitor, "first", stmt->count.first);
    visit_expr(visitor, "last", stmt->count.last);
    number(visitor, "step", stmt->count.step);
    visit_stmt(visitor, "body", stmt->count.body);
    break;
  }
}

static void visit_stmt(TreeVisitor *visitor, const char *key, const PpStmt *stmt) {
  static const char *const KINDS[] = {
      [PP_BLOCK] = "block", [PP_CALL_STATEMENT] = "call", [PP_ASSIGN] = "assign", [PP_IF] = "if",
      [PP_WHILE] = "while", [PP_REPEAT] = "repeat",       [PP_FOR] = "for"};
  if (!stmt) {
    literal(visitor, key, "null");
    return;
  }
  open_node(visitor, key, KINDS[stmt->kind], stmt->range);
  visit_stmt_fields(visitor, stmt);
  visitor->close(visitor, false);
}

static void visit_declarations(TreeVisitor *visitor, const char *key, const PpVariable *variables) {
  visitor->open(visitor, key, true);
  for (const PpVariable *variable = variables; variable; variable = variable->next) {
    open_node(visitor, NULL, variable->definition ? "constant" : "declaration",
              variable->name.range);
    word(visitor, "name", variable->name.text);
    if (variable->definition)
      visit_expr(visitor, "value", variable->definition);
    else
      type(visitor, "type", variable->type);
    visitor->close(visitor, false);
  }
  visitor->close(visitor, true);
}

static void visit_routine(TreeVisitor *visitor, const PpRoutine *routine) {
  open_node(visitor, NULL, routine->result ? "function" : "procedure", routine->name.range);
  word(visitor, "name", routine->name.text);
  visit_declarations(visitor, "formals", routine->formals);
  if (routine->result)
    type(visitor, "result", routine->result->type);
  else
    literal(visitor, "result", "null");
  visit_declarations(visitor, "constants", routine->constants);
  visit_declarations(visitor, "locals", routine->locals);
  visit_stmt(visitor, "body", routine->body);
  visitor->close(visitor, false);
}

static void visit_program(TreeVisitor *visitor, const PpProgram *program) {
  visitor->open(visitor, NULL, false);
  word(visitor, "kind", "program");
  word(visitor, "name", program->name.text);
  visit_declarations(visitor, "constants", program->constants);
  visit_declarations(visitor, "globals", program->globals);
  visitor->open(visitor, "routines", true);
  for (const PpRoutine *routine = program->routines; routine != program->main;
       routine = routine->next)
    visit_routine(visitor, routine);
  visitor->close(visitor, true);
  visit_stmt(visitor, "main", program->main->body);
  visitor->close(visitor, false);
}

void tree_visit(TreeVisitor *visitor, const PpProgram *program, const char *routine) {
  if (!routine)
    visit_program(visitor, program);
  else if (strcmp(routine, program->main->name.text) == 0)
    visit_stmt(visitor, NULL, program->main->body);
  else
    visit_routine(visitor, pp_find_routine(program, routine));
}
