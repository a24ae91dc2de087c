// Scaling and unscaling.
#include "irgen/upp/scale.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

// Whether the node is `op` with a constant operand; if so, steps down to the other.
static bool take_constant(UppExpr **expr, Operator op, int32_t *constant) {
  if (!upp_is_binary(*expr, op))
    return false;
  UppExpr *left = (*expr)->binary.left, *right = (*expr)->binary.right;
  if (!upp_is_constant(left) && !upp_is_constant(right))
    return false;
  *constant = (upp_is_constant(left) ? left : right)->constant;
  *expr = upp_is_constant(left) ? right : left;
  return true;
}

UppAffine upp_affine(UppExpr *expr) {
  if (upp_is_constant(expr))
    return (UppAffine){expr->constant, 0, NULL};
  if (upp_is_binary(expr, OP_SUBTRACT) && upp_is_constant(expr->binary.left))
    return (UppAffine){expr->binary.left->constant, -1, expr->binary.right};
  UppAffine form = {0, 1, expr};
  if (upp_is_unary(expr, UPP_ADD_CONSTANT))
    form = (UppAffine){expr->unary.constant, 1, expr->unary.operand};
  else
    take_constant(&form.core, OP_ADD, &form.offset);
  if (upp_is_unary(form.core, UPP_SHIFT_LEFT) || upp_is_unary(form.core, UPP_NEGATE)) {
    form.factor = upp_unary_apply(form.core->unary.op, form.core->unary.constant, 1);
    form.core = form.core->unary.operand;
  } else {
    take_constant(&form.core, OP_MULTIPLY, &form.factor);
  }
  return form;
}

bool upp_count_of(UppExpr *bytes, int shift, UppAffine *count) {
  int32_t size = 1 << shift;
  UppAffine form = shift ? upp_affine(bytes) : (UppAffine){0, 1, bytes};
  *count = (UppAffine){form.offset / size, form.factor / size, form.core};
  return form.offset % size == 0 && form.factor % size == 0;
}

UppExpr *upp_scale(Arena *arena, UppExpr *count, int shift) {
  Position at = count->position;
  return shift ? upp_binary(arena, OP_MULTIPLY, upp_word(arena, 1 << shift, at), count, at) : count;
}

UppExpr *upp_unscale(Arena *arena, UppExpr *bytes, int shift) {
  Position at = bytes->position;
  UppAffine count;
  if (!upp_count_of(bytes, shift, &count))
    return upp_binary(arena, OP_DIVIDE, bytes, upp_word(arena, 1 << shift, at), at);
  if (!count.core)
    return upp_word(arena, count.offset, at);
  UppExpr *result = count.core;
  if (count.factor != 1)
    result = upp_binary(arena, OP_MULTIPLY, upp_word(arena, count.factor, at), result, at);
  return count.offset ? upp_binary(arena, OP_ADD, result, upp_word(arena, count.offset, at), at)
                      : result;
}

typedef struct {
  Arena *arena;
  UppMachine from, to;
} Retargeting;

static void retarget_access(const Retargeting *change, UppAccess *access, Position at) {
  Arena *arena = change->arena;
  int from = upp_sort_shift(change->from, access->element);
  int32_t offset = access->displacement / (1 << from);
  if (access->index && access->shift != from)
    access->index = upp_unscale(arena, access->index, from);
  access->shift = upp_sort_shift(change->to, access->element);
  bool fits = ABS(offset) <= UPP_LARGEST_DISPLACEMENT >> access->shift;
  access->displacement = fits ? offset * (1 << access->shift) : 0;
  if (!fits && access->index)
    access->index = upp_binary(arena, OP_ADD, access->index, upp_word(arena, offset, at), at);
  else if (!fits)
    access->index = upp_word(arena, offset, at);
}

static void retarget_expr(UppExpr *expr, void *context) {
  const Retargeting *change = context;
  if (expr->kind == UPP_LOAD || expr->kind == UPP_VALID)
    retarget_access(change, &expr->access, expr->position);
  if (expr->kind == UPP_ALLOC && expr->alloc.element == UPP_ADDRESS)
    expr->alloc.size = upp_scale(
        change->arena,
        upp_unscale(change->arena, expr->alloc.size, upp_sort_shift(change->from, UPP_ADDRESS)),
        upp_sort_shift(change->to, UPP_ADDRESS));
}

static void retarget_stmt(UppStmt *stmt, void *change) {
  if (stmt->kind == UPP_STORE)
    retarget_access(change, &stmt->store.access, stmt->position);
}

void upp_retarget(Arena *arena, UppProgram *program, UppMachine machine) {
  Retargeting change = {arena, program->machine, machine};
  if (change.from.address_size != machine.address_size)
    upp_walk_program(program, (UppVisitor){retarget_expr, retarget_stmt, &change});
  program->machine = machine;
}
