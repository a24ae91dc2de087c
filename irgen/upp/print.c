// The UPP printer. It writes only the parentheses that precedence needs. A `?` marks a check.
#include "irgen/upp/print.h"

#include "frontend/print.h"
#include "irgen/upp/build.h"

#include <string.h>

enum { BRIEF_DEPTH = 7 };

typedef struct {
  GString *out;
  UppMachine machine;
  bool is_folded;
  int depth_left;
} Printer;

static void print_expr(Printer *printer, const UppExpr *expr, Precedence loosest);

static void print_variable(const Printer *printer, const UppVariable *variable) {
  if (variable->is_global)
    g_string_append_printf(printer->out, "global(%d)",
                           variable->slot * printer->machine.address_size);
  else
    g_string_append(printer->out, variable->name);
}

static void print_constant(const Printer *printer, const UppExpr *expr) {
  if (expr->sort == UPP_WORD)
    g_string_append_printf(printer->out, "%d", expr->constant);
  else if (expr->sort == UPP_FLAG)
    g_string_append(printer->out, expr->constant ? "true" : "false");
  else
    g_string_append(printer->out, "nil");
}

// A count of elements, as a count of bytes.
static void print_scaled(Printer *printer, const UppExpr *count, int shift, Precedence loosest) {
  if (shift && printer->is_folded)
    g_string_append_printf(printer->out, "(<< %d)", shift);
  else if (shift)
    g_string_append_printf(printer->out, "%d * ", 1 << shift);
  print_expr(printer, count, shift ? PRECEDENCE_UNARY : loosest);
}

static void print_access(Printer *printer, const UppAccess *access) {
  if (access->index) {
    g_string_append_c(printer->out, '(');
    print_expr(printer, access->array, PRECEDENCE_SUM);
    g_string_append(printer->out, " + ");
    print_scaled(printer, access->index, access->shift, PRECEDENCE_PRODUCT);
    g_string_append_c(printer->out, ')');
  } else {
    print_expr(printer, access->array, PRECEDENCE_ATOM);
  }
  g_string_append_printf(printer->out, "[%d%s]%s", access->displacement,
                         access->class == UPP_CLASS_BOOLEAN ? " byte" : "",
                         access->is_checked ? "?" : "");
}

static void print_unary(Printer *printer, const UppExpr *expr) {
  switch (expr->unary.op) {
  case UPP_NEGATE:
    g_string_append_c(printer->out, '-');
    break;
  case UPP_NOT:
    g_string_append(printer->out, "not ");
    break;
  case UPP_ADD_CONSTANT:
    g_string_append_printf(printer->out, "(%d +)", expr->unary.constant);
    break;
  case UPP_SHIFT_LEFT:
    g_string_append_printf(printer->out, "(<< %d)", expr->unary.constant);
    break;
  case UPP_LESS_THAN:
    g_string_append_printf(printer->out, "(< %d)", expr->unary.constant);
    break;
  }
  print_expr(printer, expr->unary.operand,
             expr->unary.op == UPP_NOT ? PRECEDENCE_NOT : PRECEDENCE_UNARY);
}

static void print_call(Printer *printer, const char *name, UppExpr *const *arguments, int count) {
  g_string_append_printf(printer->out, "%s(", name);
  for (int i = 0; i < count; i++) {
    g_string_append(printer->out, i ? ", " : "");
    print_expr(printer, arguments[i], PRECEDENCE_OR);
  }
  g_string_append_c(printer->out, ')');
}

// A line feed can only end a text, and is shown by the `ln` of `writeln`.
static void print_text(GString *out, const char *text) {
  g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
  g_string_append(out, strchr(text, '\n') ? "writeln(" : "write(");
  if (*line)
    pp_print_string(out, line);
  g_string_append_c(out, ')');
}

static void print_primitive(Printer *printer, const UppExpr *expr) {
  static const char *const NAMES[] = {[UPP_WRITE] = "write",
                                      [UPP_WRITELN] = "writeln",
                                      [UPP_WRITE_CHAR] = "writechar",
                                      [UPP_READLN] = "readln",
                                      [UPP_READ_CHAR] = "readchar"};
  if (expr->primitive.text)
    print_text(printer->out, expr->primitive.text);
  else
    print_call(printer, NAMES[expr->primitive.kind], &expr->primitive.argument,
               expr->primitive.argument != NULL);
}

