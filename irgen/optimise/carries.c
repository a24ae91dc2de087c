// Finds the divisions by a constant whose result comes round again as their own dividend: the carry
// of a big number, a hash kept below a modulus, the digits of an integer. A loop waits for each of
// these in turn, and their sign seldom changes. So it pays to test the sign, and then to divide
// without the steps that a negative dividend needs.
#include "irgen/optimise/optimise.h"

#include "irgen/upp/walk.h"

#include <glib.h>

enum { LARGEST_LOOP = 200 }; // in nodes

typedef struct {
  GHashTable *affected; // the variables whose value may come from the division's
  bool is_affected;     // the expression just examined
  const UppExpr *division;
} Trace;

static void note_use(UppExpr **place, void *context) {
  Trace *trace = context;
  UppExpr *expr = *place;
  if (expr->kind == UPP_VARIABLE)
    trace->is_affected |= g_hash_table_contains(trace->affected, expr->variable);
  else if (expr->kind == UPP_UNARY || expr->kind == UPP_BINARY)
    upp_each_operand(expr, note_use, trace);
}

static bool is_affected(Trace *trace, UppExpr *expr) {
  trace->is_affected = false;
  note_use(&expr, trace);
  return trace->is_affected;
}

static void follow_assignment(UppStmt *stmt, void *context) {
  Trace *trace = context;
  if (stmt->kind == UPP_ASSIGN && is_affected(trace, stmt->assign.value))
    g_hash_table_add(trace->affected, stmt->assign.variable);
}

// A quotient and a remainder of the same operands share their work, so both are marked.
static void mark_if_alike(UppExpr *expr, void *context) {
  const UppExpr *division = ((Trace *)context)->division;
  if (expr->kind == UPP_BINARY && operator_is_division(expr->binary.op) &&
      upp_same_value(expr->binary.left, division->binary.left) &&
      upp_same_value(expr->binary.right, division->binary.right))
    expr->binary.is_seldom_negative = true;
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

static void consider(UppStmt *stmt, void *loop) {
  if (stmt->kind != UPP_ASSIGN || !is_slow_division(stmt->assign.value))
    return;
  UppExpr *division = stmt->assign.value;
  g_autoptr(GHashTable) affected = g_hash_table_new(NULL, NULL);
  Trace trace = {affected, false, division};
  g_hash_table_add(affected, stmt->assign.variable);
  upp_walk(loop, (UppVisitor){NULL, follow_assignment, &trace});
  bool is_modulus = division->binary.op == OP_MODULO;
  if (is_affected(&trace, division->binary.left) &&
      !(is_modulus && is_meant_to_wrap(division->binary.left, division->binary.right->constant)))
    upp_walk(loop, (UppVisitor){mark_if_alike, NULL, &trace});
}

static void find_loops(UppStmt *stmt, void *context) {
  (void)context;
  if (stmt->kind == UPP_WHILE && upp_node_count(stmt) <= LARGEST_LOOP)
    upp_walk(stmt, (UppVisitor){NULL, consider, stmt});
}

void optimise_carries(UppProgram *program) {
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body && routine->bulk == UPP_BULK_ORDINARY)
      upp_walk(routine->body, (UppVisitor){NULL, find_loops, NULL});
}
