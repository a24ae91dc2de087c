// Makes UPP nodes, just as they are asked for.
#pragma once

#include "irgen/upp/query.h"

#include <glib.h>

// As the text spells them. UPP_WRITE_TEXT has no name of its own.
extern const char *const UPP_PRIMITIVE_NAMES[];
// Whether the text gives this name a meaning, so that a user's must be quoted.
bool upp_is_own_word(const char *name);

// Sets `sort`, `has_effect` and `makes_call` from the node's operands, after these have changed.
void upp_summarise(UppExpr *expr);
bool upp_gives_value(const UppExpr *expr);

UppExpr *upp_constant(Arena *arena, UppSort sort, int32_t value, Position at);
UppExpr *upp_word(Arena *arena, int32_t value, Position at);
UppExpr *upp_variable(Arena *arena, UppVariable *variable, Position at);
UppExpr *upp_unary(Arena *arena, UppUnaryOp op, int32_t constant, UppExpr *operand, Position at);
// A division is checked, unless it is by a constant other than 0.
UppExpr *upp_binary(Arena *arena, Operator op, UppExpr *left, UppExpr *right, Position at);
UppExpr *upp_load(Arena *arena, UppAccess access, Position at);
UppExpr *upp_valid(Arena *arena, UppAccess access, Position at);
UppExpr *upp_length(Arena *arena, UppExpr *array, Position at);
UppExpr *upp_alloc(Arena *arena, UppExpr *size, UppSort element, Position at);
UppExpr *upp_alloc_bytes(Arena *arena, UppExpr *size, const char *text, Position at);
UppExpr *upp_call(Arena *arena, UppRoutine *routine, UppExpr **arguments, Position at);
UppExpr *upp_primitive(Arena *arena, UppPrimitive kind, UppExpr *argument, Position at);
UppExpr *upp_write_text(Arena *arena, const char *text, Position at);
UppExpr *upp_convert(Arena *arena, UppExpr *operand, UppSort sort);
UppExpr *upp_linear(Arena *arena, UppExpr *base, UppExpr *stride, UppExpr *counter, Position at);

UppStmt *upp_perform(Arena *arena, UppExpr *action);
UppStmt *upp_assign(Arena *arena, UppVariable *variable, UppExpr *value, Position at);
// Assigns 0, false or nil.
UppStmt *upp_zeroing(Arena *arena, UppVariable *variable, Position at);
UppStmt *upp_store(Arena *arena, UppAccess access, UppExpr *value, Position at);
UppStmt *upp_if(Arena *arena, UppExpr *condition, UppStmt *then, UppStmt *otherwise, Position at);
UppStmt *upp_while(Arena *arena, UppExpr *condition, UppStmt *body, Position at);
UppStmt *upp_repeat(Arena *arena, UppStmt *body, UppExpr *condition, UppStmt *step, Position at);
UppStmt *upp_empty(Arena *arena);

// Adds a statement to a list; of a block, it adds the statements.
void upp_append(GPtrArray *statements, UppStmt *stmt);
// Of a single statement, returns that statement.
UppStmt *upp_block(Arena *arena, const GPtrArray *statements);
// After a pass has put blocks among a block's statements.
void upp_flatten(Arena *arena, UppStmt **stmt);

// Makes `variable` the routine's last local, and returns it.
UppVariable *upp_add_local(UppRoutine *routine, UppVariable *variable);