static void print_alloc(Printer *printer, const UppExpr *expr) {
  const UppExpr *length = expr->alloc.length;
  int shift = upp_sort_shift(printer->machine, expr->alloc.element);
  g_string_append(printer->out, "alloc(");
  if (length->kind == UPP_CONSTANT && printer->is_folded)
    g_string_append_printf(printer->out, "%lld", length->constant * (1LL << shift));
  else
    print_scaled(printer, length, shift, PRECEDENCE_OR);
  g_string_append_c(printer->out, ')');
}

static void print_bare_expr(Printer *printer, const UppExpr *expr) {
  switch (expr->kind) {
  case UPP_CONSTANT:
    print_constant(printer, expr);
    break;
  case UPP_VARIABLE:
    print_variable(printer, expr->variable);
    break;
  case UPP_UNARY:
    print_unary(printer, expr);
    break;
  case UPP_BINARY:
    print_expr(printer, expr->binary.left, operator_left_precedence(expr->binary.op));
    g_string_append_printf(printer->out, " %s%s ", OPERATORS[expr->binary.op].spelling,
                           expr->binary.is_checked ? "?" : "");
    print_expr(printer, expr->binary.right, operator_right_precedence(expr->binary.op));
    break;
  case UPP_LOAD:
    print_access(printer, &expr->access);
    break;
  case UPP_ALLOC:
    print_alloc(printer, expr);
    break;
  case UPP_CALL:
    print_call(printer, expr->call.routine->name, expr->call.arguments,
               expr->call.routine->formal_count);
    break;
  case UPP_PRIMITIVE:
    print_primitive(printer, expr);
    break;
  case UPP_LINEAR:
    print_call(printer, "linear",
               (UppExpr *[]){expr->linear.base, expr->linear.stride, expr->linear.counter}, 3);
    break;
  case UPP_VALID:
    g_string_append(printer->out, "valid ");
    print_access(printer, &expr->access);
    break;
  }
}

static Precedence precedence_of(const UppExpr *expr) {
  if (expr->kind == UPP_BINARY)
    return OPERATORS[expr->binary.op].precedence;
  if (expr->kind == UPP_UNARY)
    return expr->unary.op == UPP_NOT ? PRECEDENCE_NOT : PRECEDENCE_UNARY;
  return PRECEDENCE_ATOM;
}

static void print_expr(Printer *printer, const UppExpr *expr, Precedence loosest) {
  if (printer->depth_left == 0 && expr->kind != UPP_CONSTANT && expr->kind != UPP_VARIABLE) {
    g_string_append(printer->out, "...");
    return;
  }
  bool needs_parentheses = precedence_of(expr) < loosest;
  printer->depth_left--;
  g_string_append(printer->out, needs_parentheses ? "(" : "");
  print_bare_expr(printer, expr);
  g_string_append(printer->out, needs_parentheses ? ")" : "");
  printer->depth_left++;
}

void upp_print_briefly(GString *out, UppMachine machine, const UppExpr *expr) {
  print_expr(&(Printer){out, machine, true, BRIEF_DEPTH}, expr, PRECEDENCE_OR);
}

static void print_stmt(Printer *printer, Listing *listing, const UppStmt *stmt, int depth);

static void print_as_block(Printer *printer, Listing *listing, const UppStmt *stmt, int depth) {
  bool is_block = stmt->kind == UPP_BLOCK;
  int count = is_block ? stmt->block.count : 1;
  listing_start_line(listing, 0, depth);
  g_string_append(printer->out, "begin");
  for (int i = 0; i < count; i++) {
    print_stmt(printer, listing, is_block ? stmt->block.statements[i] : stmt, depth + 1);
    g_string_append(printer->out, i + 1 < count ? ";" : "");
  }
  listing_start_line(listing, 0, depth);
  g_string_append(printer->out, "end");
}

