// The UPP printer. It writes only the parentheses that precedence needs. A `?` marks a check.
#include "irgen/upp/print.h"

#include "irgen/upp/build.h"
#include "irgen/upp/sorts.h"
#include "irgen/upp/walk.h"

enum { BRIEF_DEPTH = 7 };

typedef struct {
  GString *out;
  const UppProgram *program;
  GHashTable *stated; // the sorts that a reader could not infer; or NULL
  int depth_left;
} Printer;

static void print_expr(Printer *printer, const UppExpr *expr, Precedence loosest);

static void print_name(const Printer *printer, const char *name) {
  bool is_quoted = !printer->program->is_course_dialect && upp_is_own_word(name);
  g_string_append_printf(printer->out, is_quoted ? "\"%s\"" : "%s", name);
}

static bool is_stated(const Printer *printer, const UppSort *sort) {
  return printer->stated && g_hash_table_contains(printer->stated, sort);
}

static void print_stated_sort(const Printer *printer, const UppVariable *variable) {
  if (is_stated(printer, &variable->sort))
    g_string_append(printer->out, variable->sort == UPP_FLAG ? " : flag" : " : address");
}

static void print_variable(const Printer *printer, const UppVariable *variable) {
  if (variable->is_global)
    g_string_append_printf(printer->out, "global(%d)",
                           variable->slot * printer->program->machine.address_size);
  else
    print_name(printer, variable->name);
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
  if (shift && printer->program->scales_by_shift)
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
  g_string_append_printf(printer->out, "[%d", access->displacement);
  if (access->element == UPP_FLAG)
    g_string_append(printer->out, " byte");
  else if (access->element == UPP_BYTE)
    g_string_append(printer->out, " char");
  else if (is_stated(printer, &access->element))
    g_string_append(printer->out, " address");
  g_string_append(printer->out, access->is_checked ? "]?" : "]");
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
    listing_quote(out, line);
  g_string_append_c(out, ')');
}

static void print_primitive(Printer *printer, const UppExpr *expr) {
  if (expr->primitive.text)
    print_text(printer->out, expr->primitive.text);
  else
    print_call(printer, UPP_PRIMITIVE_NAMES[expr->primitive.kind], &expr->primitive.argument,
               expr->primitive.argument != NULL);
}

// A second argument shows what the elements start as, unless they are words.
static void print_alloc(Printer *printer, const UppExpr *expr) {
  if (expr->alloc.text) {
    g_string_append(printer->out, "alloc(");
    print_expr(printer, expr->alloc.size, PRECEDENCE_OR);
    listing_quote(g_string_append(printer->out, ", "), expr->alloc.text);
    g_string_append_c(printer->out, ')');
    return;
  }
  UppExpr *arguments[] = {expr->alloc.size, &(UppExpr){.kind = UPP_CONSTANT, expr->alloc.element}};
  bool holds_words = expr->alloc.element == UPP_WORD || printer->program->is_course_dialect;
  print_call(printer, "alloc", arguments, holds_words ? 1 : 2);
}

