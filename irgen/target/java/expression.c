// Translates expressions. Calls, checks, input and conditions become cases of their own; what is
// left is plain arithmetic over cells.
#include "irgen/target/java/translator.h"

enum { LONGEST_TERM = 80 };      // so that each case stays simple
enum { LONGEST_STRING = 20000 }; // Java's limit is 65535 bytes, at two for some characters

static const char *const SPELLINGS[] = {
    [OP_ADD] = "+",         [OP_SUBTRACT] = "-",  [OP_MULTIPLY] = "*",
    [OP_DIVIDE] = "/",      [OP_MODULO] = "%",    [OP_LESS] = "<",
    [OP_LESS_EQUAL] = "<=", [OP_GREATER] = ">",   [OP_GREATER_EQUAL] = ">=",
    [OP_EQUAL] = "==",      [OP_NOT_EQUAL] = "!="};

Term java_atom(const char *text) {
  return (Term){text, PRECEDENCE_ATOM};
}

Term java_number(const Translator *translator, int32_t value) {
  return (Term){JAVA(translator, "%d", value), value < 0 ? PRECEDENCE_UNARY : PRECEDENCE_ATOM};
}

static Term new_temporary(Translator *translator) {
  Storage *storage = &translator->storage[translator->routine->index];
  int slot = translator->next_temporary++;
  storage->size = MAX(storage->size, translator->next_temporary);
  return java_atom(java_local_cell(translator, translator->routine, slot, 0));
}

Term java_saved(Translator *translator, const char *text) {
  Term temporary = new_temporary(translator);
  java_case(translator, "%s = %s", temporary.text, text);
  return temporary;
}

static const char *operand(const Translator *translator, Term term, Precedence loosest) {
  return term.precedence < loosest ? JAVA(translator, "(%s)", term.text) : term.text;
}

Term java_combine(const Translator *translator, Operator op, Term left, Term right) {
  return (Term){JAVA(translator, "%s %s %s",
                     operand(translator, left, operator_left_precedence(op)), SPELLINGS[op],
                     operand(translator, right, operator_right_precedence(op))),
                OPERATORS[op].precedence};
}

Term java_plus(const Translator *translator, Term term, int32_t constant) {
  bool subtracts = constant < 0 && constant != INT32_MIN;
  return constant == 0 ? term
                       : java_combine(translator, subtracts ? OP_SUBTRACT : OP_ADD, term,
                                      java_number(translator, subtracts ? -constant : constant));
}

Term java_value_before(Translator *translator, const UppExpr *expr, bool call_follows) {
  Term term = java_value(translator, expr);
  bool is_local = expr->kind == UPP_VARIABLE && !expr->variable->is_global;
  bool is_stable = is_local || java_fixed_array(translator, expr) || expr->kind == UPP_CONSTANT ||
                   expr->kind == UPP_CALL;
  return call_follows && !is_stable ? java_saved(translator, term.text) : term;
}

static Term translate_binary(Translator *translator, const UppExpr *expr, Operator op) {
  Term left = java_value_before(translator, expr->binary.left, upp_makes_call(expr->binary.right));
  Term right = java_value(translator, expr->binary.right);
  if (expr->binary.mark == UPP_CHECKED)
    java_check(translator, JAVA(translator, "%s != 0", right.text),
               JAVA(translator, "fail(%d, DIVISION, %s)", expr->position.line, left.text));
  return java_combine(translator, op, left, right);
}

static const char *translate_test(Translator *translator, const UppExpr *condition, bool sense) {
  if (condition->kind == UPP_BINARY) {
    Operator op = condition->binary.op;
    return translate_binary(translator, condition, sense ? op : OPERATORS[op].opposite).text;
  }
  if (condition->kind == UPP_VALID)
    return JAVA(translator, sense ? "%s" : "!(%s)", java_is_valid(translator, &condition->access));
  if (condition->kind == UPP_UNARY)
    return java_combine(translator, sense ? OP_LESS : OP_GREATER_EQUAL,
                        java_value(translator, condition->unary.operand),
                        java_number(translator, condition->unary.constant))
        .text;
  return JAVA(translator, "%s %s 0", java_value(translator, condition).text, sense ? "!=" : "==");
}

void java_branch(Translator *translator, const UppExpr *condition, bool sense, Label target) {
  if (condition->kind == UPP_UNARY && condition->unary.op == UPP_NOT) {
    java_branch(translator, condition->unary.operand, !sense, target);
  } else if (condition->kind == UPP_BINARY && operator_is_logical(condition->binary.op)) {
    bool decisive = condition->binary.op == OP_OR;
    Label end = java_new_label(translator);
    java_branch(translator, condition->binary.left, decisive, decisive == sense ? target : end);
    java_branch(translator, condition->binary.right, sense, target);
    java_place(translator, end);
  } else {
    java_jump(translator, translate_test(translator, condition, sense), target);
  }
}

static Term translate_flag(Translator *translator, const UppExpr *condition) {
  Term flag = java_saved(translator, "0");
  Label end = java_new_label(translator);
  java_branch(translator, condition, false, end);
  java_case(translator, "%s = 1", flag.text);
  java_place(translator, end);
  return flag;
}

