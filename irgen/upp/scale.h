// Sizes in bytes, and the counts that they stand for. `(8 +)(<< 3)n`, as a size of words, is the
// count `2 + 2 * n`: its constants are divided, so that scaling it can never have wrapped.
#pragma once

#include "irgen/upp/upp.h"

// The value `offset + factor * core`. With no core, it is just the offset.
typedef struct {
  int32_t offset, factor;
  UppExpr *core;
} UppAffine;

// Takes at most one offset, and then one factor, off an expression.
UppAffine upp_affine(UppExpr *expr);
// Returns false if the form of `bytes` does not show it to be a multiple of `1 << shift`.
bool upp_count_of(UppExpr *bytes, int shift, UppAffine *count);

UppExpr *upp_scale(Arena *arena, UppExpr *count, int shift);
// Returns the count. If the form does not show it, it is a division.
UppExpr *upp_unscale(Arena *arena, UppExpr *bytes, int shift);

// Rescales the program for a machine with another size of address.
void upp_retarget(Arena *arena, UppProgram *program, UppMachine machine);
