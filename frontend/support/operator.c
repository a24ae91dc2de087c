// The operator table.
#include "frontend/support/operator.h"

const OperatorInfo OPERATORS[] = {
    [OP_ADD] = {.spelling = "+", PRECEDENCE_SUM},
    [OP_SUBTRACT] = {.spelling = "-", PRECEDENCE_SUM},
    [OP_MULTIPLY] = {.spelling = "*", PRECEDENCE_PRODUCT},
    [OP_DIVIDE] = {.spelling = "/", PRECEDENCE_PRODUCT},
    [OP_MODULO] = {.spelling = "mod", PRECEDENCE_PRODUCT},
    [OP_LESS] = {"<", PRECEDENCE_COMPARISON, OP_GREATER, OP_GREATER_EQUAL},
    [OP_LESS_EQUAL] = {"<=", PRECEDENCE_COMPARISON, OP_GREATER_EQUAL, OP_GREATER},
    [OP_GREATER] = {">", PRECEDENCE_COMPARISON, OP_LESS, OP_LESS_EQUAL},
    [OP_GREATER_EQUAL] = {">=", PRECEDENCE_COMPARISON, OP_LESS_EQUAL, OP_LESS},
    [OP_EQUAL] = {"=", PRECEDENCE_COMPARISON, OP_EQUAL, OP_NOT_EQUAL},
    [OP_NOT_EQUAL] = {"<>", PRECEDENCE_COMPARISON, OP_NOT_EQUAL, OP_EQUAL},
    [OP_AND] = {.spelling = "and", PRECEDENCE_AND},
    [OP_OR] = {.spelling = "or", PRECEDENCE_OR},
};

// Operators associate to the left, except that comparisons do not chain.
Precedence operator_left_precedence(Operator op) {
  return OPERATORS[op].precedence + operator_is_comparison(op);
}

Precedence operator_right_precedence(Operator op) {
  return OPERATORS[op].precedence + 1;
}
