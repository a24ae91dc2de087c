// Lowers expressions. Every operator goes through the folder's constructors.
#include "irgen/upp/lowering.h"

UppSort lower_sort(PpType type) {
  if (pp_type_is_array(type))
    return UPP_ADDRESS;
  return type.base == PP_TYPE_BOOLEAN ? UPP_FLAG : UPP_WORD;
}

static UppAliasClass element_class(PpType element) {
  return 2 * element.dimensions +
         (element.base == PP_TYPE_BOOLEAN ? UPP_CLASS_BOOLEAN : UPP_CLASS_INTEGER);
}

UppVariable *lower_variable(const Lowering *lowering, const PpExpr *name) {
  const PpVariable *variable = name->variable.declaration;
  return (variable->is_global ? lowering->globals : lowering->locals) + variable->slot;
}

UppAccess lower_element(const Lowering *lowering, const PpExpr *element) {
  const Folder *folder = lowering->folder;
  UppAccess access = {.shift = upp_sort_shift(folder->machine, lower_sort(element->type)),
                      .class = element_class(element->type),
                      .is_checked = lowering->has_checks};
  access.array = lower_expr(lowering, element->element.array);
  access.index = lower_expr(lowering, element->element.index);
  // With nothing to widen and no index to check, scaling is a product like any other.
  if (folder->machine.address_size == 4 && !access.is_checked && access.shift) {
    UppExpr *size = upp_constant(lowering->arena, UPP_WORD, 1 << access.shift, element->position);
    access.index = upp_fold_binary(folder, OP_MULTIPLY, size, access.index, element->position);
    access.shift = 0;
  }
  return upp_fold_access(folder, access, element->position);
}

UppExpr *lower_primitive(const Lowering *lowering, UppPrimitive kind, UppExpr *argument,
                         Position position) {
  return ARENA_NEW(lowering->arena, UppExpr, UPP_PRIMITIVE, UPP_WORD, .has_effect = true,
                   .position = position, .primitive = {kind, argument, NULL});
}

static UppExpr *lower_routine_call(const Lowering *lowering, const PpCall *call) {
  const PpRoutine *callee = call->routine;
  UppExpr **arguments = ARENA_ARRAY(lowering->arena, UppExpr *, (size_t)callee->formal_count);
  int count = 0;
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    arguments[count++] = lower_expr(lowering, argument);
  return upp_call(lowering->arena, &lowering->routines[callee->index],
                  callee->result ? lower_sort(callee->result->type) : UPP_WORD, arguments,
                  call->name.range.begin);
}

UppExpr *lower_call(const Lowering *lowering, const PpCall *call) {
  Position position = call->name.range.begin;
  switch (call->callee) {
  case PP_CALL_ROUTINE:
    return lower_routine_call(lowering, call);
  case PP_CALL_READLN:
    return lower_primitive(lowering, UPP_READLN, NULL, position);
  case PP_CALL_READCHAR:
    return lower_primitive(lowering, UPP_READ_CHAR, NULL, position);
  case PP_CALL_WRITECHAR:
    return lower_primitive(lowering, UPP_WRITE_CHAR, lower_expr(lowering, call->arguments),
                           position);
  case PP_CALL_LENGTH:
    return upp_load(lowering->arena,
                    (UppAccess){.array = lower_expr(lowering, call->arguments),
                                .displacement = -(int32_t)sizeof(int32_t),
                                .class = UPP_CLASS_LENGTH},
                    position);
  case PP_CALL_WRITE:
  case PP_CALL_WRITELN:
    break; // these become several statements
  }
  g_assert_not_reached();
}

static UppExpr *lower_binary(const Lowering *lowering, const PpExpr *expr) {
  UppExpr *left = lower_expr(lowering, expr->binary.left);
  UppExpr *right = lower_expr(lowering, expr->binary.right);
  UppExpr *result = upp_fold_binary(lowering->folder, expr->binary.op, left, right, expr->position);
  if (result->kind == UPP_BINARY && !lowering->has_checks)
    result->binary.is_checked = false;
  return result;
}

// A minus sign before a number is part of the number, not an operator for the folder to remove.
static UppExpr *lower_negation(const Lowering *lowering, const PpExpr *expr) {
  if (expr->operand->kind == PP_NUMBER)
    return upp_constant(lowering->arena, UPP_WORD,
                        operator_apply(OP_SUBTRACT, 0, expr->operand->number.value),
                        expr->position);
  return upp_fold_negate(lowering->folder, lower_expr(lowering, expr->operand), expr->position);
}

UppExpr *lower_expr(const Lowering *lowering, const PpExpr *expr) {
  Arena *arena = lowering->arena;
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
    return upp_fold_not(lowering->folder, lower_expr(lowering, expr->operand), expr->position);
  case PP_BINARY:
    return lower_binary(lowering, expr);
  case PP_CALL:
    return lower_call(lowering, expr->call);
  case PP_INDEX:
    return upp_load(arena, lower_element(lowering, expr), expr->position);
  case PP_NEW:
    return ARENA_NEW(arena, UppExpr, UPP_ALLOC, UPP_ADDRESS, .has_effect = true, .makes_call = true,
                     .position = expr->position,
                     .alloc = {lower_expr(lowering, expr->allocation.length),
                               lower_sort(expr->allocation.element_type)});
  case PP_STRING:
  case PP_INVALID:
    break;
  }
  g_assert_not_reached();
}
