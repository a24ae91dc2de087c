// The PP printer. It writes only the parentheses that precedence needs.
#include "frontend/pp/print.h"

static void print_type(GString *out, PpType type) {
  g_autofree char *name = pp_type_name(type);
  g_string_append(out, name);
}

static void print_expr(GString *out, const PpExpr *expr, Precedence loosest);

static void print_call(GString *out, const PpCall *call) {
  g_string_append(out, call->name.text);
  if (!call->has_parentheses)
    return;
  g_string_append_c(out, '(');
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next) {
    print_expr(out, argument, PRECEDENCE_OR);
    g_string_append(out, argument->next ? ", " : "");
  }
  g_string_append_c(out, ')');
}

static void print_bracketed(GString *out, const PpExpr *expr) {
  g_string_append_c(out, '[');
  print_expr(out, expr, PRECEDENCE_OR);
  g_string_append_c(out, ']');
}

static void print_bare_expr(GString *out, const PpExpr *expr) {
  switch (expr->kind) {
  case PP_NUMBER:
    g_string_append(out, expr->number.spelling);
    break;
  case PP_TRUTH:
    g_string_append(out, expr->truth ? "true" : "false");
    break;
  case PP_STRING:
    listing_quote(out, expr->string);
    break;
  case PP_VARIABLE:
    g_string_append(out, expr->variable.name);
    break;
  case PP_NEGATE:
    g_string_append_c(out, '-');
    print_expr(out, expr->operand, PRECEDENCE_UNARY);
    break;
  case PP_NOT:
    g_string_append(out, "not ");
    print_expr(out, expr->operand, PRECEDENCE_NOT);
    break;
  case PP_BINARY:
    print_expr(out, expr->binary.left, operator_left_precedence(expr->binary.op));
    g_string_append_printf(
        out, " %s ", expr->binary.is_spelled_div ? "div" : OPERATORS[expr->binary.op].spelling);
    print_expr(out, expr->binary.right, operator_right_precedence(expr->binary.op));
    break;
  case PP_CALL:
    print_call(out, expr->call);
    break;
  case PP_INDEX:
    print_expr(out, expr->element.array, PRECEDENCE_ATOM);
    print_bracketed(out, expr->element.index);
    break;
  case PP_NEW:
    g_string_append(out, "new array of ");
    print_type(out, expr->allocation.element_type);
    g_string_append_c(out, ' ');
    print_bracketed(out, expr->allocation.length);
    break;
  case PP_INVALID:
    g_assert_not_reached();
  }
}

static Precedence precedence_of(const PpExpr *expr) {
  if (expr->kind == PP_BINARY)
    return OPERATORS[expr->binary.op].precedence;
  if (expr->kind == PP_NOT)
    return PRECEDENCE_NOT;
  return expr->kind == PP_NEGATE ? PRECEDENCE_UNARY : PRECEDENCE_ATOM;
}

static void print_expr(GString *out, const PpExpr *expr, Precedence loosest) {
  bool needs_parentheses = precedence_of(expr) < loosest;
  g_string_append(out, needs_parentheses ? "(" : "");
  print_bare_expr(out, expr);
  g_string_append(out, needs_parentheses ? ")" : "");
}

static void print_clause(GString *out, const char *before, const PpExpr *expr, const char *after) {
  g_string_append(out, before);
  print_expr(out, expr, PRECEDENCE_OR);
  g_string_append(out, after);
}

static void print_stmt(Listing *listing, const PpStmt *stmt, int depth);

static void print_on_new_line(Listing *listing, const PpStmt *stmt, int depth) {
  listing_start_line(listing, stmt->range.begin.line, depth);
  print_stmt(listing, stmt, depth);
}

static void print_body(Listing *listing, const PpStmt *body, int depth) {
  print_on_new_line(listing, body, body->kind == PP_BLOCK ? depth : depth + 1);
}

// Starts the line that closes them.
static void print_statements(Listing *listing, const char *opening, const PpStmt *block,
                             int depth) {
  g_string_append(listing->text, opening);
  for (const PpStmt *inner = block->block.statements; inner; inner = inner->next) {
    print_on_new_line(listing, inner, depth + 1);
    g_string_append(listing->text, inner->next ? ";" : "");
  }
  listing_start_line(listing, block->range.end.line, depth);
}

