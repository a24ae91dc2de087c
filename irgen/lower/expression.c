// Lowers expressions.
#include "irgen/lower/lowering.h"

#include "irgen/upp/scale.h"

UppSort lower_sort(PpType type) {
  if (pp_type_is_array(type))
    return UPP_ADDRESS;
  return type.base == PP_TYPE_BOOLEAN ? UPP_FLAG : type.base == PP_TYPE_BYTE ? UPP_BYTE : UPP_WORD;
}

UppVariable *lower_variable(const Lowering *lowering, const PpExpr *name) {
  const PpVariable *variable = name->variable.declaration;
  return (variable->is_global ? lowering->globals : lowering->locals) + variable->slot;
}

UppVariable *lower_temporary(const Lowering *lowering, const char *name, UppSort sort,
                             Position at) {
  UppVariable *variable = g_hash_table_lookup(lowering->temporaries, name);
  if (!variable) {
    variable = upp_add_local(lowering->routine,
                             ARENA_NEW(lowering->arena, UppVariable, name, sort, .position = at));
    g_hash_table_insert(lowering->temporaries, (char *)name, variable);
  }
  return variable;
}

UppAccess lower_element(const Lowering *lowering, const PpExpr *element) {
  UppSort sort = lower_sort(pp_element_type(element->element.array->type));
  UppAccess access = {.shift = upp_sort_shift(lowering->options.machine, sort),
                      .element = sort,
                      .is_checked = lowering->options.has_checks};
  access.array = lower_expr(lowering, element->element.array);
  access.index = lower_expr(lowering, element->element.index);
  return access;
}

static UppExpr *lower_allocation(const Lowering *lowering, const PpExpr *expr) {
  UppSort element = lower_sort(expr->allocation.element_type);
  UppExpr *size = upp_scale(lowering->arena, lower_expr(lowering, expr->allocation.length),
                            upp_sort_shift(lowering->options.machine, element));
  return element == UPP_BYTE ? upp_alloc_bytes(lowering->arena, size, "", expr->position)
                             : upp_alloc(lowering->arena, size, element, expr->position);
}

static UppExpr *lower_routine_call(const Lowering *lowering, const PpCall *call) {
  const PpRoutine *callee = call->routine;
  UppExpr **arguments = ARENA_ARRAY(lowering->arena, UppExpr *, (size_t)callee->formal_count);
  int count = 0;
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    arguments[count++] = lower_expr(lowering, argument);
  return upp_call(lowering->arena, &lowering->routines[callee->index], arguments,
                  call->name.range.begin);
}

UppExpr *lower_call(const Lowering *lowering, const PpCall *call) {
  Position position = call->name.range.begin;
  switch (call->callee) {
  case PP_CALL_ROUTINE:
    return lower_routine_call(lowering, call);
  case PP_CALL_READLN:
    return upp_primitive(lowering->arena, UPP_READLN, NULL, position);
  case PP_CALL_READCHAR:
    return upp_primitive(lowering->arena, UPP_READ_CHAR, NULL, position);
  case PP_CALL_WRITECHAR:
    return upp_primitive(lowering->arena, UPP_WRITE_CHAR, lower_expr(lowering, call->arguments),
                         position);
  case PP_CALL_LENGTH:
    return upp_length(lowering->arena, lower_expr(lowering, call->arguments), position);
  case PP_CALL_WRITE:
  case PP_CALL_WRITELN:
    break; // these become several statements
  }
  g_assert_not_reached();
}

static UppExpr *lower_binary(const Lowering *lowering, const PpExpr *expr) {
  UppExpr *left = lower_expr(lowering, expr->binary.left);
  UppExpr *right = lower_expr(lowering, expr->binary.right);
  UppExpr *result = upp_binary(lowering->arena, expr->binary.op, left, right, expr->position);
  if (!lowering->options.has_checks)
    result->binary.mark = UPP_UNMARKED;
  return result;
}

// A minus sign before a number is part of the number, not an operator for the folder to remove.
static UppExpr *lower_negation(const Lowering *lowering, const PpExpr *expr) {
  if (expr->operand->kind == PP_NUMBER)
    return upp_constant(lowering->arena, UPP_WORD,
                        operator_apply(OP_SUBTRACT, 0, expr->operand->number.value),
                        expr->position);
  return upp_unary(lowering->arena, UPP_NEGATE, 0, lower_expr(lowering, expr->operand),
                   expr->position);
}

UppExpr *lower_expr(const Lowering *lowering, const PpExpr *expr) {
  Arena *arena = lowering->arena;
  if (expr->kind == PP_INDEX || expr->kind == PP_NEW || expr->kind == PP_STRING ||
      (expr->kind == PP_BINARY && operator_is_division(expr->binary.op)))
    lower_note_span(lowering, expr->position, expr->range);
  if (expr->kind == PP_CALL && expr->call->callee == PP_CALL_READLN)
    lower_note_span(lowering, expr->call->name.range.begin, expr->call->name.range);
  switch (expr->kind) {
  case PP_NUMBER:
    return upp_constant(arena, UPP_WORD, expr->number.value, expr->position);
  case PP_TRUTH:
    return upp_constant(arena, UPP_FLAG, expr->truth, expr->position);
  case PP_VARIABLE:
    return upp_variable(arena, lower_variable(lowering, expr), expr->position);
  case PP_NEGATE:
    return lower_negation(lowering, expr);
  case PP_NOT:
    return upp_unary(arena, UPP_NOT, 0, lower_expr(lowering, expr->operand), expr->position);
  case PP_BINARY:
    return lower_binary(lowering, expr);
  case PP_CALL:
    return lower_call(lowering, expr->call);
  case PP_INDEX:
    return upp_load(arena, lower_element(lowering, expr), expr->position);
  case PP_NEW:
    return lower_allocation(lowering, expr);
  case PP_STRING:
    return upp_alloc_bytes(arena, upp_word(arena, (int32_t)strlen(expr->string), expr->position),
                           expr->string, expr->position);
  case PP_INVALID:
    break;
  }
  g_assert_not_reached();
}
