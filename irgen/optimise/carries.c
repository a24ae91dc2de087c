// Finds the divisions by a constant whose result comes round again as their own dividend: the carry
// of a big number, a hash kept below a modulus, the digits of an integer. A loop waits for each of
// these in turn, and their sign seldom changes. So it pays to test the sign, and then to divide
// without the steps that a negative dividend needs.
#include "irgen/optimise/optimise.h"

#include "irgen/upp/walk.h"

enum { LARGEST_LOOP = 200 }; // in nodes

// `affected` holds the variables whose value may come from the division's.
static bool is_affected(const UppExpr *expr, GHashTable *affected) {
  if (expr->kind == UPP_BINARY)
    return is_affected(expr->binary.left, affected) || is_affected(expr->binary.right, affected);
  if (expr->kind == UPP_UNARY)
    return is_affected(expr->unary.operand, affected);
  return expr->kind == UPP_VARIABLE && g_hash_table_contains(affected, expr->variable);
}

static void follow_assignment(UppStmt *stmt, void *affected) {
  if (stmt->kind == UPP_ASSIGN && is_affected(stmt->assign.value, affected))
    g_hash_table_add(affected, stmt->assign.variable);
}

typedef struct {
  GHashTable *carries;
  UppStmt *loop;
  const UppExpr *division;
} Search;

// A quotient and a remainder of the same operands share their work, so both are marked.
static void mark_if_alike(UppExpr *expr, void *context) {
  const Search *search = context;
  const UppExpr *division = search->division;
  if (expr->kind == UPP_BINARY && operator_is_division(expr->binary.op) &&
      upp_same_value(expr->binary.left, division->binary.left) &&
      upp_same_value(expr->binary.right, division->binary.right))
    g_hash_table_add(search->carries, expr);
}

// A power of two needs no multiplication.
static bool is_slow_division(const UppExpr *expr) {
  if (expr->kind != UPP_BINARY || !operator_is_division(expr->binary.op))
    return false;
  const UppExpr *divisor = expr->binary.right;
  return divisor->kind == UPP_CONSTANT && divisor->constant > 0 &&
         __builtin_popcount((uint32_t)divisor->constant) > 1;
}

// A generator like `x := (x * 1103515245 + 12345) mod m` wraps, and its sign is a coin toss.
static bool is_meant_to_wrap(const UppExpr *expr, int64_t modulus) {
  if (expr->kind == UPP_UNARY)
    return is_meant_to_wrap(expr->unary.operand, modulus);
  if (expr->kind != UPP_BINARY)
    return false;
  const UppExpr *left = expr->binary.left, *right = expr->binary.right;
  const UppExpr *factor = left->kind == UPP_CONSTANT ? left : right;
  if (expr->binary.op == OP_MULTIPLY && factor->kind == UPP_CONSTANT)
    return ABS(factor->constant * modulus) > INT32_MAX;
  return is_meant_to_wrap(left, modulus) || is_meant_to_wrap(right, modulus);
}

static void consider(UppStmt *stmt, void *context) {
  Search *search = context;
  if (stmt->kind != UPP_ASSIGN || !is_slow_division(stmt->assign.value))
    return;
  const UppExpr *division = search->division = stmt->assign.value;
  g_autoptr(GHashTable) affected = g_hash_table_new(NULL, NULL);
  g_hash_table_add(affected, stmt->assign.variable);
  upp_walk(search->loop, (UppVisitor){NULL, follow_assignment, affected});
  bool is_modulus = division->binary.op == OP_MODULO;
  if (is_affected(division->binary.left, affected) &&
      !(is_modulus && is_meant_to_wrap(division->binary.left, division->binary.right->constant)))
    upp_walk(search->loop, (UppVisitor){mark_if_alike, NULL, search});
}

static void find_loops(UppStmt *stmt, void *carries) {
  if (upp_is_loop(stmt) && upp_node_count(stmt) <= LARGEST_LOOP)
    upp_walk(stmt, (UppVisitor){NULL, consider, &(Search){carries, stmt, NULL}});
}

GHashTable *optimise_find_carries(const Facts *facts) {
  GHashTable *carries = g_hash_table_new(NULL, NULL);
  for (const UppRoutine *routine = facts->program->routines; routine; routine = routine->next)
    if (routine->body && facts_of(facts, routine)->bulk == BULK_ORDINARY)
      upp_walk(routine->body, (UppVisitor){NULL, find_loops, carries});
  return carries;
}
