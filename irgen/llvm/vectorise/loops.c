// Finds the counting loops whose iterations can run side by side, and plans how. In a nest it takes
// the innermost loop that can: for the usual product of matrices, that is the middle one.
#include "irgen/llvm/vectorise/vectorise.h"

#include "irgen/llvm/vectorise/planner.h"
#include "irgen/upp/walk.h"

enum { LARGEST_PLAN = 400, HIGHEST_NEST = 3 };

// Widens each variable's shape to suit all that is assigned to it. Returns whether any changed.
static bool widen_shapes(const LaneStmt *statements, GHashTable *shaped) {
  bool has_changed = false;
  for (const LaneStmt *lane_stmt = statements; lane_stmt; lane_stmt = lane_stmt->next) {
    LaneVariable *target = lane_stmt->target;
    if (lane_stmt->kind != LANE_ASSIGN) {
      has_changed |= widen_shapes(lane_stmt->body, shaped);
      continue;
    }
    LaneShape shape = lane_shape(lane_stmt->value);
    bool is_first = g_hash_table_add(shaped, target) && target->shape == SHAPE_UNIFORM;
    if (target->is_reduction || (lane_stmt->mask && lane_stmt->mask->shape != SHAPE_UNIFORM) ||
        (!is_first && shape != target->shape))
      shape = SHAPE_VARYING;
    has_changed |= shape != target->shape;
    target->shape = shape;
  }
  return has_changed;
}

// The lanes must share each array, and read one element of it or a run of them.
static void inspect_expr(UppExpr **place, void *is_regular) {
  UppExpr *expr = *place;
  if ((expr->sort == UPP_ADDRESS && lane_shape(expr) != SHAPE_UNIFORM) ||
      (expr->kind == UPP_LOAD && lane_shape(expr->access.index) == SHAPE_VARYING))
    *(bool *)is_regular = false;
  upp_each_operand(expr, inspect_expr, is_regular);
}

static bool are_regular(LaneStmt *statements) {
  bool is_regular = true;
  for (LaneStmt *lane_stmt = statements; lane_stmt; lane_stmt = lane_stmt->next) {
    inspect_expr(&lane_stmt->value, &is_regular);
    if (lane_stmt->kind == LANE_ASSIGN)
      is_regular &= lane_stmt->target->variable.sort != UPP_ADDRESS ||
                    lane_stmt->target->shape == SHAPE_UNIFORM;
    else
      is_regular &=
          (lane_stmt->kind == LANE_GUARD || lane_shape(lane_stmt->value) == SHAPE_UNIFORM) &&
          are_regular(lane_stmt->body);
  }
  return is_regular;
}

// Returns false if a stream is bound to run into `store`, as a[i - 1] does into a[i].
static bool review_neighbours(LanePlan *plan, const LaneStream *store) {
  for (const LaneStream *other = plan->streams; other; other = other->next) {
    if (other == store || !upp_same_value(other->access.array, store->access.array))
      continue;
    plan->is_worth_retrying |= other->value->shape == SHAPE_UNIFORM;
    if (upp_same_value(other->access.index, store->access.index) &&
        ABS(upp_index_offset(&other->access) - upp_index_offset(&store->access)) < VECTOR_LANES)
      return false;
  }
  return true;
}

static bool is_sound(const Planner *planner) {
  LanePlan *plan = planner->plan;
  for (const LaneVariable *variable = plan->variables; variable; variable = variable->next)
    if (variable->outer && planner_knowledge(planner, variable)->assigned == ASSIGNED_SOMEWHERE)
      return false; // its last value could be in any lane
  for (const LaneStream *stream = plan->streams; stream; stream = stream->next)
    if (stream->value->is_assigned && !review_neighbours(plan, stream))
      return false;
  g_autoptr(GHashTable) shaped = g_hash_table_new(NULL, NULL);
  while (widen_shapes(plan->statements, shaped))
    continue;
  return plan->counter->shape == SHAPE_CONSECUTIVE && are_regular(plan->statements);
}

