// Builds the JSON form of the tree. Every node has a "kind" and a "range".
#include "frontend/pp/json.h"

#include <jansson.h>

// Deeper trees are printed on one line: indentation would grow as the square of their depth.
enum { MAX_INDENTED_DEPTH = 100 };

typedef struct {
  int depth, greatest_depth;
} Depth;

static json_t *node(const char *kind, Range range, json_t *fields) {
  json_t *object = json_pack("{s:s, s:{s:i, s:i, s:i, s:i}}", "kind", kind, "range", "line",
                             range.begin.line, "column", range.begin.column, "end_line",
                             range.end.line, "end_column", range.end.column);
  json_object_update_new(object, fields);
  return object;
}

static json_t *type_json(PpType type) {
  g_autofree char *name = pp_type_name(type);
  return json_string(name);
}

static void descend(Depth *depth) {
  depth->depth++;
  depth->greatest_depth = MAX(depth->greatest_depth, depth->depth);
}

static json_t *expr_json(Depth *depth, const PpExpr *expr);

static json_t *call_fields(Depth *depth, const PpCall *call) {
  json_t *arguments = json_array();
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    json_array_append_new(arguments, expr_json(depth, argument));
  return json_pack("{s:s, s:b, s:o}", "name", call->name.text, "builtin", !call->routine,
                   "arguments", arguments);
}

static json_t *untyped_expr_json(Depth *depth, const PpExpr *expr) {
  Range range = expr->range;
  switch (expr->kind) {
  case PP_NUMBER:
    return node("number", range, json_pack("{s:i}", "value", expr->number.value));
  case PP_TRUTH:
    return node("boolean", range, json_pack("{s:b}", "value", expr->truth));
  case PP_STRING:
    return node("string", range, json_pack("{s:s}", "value", expr->string));
  case PP_VARIABLE:
    return node("variable", range,
                json_pack("{s:s, s:s}", "name", expr->variable.name, "scope",
                          expr->variable.declaration->is_global ? "global" : "local"));
  case PP_NEGATE:
  case PP_NOT:
    return node("unary", range,
                json_pack("{s:s, s:o}", "operator", expr->kind == PP_NOT ? "not" : "-", "operand",
                          expr_json(depth, expr->operand)));
  case PP_BINARY:
    return node("binary", range,
                json_pack("{s:s, s:o, s:o}", "operator", OPERATORS[expr->binary.op].spelling,
                          "left", expr_json(depth, expr->binary.left), "right",
                          expr_json(depth, expr->binary.right)));
  case PP_CALL:
    return node("call", range, call_fields(depth, expr->call));
  case PP_INDEX:
    return node("index", range,
                json_pack("{s:o, s:o}", "array", expr_json(depth, expr->element.array), "index",
                          expr_json(depth, expr->element.index)));
  case PP_NEW:
    return node("new", range,
                json_pack("{s:o}", "length", expr_json(depth, expr->allocation.length)));
  case PP_INVALID:
    break;
  }
  g_assert_not_reached();
}

static json_t *expr_json(Depth *depth, const PpExpr *expr) {
  descend(depth);
  json_t *object = untyped_expr_json(depth, expr);
  json_object_set_new(object, "type",
                      expr->kind == PP_STRING ? json_string("string") : type_json(expr->type));
  depth->depth--;
  return object;
}

static json_t *stmt_json(Depth *depth, const PpStmt *stmt);

static json_t *present_stmt_json(Depth *depth, const PpStmt *stmt) {
  Range range = stmt->range;
  switch (stmt->kind) {
  case PP_BLOCK: {
    json_t *statements = json_array();
    for (const PpStmt *inner = stmt->block.statements; inner; inner = inner->next)
      json_array_append_new(statements, stmt_json(depth, inner));
    return node("block", range, json_pack("{s:o}", "statements", statements));
  }
  case PP_CALL_STATEMENT:
    return node("call", range, call_fields(depth, stmt->call));
  case PP_ASSIGN:
    return node("assign", range,
                json_pack("{s:o, s:o}", "target", expr_json(depth, stmt->assign.target), "value",
                          expr_json(depth, stmt->assign.value)));
  case PP_IF:
    return node("if", range,
                json_pack("{s:o, s:o, s:o}", "condition", expr_json(depth, stmt->branch.condition),
                          "then", stmt_json(depth, stmt->branch.then), "else",
                          stmt_json(depth, stmt->branch.otherwise)));
  case PP_WHILE:
  case PP_REPEAT:
    return node(stmt->kind == PP_WHILE ? "while" : "repeat", range,
                json_pack("{s:o, s:o}", "condition", expr_json(depth, stmt->loop.condition), "body",
                          stmt_json(depth, stmt->loop.body)));
  case PP_FOR:
    return node("for", range,
                json_pack("{s:o, s:o, s:o, s:i, s:o}", "counter",
                          expr_json(depth, stmt->count.counter), "first",
                          expr_json(depth, stmt->count.first), "last",
                          expr_json(depth, stmt->count.last), "step", stmt->count.step, "body",
                          stmt_json(depth, stmt->count.body)));
  }
  g_assert_not_reached();
}

static json_t *stmt_json(Depth *depth, const PpStmt *stmt) {
  descend(depth);
  json_t *object = stmt ? present_stmt_json(depth, stmt) : json_null();
  depth->depth--;
  return object;
}

static json_t *variables_json(const PpVariable *variables) {
  json_t *list = json_array();
  for (const PpVariable *variable = variables; variable; variable = variable->next)
    json_array_append_new(list, node("declaration", variable->name.range,
                                     json_pack("{s:s, s:o}", "name", variable->name.text, "type",
                                               type_json(variable->type))));
  return list;
}

static json_t *constants_json(Depth *depth, const PpVariable *constants) {
  json_t *list = json_array();
  for (const PpVariable *constant = constants; constant; constant = constant->next)
    json_array_append_new(list, node("constant", constant->name.range,
                                     json_pack("{s:s, s:o}", "name", constant->name.text, "value",
                                               expr_json(depth, constant->definition))));
  return list;
}

static json_t *routine_json(Depth *depth, const PpRoutine *routine) {
  return node(routine->result ? "function" : "procedure", routine->name.range,
              json_pack("{s:s, s:o, s:o?, s:o, s:o, s:o}", "name", routine->name.text, "formals",
                        variables_json(routine->formals), "result",
                        routine->result ? type_json(routine->result->type) : NULL, "constants",
                        constants_json(depth, routine->constants), "locals",
                        variables_json(routine->locals), "body", stmt_json(depth, routine->body)));
}

static int append_json(const char *text, size_t length, void *out) {
  g_string_append_len(out, text, (gssize)length);
  return 0;
}

void pp_print_json(const PpProgram *program, GString *out) {
  Depth depth = {0};
  json_t *routines = json_array();
  for (const PpRoutine *routine = program->routines; routine != program->main;
       routine = routine->next)
    json_array_append_new(routines, routine_json(&depth, routine));
  json_auto_t *tree = json_pack(
      "{s:s, s:s?, s:o, s:o, s:o, s:o}", "kind", "program", "name", program->name.text, "constants",
      constants_json(&depth, program->constants), "globals", variables_json(program->globals),
      "routines", routines, "main", stmt_json(&depth, program->main->body));
  json_dump_callback(tree, append_json, out,
                     depth.greatest_depth > MAX_INDENTED_DEPTH ? JSON_COMPACT : JSON_INDENT(2));
  g_string_append_c(out, '\n');
}
