// Lowers `for i := a to b do s`. The obvious `while i <= b` is wrong in three ways: the last step
// overflows if b is the greatest integer, i must keep its last value, and s may change b.
#include "irgen/lower/lowering.h"

typedef struct {
  const Lowering *lowering;
  const PpStmt *stmt;
  Arena *arena;
  Position at;
  bool is_upward;
  UppVariable *counter;
  UppExpr *first, *last;
} ForLoop;

// Loops on one variable cannot nest, so they can share their temporaries.
static UppVariable *temporary(const ForLoop *loop, const char *role, UppSort sort) {
  return lower_temporary(loop->lowering,
                         arena_printf(loop->arena, "%s.%s", loop->counter->name, role), sort,
                         loop->at);
}

// With no column, an operator is known to be none of the user's.
static Position unwritten(const ForLoop *loop) {
  return (Position){loop->at.offset, loop->at.line, 0};
}

static UppExpr *value_of(const ForLoop *loop, UppVariable *variable) {
  return upp_variable(loop->arena, variable, loop->at);
}

static UppExpr *saved(const ForLoop *loop, UppVariable *variable, UppExpr *value, GPtrArray *out) {
  upp_append(out, upp_assign(loop->arena, variable, value, loop->at));
  return value_of(loop, variable);
}

// `upward` is the comparison for `to`.
static UppExpr *compare_with_last(const ForLoop *loop, UppExpr *value, Operator upward) {
  return upp_binary(loop->arena, loop->is_upward ? upward : OPERATORS[upward].mirror, value,
                    loop->last, unwritten(loop));
}

static UppStmt *step(const ForLoop *loop, UppVariable *variable) {
  UppExpr *next =
      upp_binary(loop->arena, loop->is_upward ? OP_ADD : OP_SUBTRACT, value_of(loop, variable),
                 upp_word(loop->arena, 1, loop->at), unwritten(loop));
  return upp_assign(loop->arena, variable, next, loop->at);
}

static bool last_is_constant(const ForLoop *loop, int32_t *value) {
  return pp_is_constant(loop->stmt->count.last, value);
}

// Whether the form of `expr` keeps it between minus and plus 2^30.
static bool is_moderate(const PpExpr *expr) {
  int32_t divisor;
  if (expr->kind == PP_CALL)
    return expr->call->callee == PP_CALL_READCHAR;
  if (expr->kind != PP_BINARY || !operator_is_division(expr->binary.op) ||
      !pp_is_constant(expr->binary.right, &divisor))
    return false;
  return expr->binary.op == OP_DIVIDE ? divisor >= 2 : divisor > 0 && divisor <= 1 << 30;
}

static bool is_length(const PpExpr *expr) {
  return expr->kind == PP_CALL && expr->call->callee == PP_CALL_LENGTH;
}

// Whether a step past b cannot overflow. With no checks, a reader's code assumes it.
static bool last_leaves_room(const ForLoop *loop) {
  const LowerOptions *options = &loop->lowering->options;
  int32_t value = 0;
  if (last_is_constant(loop, &value))
    return value != (loop->is_upward ? INT32_MAX : INT32_MIN);
  if (options->is_for_optimiser || !options->has_checks)
    return !options->is_for_optimiser;
  const PpExpr *base = loop->stmt->count.last;
  bool subtracts = base->kind == PP_BINARY && base->binary.op == OP_SUBTRACT;
  if ((subtracts || (base->kind == PP_BINARY && base->binary.op == OP_ADD)) &&
      pp_is_constant(base->binary.right, &value) && value >= 0 && value <= INT16_MAX)
    base = base->binary.left;
  if (is_length(base)) // from 0 to the greatest integer
    return loop->is_upward ? subtracts && value > 0 : subtracts || value == 0;
  return is_moderate(base);
}

// b is evaluated once, before the loop.
static void settle_last(ForLoop *loop, GPtrArray *out) {
  int32_t value;
  if (last_is_constant(loop, &value))
    loop->last = upp_word(loop->arena, value, loop->at);
  else if (!loop->stmt->count.last_is_stable)
    loop->last = saved(loop, temporary(loop, "last", UPP_WORD), loop->last, out);
}

