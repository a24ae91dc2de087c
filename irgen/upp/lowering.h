// What the two halves of the lowering share.
#pragma once

#include "irgen/upp/build.h"
#include "irgen/upp/lower.h"

typedef struct {
  Arena *arena;
  const Folder *folder;
  bool has_checks;
  UppRoutine *routines;    // by index
  UppVariable *globals;    // by slot
  UppVariable *locals;     // of `routine`, by slot
  UppRoutine *routine;     // being lowered
  GHashTable *temporaries; // of `routine`, by name
} Lowering;

UppSort lower_sort(PpType type);
UppVariable *lower_variable(const Lowering *lowering, const PpExpr *name);
UppExpr *lower_expr(const Lowering *lowering, const PpExpr *expr);
UppExpr *lower_call(const Lowering *lowering, const PpCall *call);
UppAccess lower_element(const Lowering *lowering, const PpExpr *element);
UppExpr *lower_primitive(const Lowering *lowering, UppPrimitive kind, UppExpr *argument,
                         Position position);
