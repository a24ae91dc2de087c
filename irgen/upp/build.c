// UPP's plain constructors.
#include "irgen/upp/build.h"

UppExpr *upp_constant(Arena *arena, UppSort sort, int32_t value, Position position) {
  return ARENA_NEW(arena, UppExpr, UPP_CONSTANT, sort, .position = position, .constant = value);
}

UppExpr *upp_variable(Arena *arena, UppVariable *variable, Position position) {
  return ARENA_NEW(arena, UppExpr, UPP_VARIABLE, variable->sort, .position = position,
                   .variable = variable);
}

UppExpr *upp_unary(Arena *arena, UppUnaryOp op, int32_t constant, UppExpr *operand,
                   Position position) {
  UppSort sort = op == UPP_NOT || op == UPP_LESS_THAN ? UPP_FLAG : UPP_WORD;
  return ARENA_NEW(arena, UppExpr, UPP_UNARY, sort, operand->has_effect, operand->makes_call,
                   .position = position, .unary = {op, constant, operand});
}

UppExpr *upp_binary(Arena *arena, Operator op, UppExpr *left, UppExpr *right, Position position) {
  UppSort sort = operator_is_comparison(op) || operator_is_logical(op) ? UPP_FLAG : UPP_WORD;
  bool may_fail = operator_is_division(op) && (right->kind != UPP_CONSTANT || !right->constant);
  return ARENA_NEW(arena, UppExpr, UPP_BINARY, sort,
                   may_fail || left->has_effect || right->has_effect,
                   left->makes_call || right->makes_call, .position = position,
                   .binary = {op, may_fail, left, right, false});
}

// Even unchecked, reading an element counts as an effect: -iupp reports a wild one.
UppExpr *upp_load(Arena *arena, UppAccess access, Position position) {
  bool has_effect = access.class != UPP_CLASS_LENGTH || access.array->has_effect;
  return ARENA_NEW(arena, UppExpr, UPP_LOAD, upp_class_sort(access.class), has_effect,
                   access.array->makes_call || upp_makes_call(access.index), .position = position,
                   .access = access);
}

UppExpr *upp_call(Arena *arena, UppRoutine *routine, UppSort sort, UppExpr **arguments,
                  Position position) {
  return ARENA_NEW(arena, UppExpr, UPP_CALL, sort, .has_effect = true, .makes_call = true,
                   .position = position, .call = {routine, arguments, false});
}

UppStmt *upp_perform(Arena *arena, UppExpr *action) {
  return ARENA_NEW(arena, UppStmt, UPP_PERFORM, action->position, .action = action);
}

UppStmt *upp_assign(Arena *arena, UppVariable *variable, UppExpr *value, Position position) {
  return ARENA_NEW(arena, UppStmt, UPP_ASSIGN, position, .assign = {variable, value});
}

UppStmt *upp_if(Arena *arena, UppExpr *condition, UppStmt *then, UppStmt *otherwise,
                Position position) {
  return ARENA_NEW(arena, UppStmt, UPP_IF, position, .branch = {condition, then, otherwise, NULL});
}

UppStmt *upp_empty(Arena *arena) {
  return ARENA_NEW(arena, UppStmt, .kind = UPP_BLOCK);
}

bool upp_is_empty(const UppStmt *stmt) {
  return stmt->kind == UPP_BLOCK && stmt->block.count == 0;
}

void upp_append(GPtrArray *statements, UppStmt *stmt) {
  if (stmt->kind != UPP_BLOCK)
    g_ptr_array_add(statements, stmt);
  else
    for (int i = 0; i < stmt->block.count; i++)
      g_ptr_array_add(statements, stmt->block.statements[i]);
}

UppStmt *upp_block(Arena *arena, const GPtrArray *statements) {
  if (statements->len == 1)
    return statements->pdata[0];
  UppStmt **copy = arena_copy(arena, statements->pdata, statements->len * sizeof(UppStmt *));
  return ARENA_NEW(arena, UppStmt, UPP_BLOCK, .block = {copy, (int)statements->len});
}

UppVariable *upp_add_local(UppRoutine *routine, UppVariable *variable) {
  variable->is_global = false;
  variable->slot = routine->variable_count++;
  variable->next = NULL;
  *(routine->last_variable ? &routine->last_variable->next : &routine->variables) = variable;
  return routine->last_variable = variable;
}
