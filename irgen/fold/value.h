// An integer that is either known, or a term of SMT-LIB. The folder only ever has known ones. The
// prover runs the same code on unknown ones, and is left with a formula for Z3.
#pragma once

#include "frontend/support/arena.h"
#include "frontend/support/operator.h"

#include <glib.h>

// A boolean is 0 or 1.
typedef struct {
  int32_t number;
  const char *term; // NULL if the value is `number`
} Value;

typedef struct {
  int width; // of an integer, in bits
  // Only unknown values need these:
  Arena *arena;
  GString *definitions; // of the terms so far, whose sort is Word
  GHashTable *names;    // of those terms, by their text
} Arithmetic;

// For values that are all known, in 32 bits.
extern const Arithmetic FULL_ARITHMETIC;

static inline Value value_known(int32_t number) {
  return (Value){number, NULL};
}

static inline bool value_is(Value value, int32_t number) {
  return !value.term && value.number == number;
}

// A division by zero gives any value. `and` and `or` take both operands.
Value value_apply(const Arithmetic *arithmetic, Operator op, Value left, Value right);
Value value_not(const Arithmetic *arithmetic, Value test);
Value value_choose(const Arithmetic *arithmetic, Value test, Value then, Value otherwise);
// As in a processor, only the low bits of the exponent count.
Value value_power_of_two(const Arithmetic *arithmetic, Value exponent);
const char *value_term(const Arithmetic *arithmetic, Value value);
