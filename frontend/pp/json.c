// Prints the tree as JSON. Every node has a "kind" and a "range". A large program's text runs to
// tens of megabytes, so it is written as the tree is walked.
#include "frontend/pp/json.h"

#include <jansson.h>
#include <stdlib.h>

// Past this depth, lines are no longer broken: indentation would grow as the square of the depth.
enum { DEEPEST_INDENTED = 200 };

typedef struct {
  GString *out;
  int depth;
  bool is_first; // in its object or array
} Writer;

static void break_line(const Writer *writer) {
  if (writer->depth > DEEPEST_INDENTED)
    return;
  size_t start = g_string_append_c(writer->out, '\n')->len, width = 2 * (size_t)writer->depth;
  memset(g_string_set_size(writer->out, start + width)->str + start, ' ', width);
}

// Starts a value: that of a field, or with no `key` an element of an array.
static void start(Writer *writer, const char *key) {
  if (!writer->is_first)
    g_string_append_c(writer->out, ',');
  if (writer->depth > 0)
    break_line(writer);
  if (key)
    g_string_append(g_string_append(g_string_append_c(writer->out, '"'), key), "\": ");
  writer->is_first = false;
}

static void open_group(Writer *writer, const char *key, char bracket) {
  start(writer, key);
  g_string_append_c(writer->out, bracket);
  writer->depth++;
  writer->is_first = true;
}

static void close_group(Writer *writer, char bracket) {
  writer->depth--;
  if (!writer->is_first)
    break_line(writer);
  g_string_append_c(writer->out, bracket);
  writer->is_first = false;
}

static void literal(Writer *writer, const char *key, const char *text) {
  start(writer, key);
  g_string_append(writer->out, text);
}

static void number(Writer *writer, const char *key, int value) {
  char text[sizeof "-2147483648"];
  snprintf(text, sizeof text, "%d", value);
  literal(writer, key, text);
}

// For a name or one of ppc's own words, which need no escapes. NULL is null.
static void word(Writer *writer, const char *key, const char *text) {
  literal(writer, key, text ? "\"" : "null");
  if (text)
    g_string_append_c(g_string_append(writer->out, text), '"');
}

static void string(Writer *writer, const char *key, const char *text) {
  json_auto_t *value = json_string(text);
  char *escaped = json_dumps(value, JSON_ENCODE_ANY);
  literal(writer, key, escaped);
  free(escaped);
}

static void type(Writer *writer, const char *key, PpType value) {
  g_autofree char *name = pp_type_name(value);
  word(writer, key, name);
}

static void open_node(Writer *writer, const char *key, const char *kind, Range range) {
  open_group(writer, key, '{');
  word(writer, "kind", kind);
  open_group(writer, "range", '{');
  number(writer, "line", range.begin.line);
  number(writer, "column", range.begin.column);
  number(writer, "end_line", range.end.line);
  number(writer, "end_column", range.end.column);
  close_group(writer, '}');
}

static void write_expr(Writer *writer, const char *key, const PpExpr *expr);

static void write_call(Writer *writer, const PpCall *call) {
  word(writer, "name", call->name.text);
  literal(writer, "builtin", call->routine ? "false" : "true");
  open_group(writer, "arguments", '[');
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    write_expr(writer, NULL, argument);
  close_group(writer, ']');
}

static void write_expr_fields(Writer *writer, const PpExpr *expr) {
  switch (expr->kind) {
  case PP_NUMBER:
    number(writer, "value", expr->number.value);
    break;
  case PP_TRUTH:
    literal(writer, "value", expr->truth ? "true" : "false");
    break;
  case PP_STRING:
    string(writer, "value", expr->string);
    break;
  case PP_VARIABLE:
    word(writer, "name", expr->variable.name);
    word(writer, "scope", expr->variable.declaration->is_global ? "global" : "local");
    break;
  case PP_NEGATE:
  case PP_NOT:
    word(writer, "operator", expr->kind == PP_NOT ? "not" : "-");
    write_expr(writer, "operand", expr->operand);
    break;
  case PP_BINARY:
    word(writer, "operator", OPERATORS[expr->binary.op].spelling);
    write_expr(writer, "left", expr->binary.left);
    write_expr(writer, "right", expr->binary.right);
    break;
  case PP_CALL:
    write_call(writer, expr->call);
    break;
  case PP_INDEX:
    write_expr(writer, "array", expr->element.array);
    write_expr(writer, "index", expr->element.index);
    break;
  case PP_NEW:
    write_expr(writer, "length", expr->allocation.length);
    break;
  case PP_INVALID:
    g_assert_not_reached();
  }
}

