// Makes a loop's invariant loads before it. LLVM would leave any that follows a check or a test,
// since it does not know that the load is safe.
#include "irgen/optimise/loop.h"

#include "irgen/upp/walk.h"

// With more, they would only be loaded from the stack.
enum { MOST_LOADS = 6 };

typedef struct {
  const Loop *loop;
  UppRoutine *routine;
  const GArray *in_range;
  GPtrArray *assignments;
} Mover;

static UppVariable *temporary_for(const Mover *mover, UppExpr *load) {
  for (guint i = 0; i < mover->assignments->len; i++) {
    const UppStmt *earlier = mover->assignments->pdata[i];
    if (upp_same_value(earlier->assign.value, load))
      return earlier->assign.variable;
  }
  if (mover->assignments->len == MOST_LOADS)
    return NULL;
  Arena *arena = mover->loop->arena;
  const char *name = arena_printf(arena, "ahead.v%d", mover->routine->variable_count);
  UppVariable *temporary = upp_add_local(
      mover->routine, ARENA_NEW(arena, UppVariable, name, load->sort, .position = load->position));
  upp_append(mover->assignments,
             upp_assign(arena, temporary, upp_copy_expr(arena, load), load->position));
  return temporary;
}

static bool is_in_range(const Mover *mover, const UppAccess *access) {
  for (guint i = 0; i < mover->in_range->len; i++)
    if (upp_same_access(access, &g_array_index(mover->in_range, UppAccess, i)))
      return true;
  return false;
}

static void move_in_expr(UppExpr **place, void *context) {
  const Mover *mover = context;
  UppExpr *expr = *place;
  bool moves = expr->kind == UPP_LOAD && is_in_range(mover, &expr->access) &&
               loop_invariant(mover->loop, expr);
  UppVariable *temporary = moves ? temporary_for(mover, expr) : NULL;
  if (temporary) {
    *place = upp_variable(mover->loop->arena, temporary, expr->position);
    return;
  }
  upp_each_operand(expr, move_in_expr, context);
  upp_summarise(expr);
}

static void move_in_stmt(UppStmt **place, void *context) {
  upp_each_part(*place, move_in_expr, move_in_stmt, context);
}

UppStmt *loop_load_ahead(const Loop *loop, UppRoutine *routine, const GArray *in_range) {
  g_autoptr(GPtrArray) statements = g_ptr_array_new();
  UppStmt *stmt = upp_copy(loop->arena, loop->stmt);
  move_in_stmt(&stmt, &(Mover){loop, routine, in_range, statements});
  upp_append(statements, stmt);
  return upp_block(loop->arena, statements);
}
