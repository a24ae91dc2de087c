// UPP's plain constructors.
#include "irgen/upp/build.h"

#include "irgen/upp/walk.h"

const char *const UPP_PRIMITIVE_NAMES[] = {[UPP_WRITE] = "write",
                                           [UPP_WRITELN] = "writeln",
                                           [UPP_WRITE_CHAR] = "writechar",
                                           [UPP_READLN] = "readln",
                                           [UPP_READ_CHAR] = "readchar"};

bool upp_is_own_word(const char *name) {
  static const char *const WORDS[] = {"alloc",     "global",  "linear",      "nil",
                                      "readchar",  "readln",  "valid",       "write",
                                      "writechar", "writeln", UPP_MAIN_NAME, NULL};
  return g_strv_contains(WORDS, name);
}

static UppSort sort_of(const UppExpr *expr) {
  switch (expr->kind) {
  case UPP_CONSTANT:
  case UPP_CONVERT:
    return expr->sort;
  case UPP_VARIABLE:
    return expr->variable->sort;
  case UPP_UNARY:
    return expr->unary.op == UPP_NOT || expr->unary.op == UPP_LESS_THAN ? UPP_FLAG : UPP_WORD;
  case UPP_BINARY:
    return operator_gives_boolean(expr->binary.op) ? UPP_FLAG : UPP_WORD;
  case UPP_LOAD:
    return upp_value_sort(&expr->access);
  case UPP_ALLOC:
    return UPP_ADDRESS;
  case UPP_CALL:
    return expr->call.routine->result ? expr->call.routine->result->sort : UPP_WORD;
  case UPP_VALID:
    return UPP_FLAG;
  case UPP_LENGTH:
  case UPP_PRIMITIVE:
  case UPP_LINEAR:
    break;
  }
  return UPP_WORD;
}

static bool may_divide_by_zero(const UppExpr *expr) {
  return expr->kind == UPP_BINARY && operator_is_division(expr->binary.op) &&
         !(upp_is_constant(expr->binary.right) && expr->binary.right->constant);
}

static void inherit(UppExpr **operand, void *context) {
  UppExpr *parent = context;
  parent->has_effect |= (*operand)->has_effect;
  parent->makes_call |= (*operand)->makes_call;
}

// Even unchecked, a load or a division counts as an effect: -iupp reports a wild one.
void upp_summarise(UppExpr *expr) {
  expr->sort = sort_of(expr);
  expr->makes_call = expr->kind == UPP_CALL || expr->kind == UPP_ALLOC;
  expr->has_effect = expr->makes_call || expr->kind == UPP_PRIMITIVE || expr->kind == UPP_LOAD ||
                     may_divide_by_zero(expr);
  if (!expr->makes_call)
    upp_each_operand(expr, inherit, expr);
}

bool upp_gives_value(const UppExpr *expr) {
  if (expr->kind == UPP_PRIMITIVE)
    return expr->primitive.kind == UPP_READLN || expr->primitive.kind == UPP_READ_CHAR;
  return expr->kind != UPP_CALL || expr->call.routine->result;
}

static UppExpr *node(Arena *arena, Position at, UppExpr contents) {
  contents.position = at;
  upp_summarise(&contents);
  return arena_copy(arena, &contents, sizeof contents);
}

UppExpr *upp_constant(Arena *arena, UppSort sort, int32_t value, Position at) {
  return node(arena, at, (UppExpr){UPP_CONSTANT, sort, .constant = value});
}

UppExpr *upp_word(Arena *arena, int32_t value, Position at) {
  return upp_constant(arena, UPP_WORD, value, at);
}

UppExpr *upp_variable(Arena *arena, UppVariable *variable, Position at) {
  return node(arena, at, (UppExpr){UPP_VARIABLE, .variable = variable});
}

UppExpr *upp_unary(Arena *arena, UppUnaryOp op, int32_t constant, UppExpr *operand, Position at) {
  return node(arena, at, (UppExpr){UPP_UNARY, .unary = {op, constant, operand}});
}

UppExpr *upp_binary(Arena *arena, Operator op, UppExpr *left, UppExpr *right, Position at) {
  UppExpr *expr = node(arena, at, (UppExpr){UPP_BINARY, .binary = {op, UPP_UNMARKED, left, right}});
  expr->binary.mark = may_divide_by_zero(expr) ? UPP_CHECKED : UPP_UNMARKED;
  return expr;
}

UppExpr *upp_load(Arena *arena, UppAccess access, Position at) {
  return node(arena, at, (UppExpr){UPP_LOAD, .access = access});
}

