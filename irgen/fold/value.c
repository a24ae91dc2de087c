// Computes what it can, and writes a term for the rest.
#include "irgen/fold/value.h"

const Arithmetic FULL_ARITHMETIC = {.width = 32};

// What operator_apply computes, in Z3's theory of bit vectors.
static const char *const SMT_NAMES[] = {
    [OP_ADD] = "bvadd",        [OP_SUBTRACT] = "bvsub",     [OP_MULTIPLY] = "bvmul",
    [OP_DIVIDE] = "bvsdiv",    [OP_MODULO] = "bvsrem",      [OP_LESS] = "bvslt",
    [OP_LESS_EQUAL] = "bvsle", [OP_GREATER] = "bvsgt",      [OP_GREATER_EQUAL] = "bvsge",
    [OP_EQUAL] = "=",          [OP_NOT_EQUAL] = "distinct", [OP_AND] = "bvand",
    [OP_OR] = "bvor"};

// Keeps the low bits, and extends their sign.
static Value narrowed(const Arithmetic *arithmetic, int32_t number) {
  int unused = 32 - arithmetic->width;
  return value_known((int32_t)((uint32_t)number << unused) >> unused);
}

const char *value_term(const Arithmetic *arithmetic, Value value) {
  uint32_t bits = (uint32_t)value.number & UINT32_MAX >> (32 - arithmetic->width);
  return value.term ? value.term
                    : arena_printf(arithmetic->arena, "(_ bv%u %d)", bits, arithmetic->width);
}

// Each term is defined once, so equal terms have the same name.
G_GNUC_PRINTF(2, 3) static Value define(const Arithmetic *arithmetic, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vprintf(arithmetic->arena, format, arguments);
  va_end(arguments);
  char *name = g_hash_table_lookup(arithmetic->names, text);
  if (!name) {
    name = arena_printf(arithmetic->arena, "t.%u", g_hash_table_size(arithmetic->names));
    g_hash_table_insert(arithmetic->names, text, name);
    g_string_append_printf(arithmetic->definitions, "(define-const %s Word %s)\n", name, text);
  }
  return (Value){.term = name};
}

Value value_apply(const Arithmetic *arithmetic, Operator op, Value left, Value right) {
  if (operator_is_division(op) && value_is(right, 0))
    return right;
  if (!left.term && !right.term)
    return narrowed(arithmetic, operator_apply(op, left.number, right.number));
  if (operator_is_logical(op) && !left.term)
    return left.number == (op == OP_OR) ? left : right;
  if (operator_is_logical(op) && !right.term)
    return right.number == (op == OP_OR) ? right : left;
  if (operator_is_comparison(op) && left.term == right.term)
    return value_known(operator_apply(op, 0, 0));
  return define(arithmetic, operator_is_comparison(op) ? "(ite (%s %s %s) one zero)" : "(%s %s %s)",
                SMT_NAMES[op], value_term(arithmetic, left), value_term(arithmetic, right));
}

Value value_not(const Arithmetic *arithmetic, Value test) {
  return value_apply(arithmetic, OP_EQUAL, test, value_known(0));
}

Value value_choose(const Arithmetic *arithmetic, Value test, Value then, Value otherwise) {
  if (!test.term)
    return test.number ? then : otherwise;
  return define(arithmetic, "(ite (= %s one) %s %s)", test.term, value_term(arithmetic, then),
                value_term(arithmetic, otherwise));
}

Value value_power_of_two(const Arithmetic *arithmetic, Value exponent) {
  int32_t mask = arithmetic->width - 1;
  if (!exponent.term)
    return narrowed(arithmetic, (int32_t)(1U << (exponent.number & mask)));
  return define(arithmetic, "(bvshl one (bvand %s %s))", exponent.term,
                value_term(arithmetic, value_known(mask)));
}
