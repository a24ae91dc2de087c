// Plans expressions. Nothing here has an effect, so both operands of `and` and `or` are evaluated.
#include "irgen/optimise/planner.h"

#include "irgen/upp/walk.h"

static Planned refuse(Planner *planner, const UppExpr *expr) {
  planner->is_refused = true;
  return (Planned){upp_constant(planner->arena, expr->sort, 0, expr->position), NULL};
}

// A lane cannot read what an earlier iteration left in a variable: that one runs beside it.
static Planned plan_read(Planner *planner, LaneVariable *variable, Position position) {
  UppExpr *now = upp_variable(planner->arena, &variable->variable, position);
  UppExpr *known = g_hash_table_lookup(planner->known, variable);
  bool is_doubtful = !known || known == &MAYBE_ASSIGNED || known == &PARTLY_ASSIGNED;
  bool is_carried = is_doubtful && planner->loop && variable != planner->plan->counter &&
                    g_hash_table_contains(planner->loop->assignments, variable->outer);
  if (is_carried && variable == planner->summed)
    planner->summed = NULL;
  else
    planner->is_refused |= is_carried;
  if (is_carried || variable->shape == SHAPE_VARYING)
    return (Planned){now, NULL};
  return (Planned){now, !known ? now : is_doubtful || known == &ASSIGNED ? NULL : known};
}

static LaneStream *find_stream(Planner *planner, UppAccess access) {
  LaneStream **link = &planner->plan->streams;
  while (*link && !upp_same_access(&(*link)->access, &access))
    link = &(*link)->next;
  if (!*link) {
    LaneVariable *value = planner_temporary(planner, "element", upp_class_sort(access.class));
    value->shape = lane_shape(access.index) == SHAPE_UNIFORM ? SHAPE_UNIFORM : SHAPE_VARYING;
    *link = ARENA_NEW(planner->arena, LaneStream, access, value, false, NULL);
  }
  (*link)->may_follow_store |= planner->loop || planner->has_stored;
  planner->plan->is_worth_retrying |= planner->mask && (*link)->value->shape == SHAPE_VARYING;
  return *link;
}

// Plans the operands of `access` in place. Returns its stream, if it can have one.
static LaneStream *plan_access(Planner *planner, UppAccess *access) {
  UppSort sort = upp_class_sort(access->class);
  Planned array = planner_expr(planner, access->array);
  Planned index = access->index ? planner_expr(planner, access->index) : (Planned){NULL, NULL};
  UppAccess start = *access;
  start.array = array.at_start;
  start.index = index.at_start;
  access->array = array.now;
  access->index = index.now;
  planner->is_refused |= access->shift != upp_sort_shift(planner->machine, sort); // it counts bytes
  if (!start.array || (index.now && !start.index) || lane_shape(start.array) != SHAPE_UNIFORM)
    return NULL;
  LaneShape shape = lane_shape(start.index);
  bool can_stream = shape == SHAPE_UNIFORM || (shape == SHAPE_CONSECUTIVE && sort != UPP_ADDRESS);
  return can_stream ? find_stream(planner, start) : NULL;
}

LaneVariable *planner_store_target(Planner *planner, const UppAccess *access) {
  UppAccess planned = *access;
  LaneStream *stream = plan_access(planner, &planned);
  UppSort sort = upp_class_sort(access->class);
  if (stream && sort != UPP_ADDRESS && (!planner->loop || stream->value->shape == SHAPE_VARYING)) {
    stream->may_follow_store = true;
    return stream->value;
  }
  planner->is_refused = true;
  return planner_temporary(planner, "", sort);
}

static UppExpr *length_of(const Planner *planner, const UppExpr *load, UppExpr *array) {
  UppAccess access = load->access;
  access.array = array;
  return array ? upp_load(planner->arena, access, load->position) : NULL;
}

static Planned plan_load(Planner *planner, const UppExpr *load) {
  UppAccess access = load->access;
  if (access.class == UPP_CLASS_LENGTH) {
    Planned array = planner_expr(planner, access.array);
    return (Planned){length_of(planner, load, array.now), length_of(planner, load, array.at_start)};
  }
  const LaneStream *stream = plan_access(planner, &access);
  if (stream)
    return plan_read(planner, stream->value, load->position);
  if (!planner->loop && planner->has_stored)
    return refuse(planner, load);
  return (Planned){upp_load(planner->arena, access, load->position), NULL};
}

static Planned plan_unary(Planner *planner, const UppExpr *expr) {
  Planned result = planner_expr(planner, expr->unary.operand);
  UppExpr **forms[] = {&result.now, &result.at_start};
  for (size_t i = 0; i < G_N_ELEMENTS(forms) && *forms[i]; i++)
    *forms[i] =
        upp_unary(planner->arena, expr->unary.op, expr->unary.constant, *forms[i], expr->position);
  return result;
}

static Planned plan_binary(Planner *planner, const UppExpr *expr) {
  Operator op = expr->binary.op;
  Planned left = planner_expr(planner, expr->binary.left);
  Planned right = planner_expr(planner, expr->binary.right);
  planner->divides |= operator_is_division(op);
  bool is_known = left.at_start && right.at_start;
  return (Planned){
      upp_binary(planner->arena, op, left.now, right.now, expr->position),
      is_known ? upp_binary(planner->arena, op, left.at_start, right.at_start, expr->position)
               : NULL};
}

// The callee's variables are new, so its steps need no mask but their own.
static Planned plan_call(Planner *planner, const UppExpr *call) {
  const UppRoutine *callee = call->call.routine;
  UppEffects effects = callee->effects;
  if (callee->origin->is_recursive || effects.allocates || effects.stores ||
      effects.writes_globals || effects.does_io)
    return refuse(planner, call);
  g_autofree Planned *arguments = g_new(Planned, (gsize)callee->formal_count);
  for (int i = 0; i < callee->formal_count; i++)
    arguments[i] = planner_expr(planner, call->call.arguments[i]);

  Planner caller = *planner;
  g_autoptr(GHashTable) locals = planner->callee_locals = g_hash_table_new(NULL, NULL);
  planner->mask = NULL;
  const UppVariable *formal = callee->variables;
  for (int i = 0; i < callee->formal_count; i++, formal = formal->next)
    planner_assign(planner, planner_stand_in(planner, formal), arguments[i], call->position);
  planner_stmt(planner, callee->body);
  Planned result = plan_read(planner, planner_stand_in(planner, callee->result), call->position);
  planner->callee_locals = caller.callee_locals;
  planner->mask = caller.mask;
  planner->summed = caller.summed;
  return result;
}

Planned planner_expr(Planner *planner, UppExpr *expr) {
  if (--planner->room < 0)
    return refuse(planner, expr);
  switch (expr->kind) {
  case UPP_CONSTANT:
    return (Planned){expr, expr};
  case UPP_VARIABLE:
    return plan_read(planner, planner_stand_in(planner, expr->variable), expr->position);
  case UPP_UNARY:
    return plan_unary(planner, expr);
  case UPP_BINARY:
    return plan_binary(planner, expr);
  case UPP_LOAD:
    return plan_load(planner, expr);
  case UPP_CALL:
    return plan_call(planner, expr);
  case UPP_ALLOC:
  case UPP_PRIMITIVE:
  case UPP_LINEAR:
  case UPP_VALID:
    break;
  }
  return refuse(planner, expr);
}