// The form that the optimiser knows. Its hidden counter is safe from anything that s does:
//
//   i.next := a; i.last := b; i.more := i.next <= i.last;
//   while i.more do begin i := i.next; s; i.more := i.next < i.last; i.next := i.next + 1 end
//
// If b leaves room for the step, the condition is just `i.next <= b`.
static void lower_with_hidden_counter(ForLoop *loop, GPtrArray *out) {
  UppVariable *next = temporary(loop, "next", UPP_WORD);
  saved(loop, next, loop->first, out);
  UppVariable *more = NULL;
  if (!last_leaves_room(loop)) {
    loop->last = saved(loop, temporary(loop, "last", UPP_WORD), loop->last, out);
    more = temporary(loop, "more", UPP_FLAG);
  } else if (!last_is_constant(loop, &(int32_t){0})) {
    settle_last(loop, out);
  }
  UppExpr *condition = compare_with_last(loop, value_of(loop, next), OP_LESS_EQUAL);
  g_autoptr(GPtrArray) body = g_ptr_array_new();
  saved(loop, loop->counter, value_of(loop, next), body);
  lower_into(loop->lowering, loop->stmt->count.body, body);
  if (more) {
    condition = saved(loop, more, condition, out);
    saved(loop, more, compare_with_last(loop, value_of(loop, next), OP_LESS), body);
  }
  upp_append(body, step(loop, next));
  upp_append(out, upp_while(loop->arena, condition, upp_block(loop->arena, body), loop->at));
}

// The obvious form, for when b leaves room and nothing reads i afterwards:
//
//   i := a; while i <= b do begin s; i := i + 1 end
static void lower_as_while(ForLoop *loop, GPtrArray *out) {
  UppExpr *counter = saved(loop, loop->counter, loop->first, out);
  settle_last(loop, out);
  g_autoptr(GPtrArray) body = g_ptr_array_new();
  lower_into(loop->lowering, loop->stmt->count.body, body);
  upp_append(body, step(loop, loop->counter));
  upp_append(out, upp_while(loop->arena, compare_with_last(loop, counter, OP_LESS_EQUAL),
                            upp_block(loop->arena, body), loop->at));
}

// The test comes before the step, which then cannot overflow:
//
//   if a <= b then begin i := a; repeat s until i >= b step i := i + 1 end
static void lower_as_repeat(ForLoop *loop, bool only_counts, GPtrArray *out) {
  int32_t first_value, last_value;
  bool is_fixed = last_is_constant(loop, &last_value);
  bool is_first_fixed = pp_is_constant(loop->stmt->count.first, &first_value);
  UppExpr *first = loop->first;
  if (only_counts)
    first = saved(loop, loop->counter, first, out);
  else if (!upp_is_constant(first) && (first->kind != UPP_VARIABLE || loop->last->makes_call))
    first = saved(loop, temporary(loop, "first", UPP_WORD), first, out);
  settle_last(loop, out);

  g_autoptr(GPtrArray) body = g_ptr_array_new();
  g_autoptr(GPtrArray) whole = g_ptr_array_new();
  if (!only_counts)
    saved(loop, loop->counter, first, whole);
  lower_into(loop->lowering, loop->stmt->count.body, body);
  UppExpr *is_last = compare_with_last(loop, value_of(loop, loop->counter), OP_GREATER_EQUAL);
  upp_append(whole, upp_repeat(loop->arena, upp_block(loop->arena, body), is_last,
                               step(loop, loop->counter), loop->at));
  UppStmt *run = upp_block(loop->arena, whole);
  bool surely_runs = is_fixed && is_first_fixed &&
                     (loop->is_upward ? first_value <= last_value : first_value >= last_value);
  upp_append(out, surely_runs ? run
                              : upp_if(loop->arena, compare_with_last(loop, first, OP_LESS_EQUAL),
                                       run, upp_empty(loop->arena), loop->at));
}

void lower_for(const Lowering *lowering, const PpStmt *stmt, GPtrArray *out) {
  ForLoop loop = {lowering,
                  stmt,
                  lowering->arena,
                  stmt->range.begin,
                  stmt->count.step > 0,
                  lower_variable(lowering, stmt->count.counter),
                  lower_expr(lowering, stmt->count.first),
                  lower_expr(lowering, stmt->count.last)};
  // A call in a bound might run another loop on the same global.
  bool only_counts = !stmt->count.counter->variable.declaration->is_used_outside_for &&
                     loop.counter != lowering->routine->result &&
                     !(loop.counter->is_global && loop.last->makes_call);
  bool leaves_room = last_leaves_room(&loop);
  if (lowering->options.is_for_optimiser || stmt->count.counter_may_change ||
      (leaves_room && !only_counts))
    lower_with_hidden_counter(&loop, out);
  else if (leaves_room)
    lower_as_while(&loop, out);
  else
    lower_as_repeat(&loop, only_counts, out);
}
