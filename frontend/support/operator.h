// The binary operators of PP and UPP, and what they compute. The folder and both interpreters
// share this arithmetic, so they cannot disagree about it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_MODULO,
  OP_LESS,
  OP_LESS_EQUAL,
  OP_GREATER,
  OP_GREATER_EQUAL,
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_AND,
  OP_OR,
} Operator;

// From loosest to tightest.
typedef enum {
  PRECEDENCE_OR,
  PRECEDENCE_AND,
  PRECEDENCE_NOT,
  PRECEDENCE_COMPARISON,
  PRECEDENCE_SUM,
  PRECEDENCE_PRODUCT,
  PRECEDENCE_UNARY,
  PRECEDENCE_ATOM,
} Precedence;

typedef struct {
  const char *spelling;
  Precedence precedence;
  Operator mirror;   // of a comparison: the same test with its operands swapped
  Operator opposite; // of a comparison: its negation
} OperatorInfo;

extern const OperatorInfo OPERATORS[];

static inline bool operator_is_comparison(Operator op) {
  return op >= OP_LESS && op <= OP_NOT_EQUAL;
}

static inline bool operator_is_logical(Operator op) {
  return op == OP_AND || op == OP_OR;
}

static inline bool operator_gives_boolean(Operator op) {
  return operator_is_comparison(op) || operator_is_logical(op);
}

static inline bool operator_is_division(Operator op) {
  return op == OP_DIVIDE || op == OP_MODULO;
}

// The loosest precedence that each operand may have without parentheses.
Precedence operator_left_precedence(Operator op);
Precedence operator_right_precedence(Operator op);

static inline int32_t wrap32(int64_t value) {
  return (int32_t)(uint32_t)value;
}

// Booleans are 0 and 1. A divisor must not be 0.
static inline int32_t operator_apply(Operator op, int32_t left, int32_t right) {
  switch (op) {
  case OP_ADD:
    return wrap32((int64_t)left + right);
  case OP_SUBTRACT:
    return wrap32((int64_t)left - right);
  case OP_MULTIPLY:
    return wrap32((int64_t)left * right);
  case OP_DIVIDE:
    return right == -1 ? wrap32(-(int64_t)left) : left / right;
  case OP_MODULO:
    return right == -1 ? 0 : left % right;
  case OP_LESS:
    return left < right;
  case OP_LESS_EQUAL:
    return left <= right;
  case OP_GREATER:
    return left > right;
  case OP_GREATER_EQUAL:
    return left >= right;
  case OP_EQUAL:
    return left == right;
  case OP_NOT_EQUAL:
    return left != right;
  case OP_AND:
    return left && right;
  case OP_OR:
    return left || right;
  }
  __builtin_unreachable();
}
