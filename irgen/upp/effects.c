// Sums up effects over the call graph. Routines that can call each other share theirs.
#include "irgen/upp/effects.h"

#include "irgen/upp/walk.h"

typedef struct {
  UppEffects effects;
  bool is_in_main;
} Summary;

static void add_effects(UppEffects *total, UppEffects more) {
  total->allocates |= more.allocates;
  total->stores |= more.stores;
  total->writes_globals |= more.writes_globals;
  total->does_io |= more.does_io;
}

static void summarise_expr(UppExpr *expr, void *context) {
  Summary *summary = context;
  summary->effects.allocates |= expr->kind == UPP_ALLOC;
  summary->effects.does_io |= expr->kind == UPP_PRIMITIVE;
  if (expr->kind == UPP_CALL)
    add_effects(&summary->effects, expr->call.routine->effects);
}

static void summarise_stmt(UppStmt *stmt, void *context) {
  Summary *summary = context;
  summary->effects.stores |= stmt->kind == UPP_STORE;
  if (stmt->kind == UPP_ASSIGN && stmt->assign.variable->is_global) {
    summary->effects.writes_globals = true;
    stmt->assign.variable->is_written_by_routines |= !summary->is_in_main;
  }
}

static int compare_components(const void *left, const void *right) {
  return (*(UppRoutine *const *)left)->origin->component -
         (*(UppRoutine *const *)right)->origin->component;
}

GPtrArray *upp_routines_callees_first(const UppProgram *program) {
  GPtrArray *routines = g_ptr_array_new();
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    g_ptr_array_add(routines, routine);
  g_ptr_array_sort(routines, compare_components);
  return routines;
}

guint upp_cycle_end(const GPtrArray *order, guint first) {
  guint end = first;
  while (end < order->len && compare_components(&order->pdata[first], &order->pdata[end]) == 0)
    end++;
  return end;
}

void upp_find_effects(UppProgram *program) {
  g_autoptr(GPtrArray) order = upp_routines_callees_first(program);
  UppRoutine **routines = (UppRoutine **)order->pdata;
  for (guint first = 0, end = 0; first < order->len; first = end) {
    Summary summary = {.is_in_main = routines[first] == program->main};
    end = upp_cycle_end(order, first);
    for (guint i = first; i < end; i++) {
      if (routines[i]->body)
        upp_walk(routines[i]->body, (UppVisitor){summarise_expr, summarise_stmt, &summary});
      else // C may do anything, even call back into exported routines
        summary.effects = (UppEffects){true, true, true, true};
    }
    for (guint i = first; i < end; i++)
      routines[i]->effects = summary.effects;
  }
}