static void print_binary(Printer *printer, const UppExpr *expr) {
  static const char *const MARKS[] = {[UPP_UNMARKED] = "", [UPP_CHECKED] = "?", [UPP_EXACT] = "!"};
  Operator op = expr->binary.op;
  print_expr(printer, expr->binary.left, operator_left_precedence(op));
  g_string_append_printf(printer->out, " %s%s ", OPERATORS[op].spelling, MARKS[expr->binary.mark]);
  print_expr(printer, expr->binary.right, operator_right_precedence(op));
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
    print_binary(printer, expr);
    break;
  case UPP_LENGTH:
    print_expr(printer, expr->operand, PRECEDENCE_ATOM);
    g_string_append(printer->out, "[-4]");
    break;
  case UPP_CONVERT:
    print_bare_expr(printer, expr->operand);
    break;
  case UPP_LOAD:
    print_access(printer, &expr->access);
    break;
  case UPP_ALLOC:
    print_alloc(printer, expr);
    break;
  case UPP_CALL:
    print_name(printer, expr->call.routine->name);
    print_call(printer, "", expr->call.arguments, expr->call.routine->formal_count);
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
  if (expr->kind == UPP_CONVERT)
    return precedence_of(expr->operand);
  return upp_is_constant(expr) && expr->constant < 0 ? PRECEDENCE_UNARY : PRECEDENCE_ATOM;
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

void upp_print_briefly(GString *out, const UppProgram *program, const UppExpr *expr) {
  print_expr(&(Printer){out, program, NULL, BRIEF_DEPTH}, expr, PRECEDENCE_OR);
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

static void print_simple(Printer *printer, const UppStmt *stmt) {
  if (stmt->kind == UPP_PERFORM) {
    print_clause(printer, "", stmt->action, "");
  } else if (stmt->kind == UPP_ASSIGN) {
    print_variable(printer, stmt->assign.variable);
    print_clause(printer, " := ", stmt->assign.value, "");
  } else {
    print_access(printer, &stmt->store.access);
    print_clause(printer, " := ", stmt->store.value, "");
  }
}

void upp_print_step(GString *out, const UppProgram *program, UppStmt *stmt) {
  Printer printer = {out, program, NULL, BRIEF_DEPTH};
  if (upp_condition(stmt))
    print_clause(&printer, "if ", *upp_condition(stmt), "");
  else
    print_simple(&printer, stmt);
}

static void print_if(Printer *printer, Listing *listing, const UppStmt *stmt, int depth) {
  const UppStmt *then = stmt->branch.then, *otherwise = stmt->branch.otherwise;
  bool has_else = !upp_is_empty(otherwise);
  print_clause(printer, "if ", stmt->branch.condition,
               stmt->is_speculated ? " then { with no branch }" : " then");
  if (has_else && (then->kind == UPP_IF || upp_is_loop(then))) // it might take the `else`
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

static void print_repeat(Printer *printer, Listing *listing, const UppStmt *stmt, int depth) {
  bool has_step = !upp_is_empty(stmt->repeat.step);
  g_string_append(printer->out, "repeat");
  print_as_block(printer, listing, stmt->repeat.body, depth);
  listing_start_line(listing, stmt->repeat.condition->position.line, depth);
  print_clause(printer, "until ", stmt->repeat.condition, has_step ? " step" : "");
  if (has_step)
    print_body(printer, listing, stmt->repeat.step, depth);
}

static void print_stmt(Printer *printer, Listing *listing, const UppStmt *stmt, int depth) {
  if (stmt->kind != UPP_BLOCK)
    listing_start_line(listing, stmt->position.line, depth);
  switch (stmt->kind) {
  case UPP_BLOCK:
    print_as_block(printer, listing, stmt, depth);
    break;
  case UPP_PERFORM:
  case UPP_ASSIGN:
  case UPP_STORE:
    print_simple(printer, stmt);
    break;
  case UPP_IF:
    print_if(printer, listing, stmt, depth);
    break;
  case UPP_WHILE:
    print_clause(printer, "while ", stmt->loop.condition,
                 stmt->is_speculated ? " do { in vectors }" : " do");
    print_body(printer, listing, stmt->loop.body, depth);
    break;
  case UPP_REPEAT:
    print_repeat(printer, listing, stmt, depth);
    break;
  }
}

static void print_declaration(const Printer *printer, const UppVariable *variable) {
  print_variable(printer, variable);
  print_stated_sort(printer, variable);
}

static void print_routine(Printer *printer, Listing *listing, const UppRoutine *routine) {
  const UppVariable *variable = routine->variables;
  listing_enter(listing, NULL);
  listing_start_line(listing, 0, 0);
  listing_enter(listing, routine->name);
  listing_add_line(listing, routine->position.line, routine->result ? "function " : "procedure ");
  if (routine == printer->program->main)
    g_string_append(printer->out, UPP_MAIN_NAME);
  else
    print_name(printer, routine->name);
  g_string_append(printer->out, " (");
  for (int i = 0; i < routine->formal_count; i++, variable = variable->next) {
    g_string_append(printer->out, i ? ", " : "");
    print_declaration(printer, variable);
  }
  g_string_append_c(printer->out, ')');
  if (routine->result) {
    print_stated_sort(printer, routine->result);
    variable = routine->result->next;
  }
  g_string_append(printer->out, routine->body ? ";" : "; external;");
  if (!routine->body)
    return;
  if (variable)
    listing_add_line(listing, routine->position.line, "var");
  for (; variable; variable = variable->next) {
    g_string_append_c(printer->out, ' ');
    print_declaration(printer, variable);
    g_string_append_c(printer->out, variable->next ? ',' : ';');
  }
  print_as_block(printer, listing, routine->body, 0);
  g_string_append_c(printer->out, ';');
}

static void print_global(const Printer *printer, Listing *listing, const UppVariable *global) {
  if (!upp_is_temporary(global))
    listing_add_line(listing, global->position.line, "{ global(%d) is %s }",
                     global->slot * printer->program->machine.address_size, global->name);
  if (!global->initial_value && !is_stated(printer, &global->sort))
    return;
  listing_start_line(listing, global->position.line, 0);
  print_declaration(printer, global);
  if (global->initial_value)
    g_string_append_printf(printer->out, " := %d", global->initial_value);
  g_string_append_c(printer->out, ';');
}

Listing *upp_print(const UppProgram *program) {
  Listing *listing = listing_new();
  g_autoptr(GHashTable) stated = upp_sorts_to_state(program);
  Printer printer = {listing->text, program, stated, INT32_MAX};
  listing_add_line(listing, 0, "program");
  if (!program->is_course_dialect)
    listing_add_line(listing, 0, "addresses %d", program->machine.address_size);
  listing_add_line(listing, 0, "globals %d", program->global_count * program->machine.address_size);
  for (const UppVariable *global = program->globals; global; global = global->next)
    print_global(&printer, listing, global);
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    print_routine(&printer, listing, routine);
  listing_finish(listing);
  return listing;
}
