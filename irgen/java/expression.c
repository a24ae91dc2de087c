// Translates expressions. Calls, checks, input and conditions become steps of their own; what is
// left is plain arithmetic over cells. An array is the address of its length, and its elements
// follow.
#include "irgen/java/translator.h"

enum { LONGEST_TERM = 80 }; // so that each step stays simple

static const char *const SPELLINGS[] = {
    [OP_ADD] = "+",         [OP_SUBTRACT] = "-",  [OP_MULTIPLY] = "*",
    [OP_DIVIDE] = "/",      [OP_MODULO] = "%",    [OP_LESS] = "<",
    [OP_LESS_EQUAL] = "<=", [OP_GREATER] = ">",   [OP_GREATER_EQUAL] = ">=",
    [OP_EQUAL] = "==",      [OP_NOT_EQUAL] = "!="};

// A frame's cells are `shift` away from where they will be once the routine has started.
static const char *cell_of(const Translator *translator, const UppRoutine *routine, int slot,
                           int shift) {
  if (!routine->origin->is_recursive)
    return JAVA(translator, "mem[%d]", translator->storage[routine->index].first_cell + slot);
  int offset = slot + shift;
  return JAVA(translator, "mem[mem[SP] %c %d]", offset < 0 ? '-' : '+', ABS(offset));
}

const char *java_cell(const Translator *translator, const UppVariable *variable) {
  if (variable->is_global)
    return JAVA(translator, "mem[%d]", CELL_FIRST_GLOBAL + variable->slot);
  return cell_of(translator, translator->routine, variable->slot, 0);
}

static Term atom(const char *text) {
  return (Term){text, PRECEDENCE_ATOM};
}

static Term number(const Translator *translator, int32_t value) {
  return (Term){JAVA(translator, "%d", value), value < 0 ? PRECEDENCE_UNARY : PRECEDENCE_ATOM};
}

static Term new_temporary(Translator *translator) {
  Storage *storage = &translator->storage[translator->routine->index];
  int slot = translator->next_temporary++;
  storage->size = MAX(storage->size, translator->next_temporary);
  return atom(cell_of(translator, translator->routine, slot, 0));
}

static Term saved(Translator *translator, const char *text) {
  Term temporary = new_temporary(translator);
  java_step(translator, "%s = %s", temporary.text, text);
  return temporary;
}

static const char *operand(const Translator *translator, Term term, Precedence loosest) {
  return term.precedence < loosest ? JAVA(translator, "(%s)", term.text) : term.text;
}

static Term combine(const Translator *translator, Operator op, Term left, Term right) {
  return (Term){JAVA(translator, "%s %s %s",
                     operand(translator, left, operator_left_precedence(op)), SPELLINGS[op],
                     operand(translator, right, operator_right_precedence(op))),
                OPERATORS[op].precedence};
}

static Term plus(const Translator *translator, Term term, int32_t constant) {
  bool subtracts = constant < 0 && constant != INT32_MIN;
  return constant == 0 ? term
                       : combine(translator, subtracts ? OP_SUBTRACT : OP_ADD, term,
                                 number(translator, subtracts ? -constant : constant));
}

// A term is computed where it is used, so it is saved if a call comes first and might change it.
static Term value_before(Translator *translator, const UppExpr *expr, bool call_follows) {
  Term term = java_value(translator, expr);
  bool is_local = expr->kind == UPP_VARIABLE && !expr->variable->is_global;
  bool is_stable = is_local || expr->kind == UPP_CONSTANT || expr->kind == UPP_CALL;
  return call_follows && !is_stable ? saved(translator, term.text) : term;
}

static Term translate_binary(Translator *translator, const UppExpr *expr, Operator op) {
  Term left = value_before(translator, expr->binary.left, upp_makes_call(expr->binary.right));
  Term right = java_value(translator, expr->binary.right);
  if (expr->binary.is_checked)
    java_check(translator, JAVA(translator, "%s != 0", right.text),
               JAVA(translator, "fail(%d, DIVISION, %s)", expr->position.line, left.text));
  return combine(translator, op, left, right);
}

static const char *translate_test(Translator *translator, const UppExpr *condition, bool sense) {
  if (condition->kind == UPP_BINARY) {
    Operator op = condition->binary.op;
    return translate_binary(translator, condition, sense ? op : OPERATORS[op].opposite).text;
  }
  if (condition->kind == UPP_UNARY)
    return combine(translator, sense ? OP_LESS : OP_GREATER_EQUAL,
                   java_value(translator, condition->unary.operand),
                   number(translator, condition->unary.constant))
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
  Term flag = saved(translator, "0");
  Label end = java_new_label(translator);
  java_branch(translator, condition, false, end);
  java_step(translator, "%s = 1", flag.text);
  java_place(translator, end);
  return flag;
}

static Term translate_unary(Translator *translator, const UppExpr *expr) {
  Term term = java_value(translator, expr->unary.operand);
  int32_t constant = expr->unary.constant;
  if (expr->unary.op == UPP_ADD_CONSTANT)
    return plus(translator, term, constant);
  if (expr->unary.op == UPP_SHIFT_LEFT)
    return combine(translator, OP_MULTIPLY, term,
                   number(translator, upp_unary_apply(UPP_SHIFT_LEFT, constant, 1)));
  return (Term){JAVA(translator, "-%s", operand(translator, term, PRECEDENCE_ATOM)),
                PRECEDENCE_UNARY};
}