UppExpr *upp_valid(Arena *arena, UppAccess access, Position at) {
  return node(arena, at, (UppExpr){UPP_VALID, .access = access});
}

UppExpr *upp_length(Arena *arena, UppExpr *array, Position at) {
  return node(arena, at, (UppExpr){UPP_LENGTH, .operand = array});
}

UppExpr *upp_alloc(Arena *arena, UppExpr *size, UppSort element, Position at) {
  return node(arena, at, (UppExpr){UPP_ALLOC, .alloc = {size, element, NULL}});
}

UppExpr *upp_alloc_bytes(Arena *arena, UppExpr *size, const char *text, Position at) {
  return node(arena, at, (UppExpr){UPP_ALLOC, .alloc = {size, UPP_BYTE, text}});
}

UppExpr *upp_call(Arena *arena, UppRoutine *routine, UppExpr **arguments, Position at) {
  return node(arena, at, (UppExpr){UPP_CALL, .call = {routine, arguments}});
}

UppExpr *upp_primitive(Arena *arena, UppPrimitive kind, UppExpr *argument, Position at) {
  return node(arena, at, (UppExpr){UPP_PRIMITIVE, .primitive = {kind, argument, NULL}});
}

UppExpr *upp_write_text(Arena *arena, const char *text, Position at) {
  return node(arena, at, (UppExpr){UPP_PRIMITIVE, .primitive = {UPP_WRITE_TEXT, NULL, text}});
}

UppExpr *upp_convert(Arena *arena, UppExpr *operand, UppSort sort) {
  return node(arena, operand->position, (UppExpr){UPP_CONVERT, sort, .operand = operand});
}

UppExpr *upp_linear(Arena *arena, UppExpr *base, UppExpr *stride, UppExpr *counter, Position at) {
  return node(arena, at, (UppExpr){UPP_LINEAR, .linear = {base, stride, counter}});
}

UppStmt *upp_perform(Arena *arena, UppExpr *action) {
  return ARENA_NEW(arena, UppStmt, UPP_PERFORM, action->position, .action = action);
}

UppStmt *upp_assign(Arena *arena, UppVariable *variable, UppExpr *value, Position at) {
  return ARENA_NEW(arena, UppStmt, UPP_ASSIGN, at, .assign = {variable, value});
}

UppStmt *upp_zeroing(Arena *arena, UppVariable *variable, Position at) {
  return upp_assign(arena, variable, upp_constant(arena, variable->sort, 0, at), at);
}

UppStmt *upp_store(Arena *arena, UppAccess access, UppExpr *value, Position at) {
  return ARENA_NEW(arena, UppStmt, UPP_STORE, at, .store = {access, value});
}

UppStmt *upp_if(Arena *arena, UppExpr *condition, UppStmt *then, UppStmt *otherwise, Position at) {
  return ARENA_NEW(arena, UppStmt, UPP_IF, at, .branch = {condition, then, otherwise});
}

UppStmt *upp_while(Arena *arena, UppExpr *condition, UppStmt *body, Position at) {
  return ARENA_NEW(arena, UppStmt, UPP_WHILE, at, .loop = {condition, body});
}

UppStmt *upp_repeat(Arena *arena, UppStmt *body, UppExpr *condition, UppStmt *step, Position at) {
  return ARENA_NEW(arena, UppStmt, UPP_REPEAT, at, .repeat = {body, condition, step});
}

UppStmt *upp_empty(Arena *arena) {
  return ARENA_NEW(arena, UppStmt, .kind = UPP_BLOCK);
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

void upp_flatten(Arena *arena, UppStmt **stmt) {
  bool is_nested = false;
  for (int i = 0; (*stmt)->kind == UPP_BLOCK && i < (*stmt)->block.count; i++)
    is_nested |= (*stmt)->block.statements[i]->kind == UPP_BLOCK;
  if (!is_nested)
    return;
  g_autoptr(GPtrArray) statements = g_ptr_array_new();
  for (int i = 0; i < (*stmt)->block.count; i++)
    upp_append(statements, (*stmt)->block.statements[i]);
  *stmt = upp_block(arena, statements);
}

UppVariable *upp_add_local(UppRoutine *routine, UppVariable *variable) {
  variable->is_global = false;
  variable->slot = routine->variable_count++;
  variable->next = NULL;
  *(routine->last_variable ? &routine->last_variable->next : &routine->variables) = variable;
  return routine->last_variable = variable;
}