static void write_expr(Writer *writer, const char *key, const PpExpr *expr) {
  static const char *const KINDS[] = {[PP_NUMBER] = "number", [PP_TRUTH] = "boolean",
                                      [PP_STRING] = "string", [PP_VARIABLE] = "variable",
                                      [PP_NEGATE] = "unary",  [PP_NOT] = "unary",
                                      [PP_BINARY] = "binary", [PP_CALL] = "call",
                                      [PP_INDEX] = "index",   [PP_NEW] = "new"};
  open_node(writer, key, KINDS[expr->kind], expr->range);
  write_expr_fields(writer, expr);
  if (expr->kind == PP_STRING)
    word(writer, "type", "string");
  else
    type(writer, "type", expr->type);
  close_group(writer, '}');
}

static void write_stmt(Writer *writer, const char *key, const PpStmt *stmt);

static void write_stmt_fields(Writer *writer, const PpStmt *stmt) {
  switch (stmt->kind) {
  case PP_BLOCK:
    open_group(writer, "statements", '[');
    for (const PpStmt *inner = stmt->block.statements; inner; inner = inner->next)
      write_stmt(writer, NULL, inner);
    close_group(writer, ']');
    break;
  case PP_CALL_STATEMENT:
    write_call(writer, stmt->call);
    break;
  case PP_ASSIGN:
    write_expr(writer, "target", stmt->assign.target);
    write_expr(writer, "value", stmt->assign.value);
    break;
  case PP_IF:
    write_expr(writer, "condition", stmt->branch.condition);
    write_stmt(writer, "then", stmt->branch.then);
    write_stmt(writer, "else", stmt->branch.otherwise);
    break;
  case PP_WHILE:
  case PP_REPEAT:
    write_expr(writer, "condition", stmt->loop.condition);
    write_stmt(writer, "body", stmt->loop.body);
    break;
  case PP_FOR:
    write_expr(writer, "counter", stmt->count.counter);
    write_expr(writer, "first", stmt->count.first);
    write_expr(writer, "last", stmt->count.last);
    number(writer, "step", stmt->count.step);
    write_stmt(writer, "body", stmt->count.body);
    break;
  }
}

static void write_stmt(Writer *writer, const char *key, const PpStmt *stmt) {
  static const char *const KINDS[] = {
      [PP_BLOCK] = "block", [PP_CALL_STATEMENT] = "call", [PP_ASSIGN] = "assign", [PP_IF] = "if",
      [PP_WHILE] = "while", [PP_REPEAT] = "repeat",       [PP_FOR] = "for"};
  if (!stmt) {
    literal(writer, key, "null");
    return;
  }
  open_node(writer, key, KINDS[stmt->kind], stmt->range);
  write_stmt_fields(writer, stmt);
  close_group(writer, '}');
}

static void write_declarations(Writer *writer, const char *key, const PpVariable *variables) {
  open_group(writer, key, '[');
  for (const PpVariable *variable = variables; variable; variable = variable->next) {
    open_node(writer, NULL, variable->definition ? "constant" : "declaration",
              variable->name.range);
    word(writer, "name", variable->name.text);
    if (variable->definition)
      write_expr(writer, "value", variable->definition);
    else
      type(writer, "type", variable->type);
    close_group(writer, '}');
  }
  close_group(writer, ']');
}

static void write_routine(Writer *writer, const PpRoutine *routine) {
  open_node(writer, NULL, routine->result ? "function" : "procedure", routine->name.range);
  word(writer, "name", routine->name.text);
  write_declarations(writer, "formals", routine->formals);
  if (routine->result)
    type(writer, "result", routine->result->type);
  else
    literal(writer, "result", "null");
  write_declarations(writer, "constants", routine->constants);
  write_declarations(writer, "locals", routine->locals);
  write_stmt(writer, "body", routine->body);
  close_group(writer, '}');
}

void pp_print_json(const PpProgram *program, GString *out) {
  Writer *writer = &(Writer){out, 0, true};
  open_group(writer, NULL, '{');
  word(writer, "kind", "program");
  word(writer, "name", program->name.text);
  write_declarations(writer, "constants", program->constants);
  write_declarations(writer, "globals", program->globals);
  open_group(writer, "routines", '[');
  for (const PpRoutine *routine = program->routines; routine != program->main;
       routine = routine->next)
    write_routine(writer, routine);
  close_group(writer, ']');
  write_stmt(writer, "main", program->main->body);
  close_group(writer, '}');
  g_string_append_c(out, '\n');
}
