// PP has no constants and its main block has no locals, so programs use globals for both.
// This pass finds which globals are really one or the other.
#include "irgen/optimise/optimise.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

// What some code does.
typedef struct {
  bool *mentions; // by the slot of each global
  bool has_called;
} Census;

static void count_expr(UppExpr *expr, void *context) {
  Census *census = context;
  census->has_called |= expr->kind == UPP_CALL;
  if (expr->kind == UPP_VARIABLE && expr->variable->is_global)
    census->mentions[expr->variable->slot] = true;
}

static void count_stmt(UppStmt *stmt, void *context) {
  Census *census = context;
  if (stmt->kind == UPP_ASSIGN && stmt->assign.variable->is_global)
    census->mentions[stmt->assign.variable->slot] = true;
}

static void take_census(UppStmt *stmt, Census *census) {
  upp_walk(stmt, (UppVisitor){count_expr, count_stmt, census});
}

// The checks of any routine may come to read the globals that give an array its length.
static void count_lengths(UppExpr *expr, void *census) {
  if (expr->kind == UPP_ALLOC)
    upp_walk_expr(expr, count_expr, census);
}

// Whether `stmt` gives a global a constant value before anything can have read it.
static bool is_initialisation(const UppStmt *stmt, const Census *earlier, const Census *routines) {
  if (stmt->kind != UPP_ASSIGN || !stmt->assign.variable->is_global ||
      stmt->assign.value->kind != UPP_CONSTANT)
    return false;
  int slot = stmt->assign.variable->slot;
  return !earlier->has_called && !earlier->mentions[slot] && routines->mentions[slot];
}

// With its assignment gone, LLVM sees that a global which is never assigned again is a constant.
static void hoist_initial_values(const UppProgram *program, const Census *routines,
                                 GPtrArray *main_body) {
  g_autofree bool *mentions = g_new0(bool, (gsize)program->global_count);
  Census earlier = {mentions, false};
  g_autoptr(GPtrArray) statements = g_ptr_array_new();
  upp_append(statements, program->main->body);
  for (guint i = 0; i < statements->len; i++) {
    UppStmt *stmt = statements->pdata[i];
    if (is_initialisation(stmt, &earlier, routines))
      stmt->assign.variable->initial_value = stmt->assign.value->constant;
    else
      g_ptr_array_add(main_body, stmt);
    take_census(stmt, &earlier);
  }
}

// Moves the globals that no routine mentions into the main block, which then initialises them.
static void localise(Arena *arena, UppProgram *program, const Census *routines,
                     GPtrArray *zeroing) {
  Position at = program->main->position;
  for (UppVariable **link = &program->globals; *link;) {
    UppVariable *variable = *link;
    if (routines->mentions[variable->slot]) {
      link = &variable->next;
      continue;
    }
    *link = variable->next;
    upp_add_local(program->main, variable);
    upp_append(zeroing,
               upp_assign(arena, variable,
                          upp_constant(arena, variable->sort, variable->initial_value, at), at));
  }
}

void optimise_globals(Arena *arena, UppProgram *program) {
  if (!program->main)
    return;
  g_autofree bool *mentions = g_new0(bool, (gsize)program->global_count);
  Census routines = {mentions, false};
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body && routine != program->main)
      take_census(routine->body, &routines);
  if (program->routine_count > 1)
    upp_walk(program->main->body, (UppVisitor){count_lengths, NULL, &routines});

  g_autoptr(GPtrArray) body = g_ptr_array_new();
  g_autoptr(GPtrArray) whole = g_ptr_array_new();
  hoist_initial_values(program, &routines, body);
  localise(arena, program, &routines, whole);
  g_ptr_array_extend(whole, body, NULL, NULL);
  program->main->body = upp_block(arena, whole);
}