static Term translate_unary(Translator *translator, const UppExpr *expr) {
  Term term = java_value(translator, expr->unary.operand);
  int32_t constant = expr->unary.constant;
  if (expr->unary.op == UPP_ADD_CONSTANT)
    return java_plus(translator, term, constant);
  if (expr->unary.op == UPP_SHIFT_LEFT)
    return java_combine(translator, OP_MULTIPLY, term,
                        java_number(translator, upp_unary_apply(UPP_SHIFT_LEFT, constant, 1)));
  return (Term){JAVA(translator, "-%s", operand(translator, term, PRECEDENCE_ATOM)),
                PRECEDENCE_UNARY};
}

static void translate_call(Translator *translator, const UppExpr *call) {
  const UppRoutine *callee = call->call.routine;
  int last_call = upp_last_calling_argument(call);
  g_autofree Term *arguments = g_new(Term, (gsize)callee->formal_count);
  for (int i = 0; i < callee->formal_count; i++)
    arguments[i] = java_value_before(translator, call->call.arguments[i], i < last_call);
  int frame_size = translator->storage[callee->index].size;
  for (int i = 0; i < callee->formal_count; i++)
    java_case(translator, "%s = %s", java_local_cell(translator, callee, i, -frame_size),
              arguments[i].text);
  java_call(translator, callee);
}

// Adds the cases of a call or of input. What it returns must be used by the very next case.
static const char *translate_source(Translator *translator, const UppExpr *expr) {
  if (expr->kind == UPP_CALL) {
    const UppRoutine *callee = expr->call.routine;
    translate_call(translator, expr);
    return java_is_recursive(translator, callee)
               ? "mem[RESULT]"
               : java_local_cell(translator, callee, callee->result->slot, 0);
  }
  if (expr->primitive.kind == UPP_READ_CHAR)
    return "readChar()";
  java_check(translator, "hasInteger()", JAVA(translator, "failInput(%d)", expr->position.line));
  return "in.nextInt()";
}

void java_assign(Translator *translator, const char *cell, const UppExpr *value) {
  bool is_source = value->kind == UPP_CALL || value->kind == UPP_PRIMITIVE;
  java_case(translator, "%s = %s", cell,
            is_source ? translate_source(translator, value) : java_value(translator, value).text);
}

static void write_text(Translator *translator, const char *text) {
  for (size_t start = 0, length = strlen(text); start < length; start += LONGEST_STRING) {
    g_autofree char *part = g_strndup(text + start, LONGEST_STRING);
    java_case(translator, "print(%s)", java_string(translator->arena, part));
  }
}

void java_perform(Translator *translator, const UppExpr *action) {
  if (action->kind == UPP_CALL) {
    translate_call(translator, action);
    return;
  }
  UppPrimitive kind = action->primitive.kind;
  if (kind == UPP_WRITE_TEXT) {
    write_text(translator, action->primitive.text);
    return;
  }
  const char *value = java_value(translator, action->primitive.argument).text;
  if (kind == UPP_WRITE_CHAR)
    java_case(translator, "print((char) (%s & 255))", value);
  else
    java_case(translator, "%s(%s)", kind == UPP_WRITELN ? "println" : "print", value);
}

// An index too far out for an int is cut to one that is still out of every array's range.
static Term translate_linear(Translator *translator, const UppExpr *expr) {
  const char *base = java_value(translator, expr->linear.base).text;
  const char *stride = java_value(translator, expr->linear.stride).text;
  const char *counter = java_value(translator, expr->linear.counter).text;
  return java_saved(translator,
                    JAVA(translator, "(int) ((%s) + (double) (%s) * (%s))", base, stride, counter));
}

static Term translate(Translator *translator, const UppExpr *expr) {
  switch (expr->kind) {
  case UPP_CONSTANT:
    return java_number(translator, expr->constant);
  case UPP_VARIABLE:
    return java_fixed_array(translator, expr)
               ? java_number(translator, java_fixed_array(translator, expr)->cell)
               : java_atom(java_cell(translator, expr->variable));
  case UPP_UNARY:
    return expr->sort == UPP_FLAG ? translate_flag(translator, expr)
                                  : translate_unary(translator, expr);
  case UPP_BINARY:
    return expr->sort == UPP_FLAG ? translate_flag(translator, expr)
                                  : translate_binary(translator, expr, expr->binary.op);
  case UPP_LOAD:
    return java_load(translator, expr);
  case UPP_ALLOC:
    return java_alloc(translator, expr);
  case UPP_CALL:
  case UPP_PRIMITIVE:
    return java_saved(translator, translate_source(translator, expr));
  case UPP_LENGTH:
    return java_length(translator, expr->operand);
  case UPP_VALID:
    return translate_flag(translator, expr);
  case UPP_LINEAR:
    return translate_linear(translator, expr);
  case UPP_CONVERT:
    break; // the course's dialect is refused
  }
  g_assert_not_reached();
}

// Digits do not count: the cells' numbers change between the two translations, and the cases must
// not.
static int length_of(Term term) {
  int length = 0;
  for (const char *at = term.text; *at; at++)
    length += !g_ascii_isdigit(*at);
  return length;
}

Term java_value(Translator *translator, const UppExpr *expr) {
  Term term = translate(translator, expr);
  return length_of(term) > LONGEST_TERM ? java_saved(translator, term.text) : term;
}
