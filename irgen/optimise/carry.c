// Scalar replacement. In `if a[j] < a[best] then best := j`, each iteration must wait for the one
// before it to choose `best`, and then for the load of `a[best]`. A temporary that follows `best`
// takes the load off that path:
//
//   if a[j] < element then begin best := j; element := a[j] end
#include "irgen/optimise/loop.h"

#include "irgen/upp/walk.h"

typedef struct {
  const Loop *loop;
  UppStmt **choice; // `best := j`, in an arm of an `if`
  UppExpr *load;    // `a[best]`
  UppExpr *replacement;
} Carrier;

static bool is_variable(const UppExpr *expr, const UppVariable *variable) {
  return expr && expr->kind == UPP_VARIABLE && expr->variable == variable;
}

static void find_load(UppExpr *expr, void *context) {
  Carrier *carrier = context;
  if (expr->kind != UPP_LOAD || expr->sort != UPP_WORD ||
      !is_variable(expr->access.index, (*carrier->choice)->assign.variable))
    return;
  UppExpr first = *expr; // it would be invariant, if the index were
  first.access.index = NULL;
  first.access.is_checked = false;
  if (loop_invariant(carrier->loop, &first) && expr->access.array->kind == UPP_VARIABLE &&
      loop_keeps(carrier->loop, expr->access.array->variable))
    carrier->load = expr;
}

static void find_choice(UppStmt *stmt, void *context) {
  Carrier *carrier = context;
  if (carrier->load || stmt->kind != UPP_IF || stmt->branch.then->kind != UPP_ASSIGN)
    return;
  const UppStmt *choice = stmt->branch.then;
  if (choice->assign.value->kind != UPP_VARIABLE ||
      !loop_assigns_once(carrier->loop, choice->assign.variable))
    return;
  carrier->choice = &stmt->branch.then;
  upp_walk_expr(stmt->branch.condition, find_load, carrier);
}

static void replace_in_expr(UppExpr **place, void *context) {
  const Carrier *carrier = context;
  if (upp_same_value(*place, carrier->load))
    *place = carrier->replacement;
  upp_each_operand(*place, replace_in_expr, context);
  upp_summarise(*place);
}

static void replace_in_stmt(UppStmt **place, void *context) {
  upp_each_part(*place, replace_in_expr, replace_in_stmt, context);
}

Carried loop_carry_element(const Loop *loop, UppRoutine *routine) {
  Arena *arena = loop->arena;
  Carrier carrier = {.loop = loop};
  upp_walk(loop->stmt->loop.body, (UppVisitor){NULL, find_choice, &carrier});
  if (!carrier.load)
    return (Carried){0};
  Position at = carrier.load->position;
  const char *name = arena_printf(arena, "element.v%d", routine->variable_count);
  UppVariable *element =
      upp_add_local(routine, ARENA_NEW(arena, UppVariable, name, UPP_WORD, .position = at));
  UppExpr *first = upp_copy_expr(arena, carrier.load), *next = upp_copy_expr(arena, carrier.load);
  first->access.is_checked = false;
  next->access.index = upp_copy_expr(arena, (*carrier.choice)->assign.value);
  next->access.is_checked = true;
  carrier.replacement = upp_variable(arena, element, at);
  replace_in_stmt(&loop->stmt->loop.body, &carrier);
  g_autoptr(GPtrArray) arm = g_ptr_array_new();
  upp_append(arm, *carrier.choice);
  upp_append(arm, upp_assign(arena, element, next, at));
  *carrier.choice = upp_block(arena, arm);
  g_hash_table_insert(loop->assignments, element, GINT_TO_POINTER(1));
  return (Carried){upp_assign(arena, element, first, at), next};
}
