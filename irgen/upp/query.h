// Small questions about UPP, and the arithmetic that the folder and the interpreter share.
#pragma once

#include "irgen/upp/upp.h"
#include "runtime/runtime.h"

#include <string.h>

#define UPP_MAIN_NAME "_main"

// An index wraps at 32 bits and an address does not. With a displacement this small, they differ
// only where the index is out of range either way.
enum { UPP_LARGEST_DISPLACEMENT = INT32_MAX - PPC_MAX_LENGTH };

static inline bool upp_is_constant(const UppExpr *expr) {
  return expr->kind == UPP_CONSTANT;
}

static inline bool upp_is_word(const UppExpr *expr_or_null, int32_t value) {
  return expr_or_null && upp_is_constant(expr_or_null) && expr_or_null->constant == value;
}

static inline bool upp_is_unary(const UppExpr *expr, UppUnaryOp op) {
  return expr->kind == UPP_UNARY && expr->unary.op == op;
}

static inline bool upp_is_binary(const UppExpr *expr, Operator op) {
  return expr->kind == UPP_BINARY && expr->binary.op == op;
}

static inline bool upp_is_empty(const UppStmt *stmt) {
  return stmt->kind == UPP_BLOCK && stmt->block.count == 0;
}

static inline bool upp_is_loop(const UppStmt *stmt) {
  return stmt->kind == UPP_WHILE || stmt->kind == UPP_REPEAT;
}

static inline bool upp_is_temporary(const UppVariable *variable) {
  return strchr(variable->name, '.');
}

static inline bool upp_makes_call(const UppExpr *expr_or_null) {
  return expr_or_null && expr_or_null->makes_call;
}

// The arguments before this one are evaluated before some call.
static inline int upp_last_calling_argument(const UppExpr *call) {
  int last = call->call.routine->formal_count - 1;
  while (last > 0 && !call->call.arguments[last]->makes_call)
    last--;
  return last;
}

// The logarithm of an element's size in bytes.
static inline int upp_sort_shift(UppMachine machine, UppSort sort) {
  if (sort == UPP_ADDRESS)
    return __builtin_ctz((unsigned)machine.address_size);
  return sort == UPP_WORD ? 2 : 0;
}

static inline PpcElement upp_sort_element(UppSort sort) {
  if (sort == UPP_ADDRESS)
    return PPC_ARRAYS;
  return sort == UPP_WORD ? PPC_INTEGERS : sort == UPP_FLAG ? PPC_BOOLEANS : PPC_BYTES;
}

// Of what is loaded or stored.
static inline UppSort upp_value_sort(const UppAccess *access) {
  return access->element == UPP_BYTE ? UPP_WORD : access->element;
}

// The constant that the displacement adds to the index.
static inline int32_t upp_index_offset(const UppAccess *access) {
  return access->displacement / (1 << access->shift);
}

static inline int32_t upp_unary_apply(UppUnaryOp op, int32_t constant, int32_t operand) {
  switch (op) {
  case UPP_NEGATE:
    return operator_apply(OP_SUBTRACT, 0, operand);
  case UPP_NOT:
    return !operand;
  case UPP_ADD_CONSTANT:
    return operator_apply(OP_ADD, operand, constant);
  case UPP_SHIFT_LEFT:
    return (int32_t)((uint32_t)operand << constant);
  case UPP_LESS_THAN:
    return operand < constant;
  }
  __builtin_unreachable();
}
