// What the folder's files share.
#pragma once

#include "irgen/fold/fold.h"
#include "irgen/upp/build.h"

// The outcome of trying the rules on one node. With RULE_NONE, `result` is that node.
typedef struct {
  FoldRule rule;
  UppExpr *result;
} Folded;

Folded fold_sum(const Folder *folder, UppExpr *expr);
Folded fold_product(const Folder *folder, UppExpr *expr);
Folded fold_division(const Folder *folder, UppExpr *expr);
Folded fold_negation(const Folder *folder, UppExpr *expr);

bool fold_fits_immediate(const Folder *folder, int64_t constant);
// Whether `expr` is `core + offset`, for a constant offset.
bool fold_split_offset(UppExpr *expr, UppExpr **core, int32_t *offset);