static void print_body(Printer *printer, Listing *listing, const UppStmt *body, int depth) {
  print_stmt(printer, listing, body, body->kind == UPP_BLOCK ? depth : depth + 1);
}

static void print_clause(Printer *printer, const char *before, const UppExpr *expr,
                         const char *after) {
  g_string_append(printer->out, before);
  print_expr(printer, expr, PRECEDENCE_OR);
  g_string_append(printer->out, after);
}

static void print_if(Printer *printer, Listing *listing, const UppStmt *stmt, int depth) {
  const UppStmt *then = stmt->branch.then, *otherwise = stmt->branch.otherwise;
  bool has_else = !upp_is_empty(otherwise);
  print_clause(printer, "if ", stmt->branch.condition,
               stmt->branch.lanes ? " then { with no branch }" : " then");
  if (has_else && (then->kind == UPP_IF || then->kind == UPP_WHILE)) // it might take the `else`
    print_as_block(printer, listing, then, depth);
  else
    print_body(printer, listing, then, depth);
  if (!has_else)
    return;
  listing_start_line(listing, otherwise->position.line, depth);
  g_string_append(printer->out, otherwise->kind == UPP_IF ? "else " : "else");
  if (otherwise->kind == UPP_IF)
    print_if(printer, listing, otherwise, depth);
  else
    print_body(printer, listing, otherwise, depth);
}

static void print_stmt(Printer *printer, Listing *listing, const UppStmt *stmt, int depth) {
  if (stmt->kind != UPP_BLOCK)
    listing_start_line(listing, stmt->position.line, depth);
  switch (stmt->kind) {
  case UPP_BLOCK:
    print_as_block(printer, listing, stmt, depth);
    break;
  case UPP_PERFORM:
    print_clause(printer, "", stmt->action, "");
    break;
  case UPP_ASSIGN:
    print_variable(printer, stmt->assign.variable);
    print_clause(printer, " := ", stmt->assign.value, "");
    break;
  case UPP_STORE:
    print_access(printer, &stmt->store.access);
    print_clause(printer, " := ", stmt->store.value, "");
    break;
  case UPP_IF:
    print_if(printer, listing, stmt, depth);
    break;
  case UPP_WHILE:
    print_clause(printer, "while ", stmt->loop.condition,
                 stmt->loop.lanes ? " do { in vectors }" : " do");
    print_body(printer, listing, stmt->loop.body, depth);
    break;
  }
}

static void print_routine(Printer *printer, Listing *listing, const UppRoutine *routine) {
  int line = routine->origin->name.range.begin.line;
  const UppVariable *variable = routine->variables;
  listing_start_line(listing, 0, 0);
  listing_add_line(listing, line, "%s %s (", routine->result ? "function" : "procedure",
                   routine->name);
  for (int i = 0; i < routine->formal_count; i++, variable = variable->next)
    g_string_append_printf(printer->out, "%s%s", i ? ", " : "", variable->name);
  g_string_append(printer->out, routine->body ? ");" : "); external;");
  if (!routine->body)
    return;
  if (variable && variable == routine->result)
    variable = variable->next;
  if (variable)
    listing_add_line(listing, line, "var");
  for (; variable; variable = variable->next)
    g_string_append_printf(printer->out, " %s%c", variable->name, variable->next ? ',' : ';');
  print_as_block(printer, listing, routine->body, 0);
  g_string_append_c(printer->out, ';');
}

Listing *upp_print(const UppProgram *program) {
  Listing *listing = listing_new();
  Printer printer = {listing->text, program->machine, program->is_folded, INT32_MAX};
  listing_add_line(listing, 0, "program");
  for (const UppVariable *global = program->globals; global; global = global->next) {
    listing_start_line(listing, global->origin->name.range.begin.line, 0);
    g_string_append(printer.out, "{ ");
    print_variable(&printer, global);
    g_string_append_printf(printer.out, " is %s", global->name);
    if (global->initial_value)
      g_string_append_printf(printer.out, ", and starts as %d", global->initial_value);
    g_string_append(printer.out, " }");
  }
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    print_routine(&printer, listing, routine);
  listing_finish(listing);
  return listing;
}