// The worst case for a vector is that just one of its lanes needs the masked statements.
static bool is_never_much_slower(const Planner *planner) {
  enum { LOOP_OVERHEAD = 2 };
  int always = planner->cost.scalar - planner->masked_cost.scalar + LOOP_OVERHEAD;
  return 4 * planner->cost.vector <= 5 * (VECTOR_LANES * always + planner->masked_cost.scalar);
}

static bool plan_is_short(const LanePlan *plan) {
  return plan->is_upward && plan->bound->kind == UPP_CONSTANT && plan->bound->constant >= 0 &&
         plan->bound->constant < 2 * VECTOR_LANES - 1;
}

// One pass over an array takes little longer than making the array did. With no array, LLVM may
// find a closed form, unless the loop divides.
static const char *why_it_would_not_pay(const Planner *planner, int depth) {
  const LanePlan *plan = planner->plan;
  bool moves_along_array = false;
  for (const LaneStream *stream = plan->streams; stream; stream = stream->next)
    moves_along_array |= stream->value->shape == SHAPE_VARYING;
  for (const LaneStmt *lane_stmt = plan->statements; lane_stmt; lane_stmt = lane_stmt->next)
    depth += lane_stmt->kind == LANE_LOOP;
  bool is_short = plan_is_short(plan);
  if (is_short || !is_never_much_slower(planner))
    return is_short ? "it is too short" : "its guarded work would cost more in vectors";
  if (moves_along_array)
    return depth >= HOT_DEPTH ? NULL : "it is in no other loop, so it is not hot";
  return planner->divides ? NULL : "it moves along no array";
}

static bool counts_by_one(Loop *loop) {
  const UppExpr *condition = loop->stmt->loop.condition;
  if (upp_is_binary(condition, OP_AND) || condition->makes_call || !loop_find_counter(loop))
    return false;
  return loop->step->kind == UPP_CONSTANT && loop->step->constant == (loop->is_upward ? 1 : -1);
}

// Takes the loop's counter and bound into the plan, if it counts by 1 to a fixed bound.
static bool planner_count(Planner *planner, Loop *loop) {
  LanePlan *plan = planner->plan;
  plan->bound = counts_by_one(loop) ? loop_invariant(loop, loop->bound) : NULL;
  if (!plan->bound)
    return false;
  plan->counter = planner_stand_in(planner, loop->counter);
  plan->counter->shape = SHAPE_CONSECUTIVE;
  plan->test = loop->test;
  plan->is_upward = loop->is_upward;
  return true;
}

const LanePlan *plan_loop(Arena *arena, const Facts *facts, UppStmt *stmt, int depth,
                          const char **obstacle) {
  g_auto(Loop) loop = loop_analyse(arena, facts, stmt);
  g_auto(Planner) planner;
  planner_start(&planner, arena, facts, &loop, LARGEST_PLAN);
  *obstacle = "it does not count by 1 to a fixed bound";
  if (!planner_count(&planner, &loop))
    return NULL;
  planner_stmt(&planner, stmt->loop.body);
  *obstacle = planner.refusal ? planner.refusal : why_it_would_not_pay(&planner, depth);
  if (!*obstacle && !is_sound(&planner))
    *obstacle = "its iterations depend on each other, or its indexes are irregular";
  return *obstacle ? NULL : planner.plan;
}

static bool try_loop(const LoopSite *site, UppStmt **loop) {
  const char *obstacle = "a loop inside it is, or it holds too deep a nest";
  if (site->height < HIGHEST_NEST)
    plan_loop(site->arena, site->facts, *loop, site->depth, &obstacle);
  (*loop)->is_speculated |=
      facts_remark(site->facts, (*loop)->position, NULL, "vectorised", obstacle);
  return (*loop)->is_speculated;
}

void vectorise_loops(Arena *arena, UppProgram *program, const Facts *facts) {
  loop_run_pass(arena, program, facts, try_loop);
}
