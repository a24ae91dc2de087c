// Plans expressions. Nothing here has an effect, so both operands of `and` and `or` are evaluated.
#include "irgen/llvm/vectorise/planner.h"

#include "irgen/upp/walk.h"

static Planned refuse(Planner *planner, const UppExpr *expr, const char *reason) {
  planner_refuse_if(planner, true, reason);
  return (Planned){upp_constant(planner->arena, expr->sort, 0, expr->position), NULL};
}

// Whether the variable may still hold what the previous iteration left in it.
static bool is_loop_carried(const Planner *planner, const LaneVariable *variable) {
  return planner->loop && variable != planner->plan->counter &&
         planner_knowledge(planner, variable)->assigned != ASSIGNED_EVERYWHERE &&
         g_hash_table_contains(planner->loop->assignments, variable->outer);
}

// A lane cannot read a loop-carried value, since the previous iteration runs beside it. The one
// exception is a reduction, in the statement that adds to it.
static Planned plan_read(Planner *planner, LaneVariable *variable, Position position) {
  UppExpr *now = upp_variable(planner->arena, &variable->variable, position);
  if (is_loop_carried(planner, variable)) {
    planner_refuse_if(planner, variable != planner->reduction,
                      "an iteration needs a value from the one before");
    planner->reduction = NULL;
    return (Planned){now, NULL};
  }
  if (variable->shape == SHAPE_VARYING)
    return (Planned){now, NULL};
  const Knowledge *known = planner_knowledge(planner, variable);
  return (Planned){now, known->assigned == ASSIGNED_NOWHERE ? now : known->at_start};
}

static LaneStream *find_stream(Planner *planner, UppAccess access, const UppExpr *origin) {
  LaneStream **link = &planner->plan->streams;
  while (*link && !upp_same_access(&(*link)->access, &access))
    link = &(*link)->next;
  if (!*link) {
    LaneVariable *value = planner_temporary(planner, "element", upp_value_sort(&access));
    value->shape = lane_shape(access.index) == SHAPE_UNIFORM ? SHAPE_UNIFORM : SHAPE_VARYING;
    *link = ARENA_NEW(planner->arena, LaneStream, access, origin, .value = value);
  }
  (*link)->may_follow_store |= planner->loop || planner->has_stored;
  planner->plan->is_worth_retrying |= planner->mask && (*link)->value->shape == SHAPE_VARYING;
  return *link;
}

// Plans the operands of `access` in place. Returns its stream, if it can have one.
static LaneStream *plan_access(Planner *planner, UppAccess *access) {
  UppSort sort = access->element;
  const UppExpr *origin = access->array;
  Planned array = planner_expr(planner, access->array);
  Planned index = access->index ? planner_expr(planner, access->index) : (Planned){NULL, NULL};
  UppAccess start = *access;
  start.array = array.at_start;
  start.index = index.at_start;
  access->array = array.now;
  access->index = index.now;
  planner_refuse_if(planner,
                    access->shift != upp_sort_shift(planner->facts->program->machine, sort),
                    "an index counts bytes");
  planner_refuse_if(planner, sort == UPP_BYTE, "it uses an array of bytes");
  if (!start.array || (index.now && !start.index) || lane_shape(start.array) != SHAPE_UNIFORM)
    return NULL;
  LaneShape shape = lane_shape(start.index);
  bool can_stream = shape == SHAPE_UNIFORM || (shape == SHAPE_CONSECUTIVE && sort != UPP_ADDRESS);
  return can_stream ? find_stream(planner, start, origin) : NULL;
}

LaneVariable *planner_store_target(Planner *planner, const UppAccess *access) {
  UppAccess planned = *access;
  LaneStream *stream = plan_access(planner, &planned);
  UppSort sort = upp_value_sort(access);
  if (stream && sort != UPP_ADDRESS && (!planner->loop || stream->value->shape == SHAPE_VARYING)) {
    stream->may_follow_store = true;
    stream->store_line = access->array->position.line;
    return stream->value;
  }
  planner_refuse_if(planner, true, "it stores to elements that do not follow the counter");
  return planner_temporary(planner, "", sort);
}

