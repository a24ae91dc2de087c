// Inline expansion of functions whose body is one expression, as in `f := a[i] * b[i]`. LLVM would
// inline them too, but only after ppc's passes on loops, which need to see their indexes.
#include "irgen/optimise/optimise.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

enum { LARGEST_BODY = 60, LARGEST_ARGUMENT = 5, MOST_GROWTH = 400 }; // in nodes

typedef struct {
  Arena *arena;
  const Facts *facts;
  UppExpr **bodies; // by routine; NULL for one that is none
  int depth;
  int *room; // for the routine to grow
} Expansion;

static bool sets(const UppStmt *stmt, const UppVariable *variable) {
  return stmt->kind == UPP_ASSIGN && stmt->assign.variable == variable;
}

static bool sets_flag(const UppStmt *stmt, const UppVariable *variable) {
  return sets(stmt, variable) && variable->sort == UPP_FLAG && upp_is_constant(stmt->assign.value);
}

// The course's language has no boolean values of tests, so it writes `if test then f := true else f
// := false`.
static UppExpr *value_set_by(Arena *arena, const UppStmt *stmt, const UppVariable *result) {
  if (stmt->kind != UPP_IF)
    return sets(stmt, result) ? stmt->assign.value : NULL;
  const UppStmt *then = stmt->branch.then, *otherwise = stmt->branch.otherwise;
  if (!sets_flag(then, result) || !sets_flag(otherwise, result) ||
      then->assign.value->constant == otherwise->assign.value->constant)
    return NULL;
  UppExpr *test = stmt->branch.condition;
  return then->assign.value->constant ? test : upp_unary(arena, UPP_NOT, 0, test, stmt->position);
}

typedef struct {
  const UppRoutine *routine;
  bool is_plain;
} Review;

// With no call, nothing can change an argument before the expression reads it.
static void review(UppExpr *expr, void *context) {
  Review *result = context;
  bool is_local = expr->kind == UPP_VARIABLE && !expr->variable->is_global &&
                  expr->variable->slot >= result->routine->formal_count;
  result->is_plain &= !is_local && !expr->makes_call && expr->kind != UPP_PRIMITIVE;
}

static UppExpr *body_expression(Arena *arena, const UppRoutine *routine) {
  g_autoptr(GPtrArray) body = g_ptr_array_new();
  upp_append(body, routine->body);
  for (guint i = 0; i + 1 < body->len; i++) {
    const UppStmt *zeroing = body->pdata[i];
    if (!sets(zeroing, routine->result) || !upp_is_constant(zeroing->assign.value))
      return NULL;
  }
  UppExpr *expression =
      body->len ? value_set_by(arena, body->pdata[body->len - 1], routine->result) : NULL;
  Review result = {routine, expression && upp_expr_node_count(expression) <= LARGEST_BODY};
  if (result.is_plain)
    upp_walk_expr(expression, review, &result);
  return result.is_plain ? expression : NULL;
}

typedef struct {
  Arena *arena;
  UppExpr **arguments;
} Call;

static void substitute(UppExpr **place, void *context) {
  const Call *call = context;
  if ((*place)->kind == UPP_VARIABLE && !(*place)->variable->is_global) {
    *place = upp_copy_expr(call->arena, call->arguments[(*place)->variable->slot]);
    return;
  }
  upp_each_operand(*place, substitute, context);
  upp_summarise(*place);
}

// An argument may be evaluated later, twice or never, so it must have no effect.
static bool has_simple_arguments(const UppExpr *call) {
  for (int i = 0; i < call->call.routine->formal_count; i++)
    if (call->call.arguments[i]->has_effect ||
        upp_expr_node_count(call->call.arguments[i]) > LARGEST_ARGUMENT)
      return false;
  return true;
}

static void expand_expr(UppExpr **place, void *context) {
  const Expansion *expansion = context;
  UppExpr *expr = *place;
  if (!expr->makes_call)
    return;
  upp_each_operand(expr, expand_expr, context);
  upp_summarise(expr);
  UppExpr *expression =
      expr->kind == UPP_CALL ? expansion->bodies[expr->call.routine->index] : NULL;
  if (!expression || expansion->depth == 0 || *expansion->room <= 0 || !has_simple_arguments(expr))
    return;
  facts_remark(expansion->facts, expr->position, expr->call.routine->name, "expanded in line",
               NULL);
  *place = upp_copy_expr(expansion->arena, expression);
  substitute(place, &(Call){expansion->arena, expr->call.arguments});
  *expansion->room -= upp_expr_node_count(*place);
}

static void expand_stmt(UppStmt **place, void *context) {
  Expansion inner = *(Expansion *)context;
  inner.depth += upp_is_loop(*place);
  upp_each_part(*place, expand_expr, expand_stmt, &inner);
}

void optimise_expand_calls(Arena *arena, const Facts *facts) {
  int count = facts->program->routine_count;
  UppExpr **bodies = ARENA_ARRAY(arena, UppExpr *, (size_t)count);
  for (int i = 0; i < count; i++) {
    UppRoutine *routine = facts->callees_first[i];
    const RoutineFacts *own = facts_of(facts, routine);
    if (routine->body && !own->is_cold)
      expand_stmt(&routine->body,
                  &(Expansion){arena, facts, bodies, own->loop_depth, &(int){MOST_GROWTH}});
    if (routine->body && routine->result)
      bodies[routine->index] = body_expression(arena, routine);
  }
}
