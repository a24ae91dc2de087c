// Folds a whole program, from the leaves up, so that a rule only ever sees folded operands.
#include "irgen/fold/fold.h"

#include "irgen/upp/build.h"
#include "irgen/upp/scale.h"
#include "irgen/upp/walk.h"

static void fold_expr(UppExpr **place, void *context);

// Folds the product of a count and an element's size, and reports nothing.
static UppExpr *fold_scaled(const Folder *folder, UppExpr *count, int shift) {
  Folder quiet = *folder;
  quiet.rewrites = NULL;
  return shift ? fold_node(&quiet, upp_scale(folder->arena, count, shift)) : count;
}

static bool is_scaled_exactly(UppExpr *bytes, UppExpr *count, int shift) {
  UppAffine found, wanted = upp_affine(count);
  return upp_count_of(bytes, shift, &found) && found.core == wanted.core &&
         found.offset == wanted.offset && found.factor == wanted.factor;
}

// The rules compute modulo 2^32, so their result stands only if it still shows the length.
static void fold_size(const Folder *folder, UppExpr *alloc) {
  int shift = upp_sort_shift(folder->machine, alloc->alloc.element);
  UppExpr *length = upp_unscale(folder->arena, alloc->alloc.size, shift);
  fold_expr(&length, (void *)folder);
  UppExpr *size = fold_scaled(folder, length, shift);
  bool stands = shift == 0 || is_scaled_exactly(size, length, shift);
  alloc->alloc.size = stands ? size : upp_scale(folder->arena, length, shift);
}

// With nothing to widen and no index to check, scaling is a product like any other. That matters
// only if the index has a factor of its own.
static void fold_address(const Folder *folder, UppAccess *access, Position at) {
  *access = fold_access(folder, *access, at);
  if (folder->machine.address_size != 4 || access->is_checked || !access->index || !access->shift)
    return;
  UppAffine index = upp_affine(access->index);
  if (!index.core || index.factor == 1)
    return;
  access->index = fold_scaled(folder, access->index, access->shift);
  access->shift = 0;
}

static void fold_expr(UppExpr **place, void *context) {
  const Folder *folder = context;
  UppExpr *expr = *place;
  if (expr->kind == UPP_ALLOC) {
    fold_size(folder, expr);
    return;
  }
  upp_each_operand(expr, fold_expr, context);
  upp_summarise(expr);
  if (expr->kind == UPP_LOAD)
    fold_address(folder, &expr->access, expr->position);
  else if (expr->kind == UPP_CONVERT && upp_is_constant(expr->operand) && expr->sort != UPP_ADDRESS)
    *place = upp_constant(folder->arena, expr->sort,
                          expr->sort == UPP_FLAG ? expr->operand->constant != 0
                                                 : expr->operand->constant,
                          expr->position);
  else
    *place = fold_node(folder, expr);
}

static void note(const Folder *folder, const char *rule, const UppStmt *stmt,
                 const UppExpr *condition) {
  if (folder->rewrites)
    g_array_append_val(folder->rewrites, ((Rewrite){rule, stmt->position, condition, NULL}));
}

static void fold_stmt(UppStmt **place, void *context) {
  const Folder *folder = context;
  UppStmt *stmt = *place;
  upp_each_part(stmt, fold_expr, fold_stmt, context);
  if (stmt->kind == UPP_STORE) {
    fold_address(folder, &stmt->store.access, stmt->position);
  } else if (stmt->kind == UPP_IF && upp_is_constant(stmt->branch.condition)) {
    note(folder, FOLD_IF_CONSTANT, stmt, stmt->branch.condition);
    *place = stmt->branch.condition->constant ? stmt->branch.then : stmt->branch.otherwise;
  } else if (stmt->kind == UPP_WHILE && upp_is_constant(stmt->loop.condition) &&
             !stmt->loop.condition->constant) {
    note(folder, FOLD_WHILE_FALSE, stmt, stmt->loop.condition);
    *place = upp_empty(folder->arena);
  } else {
    upp_flatten(folder->arena, place);
  }
}

void fold_program(const Folder *folder, UppProgram *program) {
  UppExpr *word = upp_variable(folder->arena, &(UppVariable){.name = "i"}, (Position){0});
  program->scales_by_shift |= upp_is_unary(fold_scaled(folder, word, 2), UPP_SHIFT_LEFT);
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body)
      fold_stmt(&routine->body, (void *)folder);
}