static Planned plan_length(Planner *planner, const UppExpr *length) {
  Planned array = planner_expr(planner, length->operand);
  return (Planned){upp_length(planner->arena, array.now, length->position),
                   array.at_start ? upp_length(planner->arena, array.at_start, length->position)
                                  : NULL};
}

static Planned plan_load(Planner *planner, const UppExpr *load) {
  UppAccess access = load->access;
  LaneStream *stream = plan_access(planner, &access);
  if (stream && !stream->load_line)
    stream->load_line = load->position.line;
  if (stream)
    return plan_read(planner, stream->value, load->position);
  if (!planner->loop && planner->has_stored)
    return refuse(planner, load, "it loads after a store");
  return (Planned){upp_load(planner->arena, access, load->position), NULL};
}

static UppExpr *with_operand(const Planner *planner, const UppExpr *unary, UppExpr *operand) {
  return operand ? upp_unary(planner->arena, unary->unary.op, unary->unary.constant, operand,
                             unary->position)
                 : NULL;
}

static Planned plan_unary(Planner *planner, const UppExpr *expr) {
  Planned operand = planner_expr(planner, expr->unary.operand);
  return (Planned){with_operand(planner, expr, operand.now),
                   with_operand(planner, expr, operand.at_start)};
}

// A linear index is in range, so computing it in 32 bits gives the same.
static Planned plan_linear(Planner *planner, const UppExpr *index) {
  UppExpr *value = index->linear.counter;
  if (!upp_is_word(index->linear.stride, 1))
    value = upp_binary(planner->arena, OP_MULTIPLY, index->linear.stride, value, index->position);
  if (!upp_is_word(index->linear.base, 0))
    value = upp_binary(planner->arena, OP_ADD, index->linear.base, value, index->position);
  return planner_expr(planner, value);
}

// A vector divides by way of doubles, or by a constant with several multiplications.
static Cost cost_of(const UppExpr *expr) {
  if (expr->kind == UPP_CONSTANT || expr->kind == UPP_VARIABLE || expr->kind == UPP_LINEAR)
    return (Cost){0, 0};
  if (expr->kind == UPP_BINARY && operator_is_division(expr->binary.op))
    return upp_is_constant(expr->binary.right) ? (Cost){4, 8} : (Cost){8, 24};
  return expr->kind == UPP_LOAD ? (Cost){2, 1} : (Cost){1, 1};
}

static Planned plan_binary(Planner *planner, const UppExpr *expr) {
  Operator op = expr->binary.op;
  Planned left = planner_expr(planner, expr->binary.left);
  Planned right = planner_expr(planner, expr->binary.right);
  planner->divides |= operator_is_division(op);
  planner->divides_slowly |= operator_is_division(op) && !upp_is_word(expr->binary.right, 2);
  bool is_known = left.at_start && right.at_start;
  return (Planned){
      upp_binary(planner->arena, op, left.now, right.now, expr->position),
      is_known ? upp_binary(planner->arena, op, left.at_start, right.at_start, expr->position)
               : NULL};
}

// The callee's variables are new, so its statements need no mask but their own.
static Planned plan_call(Planner *planner, const UppExpr *call) {
  const UppRoutine *callee = call->call.routine;
  const RoutineFacts *facts = facts_of(planner->facts, callee);
  Effects effects = facts->effects;
  if (facts->is_recursive || effects.allocates || effects.stores || effects.written_globals ||
      effects.does_io)
    return refuse(planner, call, "it calls a function that has effects, or recurses");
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
  planner->reduction = caller.reduction;
  return result;
}

Planned planner_expr(Planner *planner, UppExpr *expr) {
  if (--planner->room < 0)
    return refuse(planner, expr, "it is too large");
  planner_charge(planner, cost_of(expr));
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
  case UPP_LENGTH:
    return plan_length(planner, expr);
  case UPP_LINEAR:
    return plan_linear(planner, expr);
  case UPP_ALLOC:
  case UPP_PRIMITIVE:
  case UPP_CONVERT:
  case UPP_VALID:
    break;
  }
  return refuse(planner, expr, "it reads input, or makes an array");
}
