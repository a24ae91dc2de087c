// Makes UPP nodes as they are asked for. The constructors that simplify are in fold.h.
#pragma once

#include "irgen/upp/upp.h"

#include <glib.h>

UppExpr *upp_constant(Arena *arena, UppSort sort, int32_t value, Position position);
UppExpr *upp_variable(Arena *arena, UppVariable *variable, Position position);
UppExpr *upp_unary(Arena *arena, UppUnaryOp op, int32_t constant, UppExpr *operand,
                   Position position);
UppExpr *upp_binary(Arena *arena, Operator op, UppExpr *left, UppExpr *right, Position position);
UppExpr *upp_load(Arena *arena, UppAccess access, Position position);
UppExpr *upp_call(Arena *arena, UppRoutine *routine, UppSort sort, UppExpr **arguments,
                  Position position);

UppStmt *upp_perform(Arena *arena, UppExpr *action);
UppStmt *upp_assign(Arena *arena, UppVariable *variable, UppExpr *value, Position position);
UppStmt *upp_if(Arena *arena, UppExpr *condition, UppStmt *then, UppStmt *otherwise,
                Position position);
UppStmt *upp_empty(Arena *arena);
bool upp_is_empty(const UppStmt *stmt);

// Adds a statement to a list; of a block, it adds the statements.
void upp_append(GPtrArray *statements, UppStmt *stmt);
// Of a single statement, returns that statement.
UppStmt *upp_block(Arena *arena, const GPtrArray *statements);

// Makes `variable` the routine's last local, and returns it.
UppVariable *upp_add_local(UppRoutine *routine, UppVariable *variable);
