// The folder: constructors that keep UPP in a normal form. Their operands must be in it already.
#pragma once

#include "irgen/upp/query.h"

#include <glib.h>

typedef enum {
  RULE_NONE,
  RULE_CONSTANT,
  RULE_ADD_ZERO,
  RULE_ADD_IMMEDIATE,
  RULE_ADD_MERGE,
  RULE_ADD_OUTWARD,
  RULE_SUBTRACT_FROM_CONSTANT,
  RULE_NEGATE_TWICE,
  RULE_NEGATE_INWARD,
  RULE_NEGATE_ABSORB,
  RULE_MULTIPLY_ZERO,
  RULE_MULTIPLY_ONE,
  RULE_MULTIPLY_MINUS_ONE,
  RULE_MULTIPLY_SHIFT,
  RULE_MULTIPLY_DISTRIBUTE,
  RULE_FACTOR_MERGE,
  RULE_FACTOR_OUTWARD,
  RULE_DIVIDE_ONE,
  RULE_DIVIDE_MINUS_ONE,
  RULE_LESS_THAN,
  RULE_DISPLACEMENT,
  RULE_NOT_TWICE,
  RULE_LOGIC_CONSTANT,
  RULE_IF_CONSTANT,
  RULE_WHILE_FALSE,
  RULE_COUNT,
} FoldRule;

const char *fold_rule_name(FoldRule rule);

// One rule, applied to one operator of the source. For the rules about statements, `before` is the
// condition and `after` is NULL.
typedef struct {
  FoldRule rule;
  Position position;
  const UppExpr *before, *after;
} Rewrite;

typedef struct {
  Arena *arena;
  UppMachine machine;
  GArray *rewrites; // of Rewrite, or NULL to keep no record
} Folder;

void fold_program(const Folder *folder, UppProgram *program);

// These take a node whose operands are folded already.
UppExpr *fold_node(const Folder *folder, UppExpr *expr);
UppAccess fold_access(const Folder *folder, UppAccess access, Position position);
