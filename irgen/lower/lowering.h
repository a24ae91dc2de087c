// What the parts of the lowering share.
#pragma once

#include "irgen/lower/lower.h"
#include "irgen/upp/build.h"

typedef struct {
  Arena *arena;
  LowerOptions options;
  UppRoutine *routines;    // by index
  UppVariable *globals;    // by slot
  UppVariable *locals;     // of `routine`, by slot
  UppRoutine *routine;     // being lowered
  GHashTable *temporaries; // of `routine`, by name
  GArray *spans;           // of UppSpan
} Lowering;

// For what may fail at run time.
static inline void lower_note_span(const Lowering *lowering, Position position, Range range) {
  g_array_append_val(lowering->spans, ((UppSpan){position.offset, range}));
}

UppSort lower_sort(PpType type);
UppVariable *lower_variable(const Lowering *lowering, const PpExpr *name);
// The routine's temporary of that name, which is made when it is first asked for.
UppVariable *lower_temporary(const Lowering *lowering, const char *name, UppSort sort, Position at);
UppExpr *lower_expr(const Lowering *lowering, const PpExpr *expr);
UppExpr *lower_call(const Lowering *lowering, const PpCall *call);
UppAccess lower_element(const Lowering *lowering, const PpExpr *element);
// These two add statements to `out`.
void lower_into(const Lowering *lowering, const PpStmt *stmt, GPtrArray *out);
void lower_for(const Lowering *lowering, const PpStmt *stmt, GPtrArray *out);