// Evaluates the array, the index and the value to store, if any; then checks. Returns the cell.
static const char *translate_element(Translator *translator, const UppAccess *access, int line,
                                     UppExpr *value, Term *stored) {
  Term array = value_before(translator, access->array,
                            upp_makes_call(access->index) || upp_makes_call(value));
  int32_t offset = upp_index_offset(access);
  Term index =
      access->index
          ? plus(translator, value_before(translator, access->index, upp_makes_call(value)), offset)
          : number(translator, offset);
  if (value)
    *stored = java_value(translator, value);
  const char *below = JAVA(translator, "%s < mem[%s]", index.text, array.text);
  bool may_be_negative = access->index || offset < 0;
  if (access->is_checked)
    java_check(translator,
               may_be_negative ? JAVA(translator, "%s >= 0 && %s", index.text, below) : below,
               JAVA(translator, "failIndex(%d, %s, %s)", line, array.text, index.text));
  return JAVA(translator, "mem[%s + 1 + %s]", array.text, index.text);
}

static Term translate_load(Translator *translator, const UppExpr *load) {
  if (load->access.class == UPP_CLASS_LENGTH)
    return atom(JAVA(translator, "mem[%s]", java_value(translator, load->access.array).text));
  return atom(translate_element(translator, &load->access, load->position.line, NULL, NULL));
}

void java_store(Translator *translator, const UppStmt *store) {
  Term value = {0};
  const char *cell = translate_element(translator, &store->store.access, store->position.line,
                                       store->store.value, &value);
  java_step(translator, "%s = %s", cell, value.text);
}

// The heap is never reused, so a new array holds zeros: integers, falses or nils.
static Term translate_alloc(Translator *translator, const UppExpr *alloc) {
  const char *length = java_value(translator, alloc->alloc.length).text;
  java_check(translator, JAVA(translator, "%s >= 0 && %s < SIZE - mem[HP]", length, length),
             JAVA(translator, "failLength(%d, %s)", alloc->position.line, length));
  Term array = saved(translator, "mem[HP]");
  java_step(translator, "mem[mem[HP]] = %s", length);
  java_step(translator, "mem[HP] = mem[HP] + 1 + mem[mem[HP]]");
  return array;
}

static void translate_call(Translator *translator, const UppExpr *call) {
  const UppRoutine *callee = call->call.routine;
  int last_call = upp_last_calling_argument(call);
  g_autofree Term *arguments = g_new(Term, (gsize)callee->formal_count);
  for (int i = 0; i < callee->formal_count; i++)
    arguments[i] = value_before(translator, call->call.arguments[i], i < last_call);
  int frame_size = translator->storage[callee->index].size;
  for (int i = 0; i < callee->formal_count; i++)
    java_step(translator, "%s = %s", cell_of(translator, callee, i, -frame_size),
              arguments[i].text);
  java_call(translator, callee);
}

// Takes the steps of a call or of input. What it returns must be used by the very next step.
static const char *translate_source(Translator *translator, const UppExpr *expr) {
  if (expr->kind == UPP_CALL) {
    translate_call(translator, expr);
    return "mem[RESULT]";
  }
  if (expr->primitive.kind == UPP_READ_CHAR)
    return "readChar()";
  java_check(translator, "hasInteger()", JAVA(translator, "failInput(%d)", expr->position.line));
  return "in.nextInt()";
}

void java_assign(Translator *translator, const char *cell, const UppExpr *value) {
  bool is_source = value->kind == UPP_CALL || value->kind == UPP_PRIMITIVE;
  java_step(translator, "%s = %s", cell,
            is_source ? translate_source(translator, value) : java_value(translator, value).text);
}

void java_perform(Translator *translator, const UppExpr *action) {
  if (action->kind == UPP_CALL) {
    translate_call(translator, action);
    return;
  }
  UppPrimitive kind = action->primitive.kind;
  const char *method = kind == UPP_WRITELN ? "println" : kind == UPP_WRITE_CHAR ? "write" : "print";
  java_step(translator, "out.%s(%s)", method,
            kind == UPP_WRITE_TEXT ? java_string(translator->arena, action->primitive.text)
                                   : java_value(translator, action->primitive.argument).text);
}

static Term translate(Translator *translator, const UppExpr *expr) {
  switch (expr->kind) {
  case UPP_CONSTANT:
    return number(translator, expr->constant);
  case UPP_VARIABLE:
    return atom(java_cell(translator, expr->variable));
  case UPP_UNARY:
    return expr->sort == UPP_FLAG ? translate_flag(translator, expr)
                                  : translate_unary(translator, expr);
  case UPP_BINARY:
    return expr->sort == UPP_FLAG ? translate_flag(translator, expr)
                                  : translate_binary(translator, expr, expr->binary.op);
  case UPP_LOAD:
    return translate_load(translator, expr);
  case UPP_ALLOC:
    return translate_alloc(translator, expr);
  case UPP_CALL:
  case UPP_PRIMITIVE:
    return saved(translator, translate_source(translator, expr));
  case UPP_LINEAR:
  case UPP_VALID:
    break; // the program is not optimised
  }
  g_assert_not_reached();
}

// Digits do not count: the cells' numbers change between the two translations, and the steps must
// not.
static int length_of(Term term) {
  int length = 0;
  for (const char *at = term.text; *at; at++)
    length += !g_ascii_isdigit(*at);
  return length;
}

Term java_value(Translator *translator, const UppExpr *expr) {
  Term term = translate(translator, expr);
  return length_of(term) > LONGEST_TERM ? saved(translator, term.text) : term;
}