// Blocks are kept in the tree, so an `else` always finds the `if` that it had in the source.
static void print_if(Listing *listing, const PpStmt *stmt, int depth) {
  const PpStmt *otherwise = stmt->branch.otherwise;
  print_clause(listing->text, "if ", stmt->branch.condition, " then");
  print_body(listing, stmt->branch.then, depth);
  if (!otherwise)
    return;
  listing_start_line(listing, otherwise->range.begin.line, depth);
  g_string_append(listing->text, otherwise->kind == PP_IF ? "else " : "else");
  if (otherwise->kind == PP_IF)
    print_if(listing, otherwise, depth);
  else
    print_body(listing, otherwise, depth);
}

static void print_stmt(Listing *listing, const PpStmt *stmt, int depth) {
  GString *out = listing->text;
  switch (stmt->kind) {
  case PP_BLOCK:
    print_statements(listing, "begin", stmt, depth);
    g_string_append(out, "end");
    break;
  case PP_CALL_STATEMENT:
    print_call(out, stmt->call);
    break;
  case PP_ASSIGN:
    print_clause(out, "", stmt->assign.target, " := ");
    print_clause(out, "", stmt->assign.value, "");
    break;
  case PP_IF:
    print_if(listing, stmt, depth);
    break;
  case PP_WHILE:
    print_clause(out, "while ", stmt->loop.condition, " do");
    print_body(listing, stmt->loop.body, depth);
    break;
  case PP_REPEAT:
    print_statements(listing, "repeat", stmt->loop.body, depth);
    print_clause(out, "until ", stmt->loop.condition, "");
    break;
  case PP_FOR:
    print_clause(out, "for ", stmt->count.counter, " := ");
    print_clause(out, "", stmt->count.first, stmt->count.step > 0 ? " to " : " downto ");
    print_clause(out, "", stmt->count.last, " do");
    print_body(listing, stmt->count.body, depth);
    break;
  }
}

static void print_binding(GString *out, const PpVariable *variable) {
  g_string_append_printf(out, "%s : ", variable->name.text);
  print_type(out, variable->type);
}

static void print_constants(Listing *listing, const PpVariable *constants) {
  if (constants)
    listing_add_line(listing, 0, "const");
  for (const PpVariable *constant = constants; constant; constant = constant->next) {
    listing_start_line(listing, constant->name.range.begin.line, 1);
    g_string_append(listing->text, constant->name.text);
    print_clause(listing->text, " = ", constant->definition, ";");
  }
}

static void print_variables(Listing *listing, const PpVariable *variables) {
  if (variables)
    listing_add_line(listing, 0, "var");
  for (const PpVariable *variable = variables; variable; variable = variable->next) {
    listing_start_line(listing, variable->name.range.begin.line, 1);
    print_binding(listing->text, variable);
    g_string_append_c(listing->text, ';');
  }
}

static void print_heading(Listing *listing, const PpRoutine *routine) {
  GString *out = listing->text;
  listing_add_line(listing, routine->name.range.begin.line, "%s %s (",
                   routine->result ? "function" : "procedure", routine->name.text);
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next) {
    print_binding(out, formal);
    g_string_append(out, formal->next ? "; " : "");
  }
  g_string_append(out, routine->result ? ") : " : ")");
  if (routine->result)
    print_type(out, routine->result->type);
  g_string_append(out, routine->body ? ";" : "; external");
}

Listing *pp_print(const PpProgram *program) {
  Listing *listing = listing_new();
  listing_add_line(listing, 0, "program");
  if (program->name.text)
    g_string_append_printf(listing->text, " %s;", program->name.text);
  print_constants(listing, program->constants);
  print_variables(listing, program->globals);
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next) {
    listing_enter(listing, NULL);
    listing_start_line(listing, 0, 0);
    listing_enter(listing, routine->name.text);
    if (routine != program->main)
      print_heading(listing, routine);
    print_constants(listing, routine->constants);
    print_variables(listing, routine->locals);
    if (routine->body)
      print_on_new_line(listing, routine->body, 0);
    g_string_append_c(listing->text, routine == program->main ? '.' : ';');
  }
  listing_finish(listing);
  return listing;
}
