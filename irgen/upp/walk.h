// Traversals of UPP, for the passes that care about few kinds of node.
#pragma once

#include "irgen/upp/query.h"

// A callback gets the place that holds a node, so that it can replace the node.
typedef void (*UppExprCallback)(UppExpr **expr, void *context);
typedef void (*UppStmtCallback)(UppStmt **stmt, void *context);

// These visit direct children only, in the order of evaluation. `visit_expr` may be NULL.
void upp_each_operand(UppExpr *expr, UppExprCallback visit, void *context);
void upp_each_part(UppStmt *stmt, UppExprCallback visit_expr, UppStmtCallback visit_stmt,
                   void *context);

// Where an `if` or a loop holds its condition; NULL for any other statement.
UppExpr **upp_condition(UppStmt *stmt);

// Visits every node, parents first. Either callback may be NULL.
typedef struct {
  void (*expr)(UppExpr *expr, void *context);
  void (*stmt)(UppStmt *stmt, void *context);
  void *context;
} UppVisitor;
void upp_walk(UppStmt *stmt, UppVisitor visitor);
void upp_walk_expr(UppExpr *expr, void (*visit)(UppExpr *expr, void *context), void *context);
void upp_walk_program(const UppProgram *program, UppVisitor visitor);

int upp_node_count(UppStmt *stmt);
int upp_program_node_count(const UppProgram *program);
// Whether it has at most that many nodes. The rest of a larger tree is not visited.
bool upp_is_within(UppStmt *stmt, int limit);
int upp_expr_node_count(UppExpr *expr);

// Whether two expressions, which may be NULL, are alike and call nothing.
bool upp_same_value(const UppExpr *a, const UppExpr *b);
bool upp_same_access(const UppAccess *a, const UppAccess *b);
// Whether they are alike, even if they call.
bool upp_same_tree(const UppExpr *a, const UppExpr *b);

int upp_compare_spans(const void *left, const void *right);
// With no span there, it is one character.
Range upp_range_at(const UppProgram *program, Position position);

UppStmt *upp_copy(Arena *arena, UppStmt *stmt);
UppExpr *upp_copy_expr(Arena *arena, UppExpr *expr);
