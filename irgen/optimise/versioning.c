// Loop versioning takes index checks out of innermost loops. `while i < n do ... a[i + k] ...`
// becomes
//
//   if i < n and valid a[i + k] and valid a[n - 1 + k] then <the loop, with that access unchecked>
//   else <the loop as it was>
//
// An index that is linear in the counter and valid at both ends is valid throughout. If the test
// fails, the original loop runs, so each error is still raised at the same point.
#include "irgen/optimise/optimise.h"

#include "irgen/optimise/loop.h"
#include "irgen/upp/walk.h"

// Larger loops gain little, and are not worth compiling twice.
enum { LARGEST_LOOP = 400 };
// In nodes. With no limit, each assignment in a chain like `x := x * x` could double the next
// value.
enum { LARGEST_KNOWN_VALUE = 24 };

// Accesses that differ only in their displacement share their tests.
typedef struct {
  UppAccess access; // its index is the base, or NULL for 0
  UppExpr *stride;
  bool is_after_increment;
  int32_t least_displacement, greatest_displacement;
} Span;

typedef struct {
  Loop *loop;
  GArray *spans;    // in the order in which they can safely be tested
  GArray *in_range; // the accesses that do not move, and that the tests cover
  bool is_after_increment;
  bool is_conditional;
  bool is_guarded; // by a test of the counter, which may be there to keep an index in range
  bool saw_counter_test;
  bool is_worthwhile;
} Hoister;

// Returns whether the tests now cover `wanted`.
static bool cover(Hoister *hoister, Span wanted) {
  int32_t displacement = wanted.access.displacement;
  for (guint i = 0; i < hoister->spans->len; i++) {
    Span *span = &g_array_index(hoister->spans, Span, i);
    if (span->is_after_increment != wanted.is_after_increment ||
        !upp_same_value(span->access.array, wanted.access.array) ||
        !upp_same_value(span->access.index, wanted.access.index) ||
        !upp_same_value(span->stride, wanted.stride))
      continue;
    if (!hoister->is_guarded || !wanted.stride) {
      span->least_displacement = MIN(span->least_displacement, displacement);
      span->greatest_displacement = MAX(span->greatest_displacement, displacement);
    }
    return displacement >= span->least_displacement && displacement <= span->greatest_displacement;
  }
  if (hoister->is_guarded && wanted.stride)
    return false;
  wanted.least_displacement = wanted.greatest_displacement = displacement;
  g_array_append_val(hoister->spans, wanted);
  return true;
}

static UppExpr *index_at(const Loop *loop, const Span *span, UppExpr *counter) {
  UppExpr *base = span->access.index, *stride = span->stride;
  if (!stride)
    return base;
  if (!base && stride->kind == UPP_CONSTANT && stride->constant == 1)
    return counter;
  return upp_linear(loop->arena, base ? base : loop_word(loop, 0), stride, counter, loop->position);
}

static void hoist_access(Hoister *hoister, UppAccess *access) {
  const Loop *loop = hoister->loop;
  if (!access->is_checked)
    return;
  UppExpr *array = loop_invariant(loop, access->array);
  Linear index = loop_linear(loop, access->index ? access->index : loop_word(loop, 0));
  if (!array || !index.base)
    return;
  // Unchecked, the access a[-4] would read as a length.
  if (!index.stride && upp_is_constant(index.base) &&
      (int64_t)index.base->constant + upp_index_offset(access) < 0)
    return;
  UppAccess start = {array,           index.base, access->shift, access->displacement,
                     access->element, false};
  Span span = {loop_access(loop, start), index.stride,
               .is_after_increment = index.stride && hoister->is_after_increment};
  if (span.stride && upp_is_word(span.access.index, 0))
    span.access.index = NULL;
  if (!cover(hoister, span))
    return;
  *access = span.access;
  access->index = index_at(loop, &span, upp_variable(loop->arena, loop->counter, loop->position));
  if (!span.stride)
    g_array_append_val(hoister->in_range, *access);
  hoister->is_worthwhile |= span.stride != NULL;
}

static void note_counter_test(UppExpr **operand, void *context) {
  Hoister *hoister = context;
  hoister->saw_counter_test |= loop_linear(hoister->loop, *operand).stride != NULL;
}

static void hoist_in_expr(UppExpr **place, void *context);

// Returns whether the condition compares the counter with something.
static bool hoist_in_condition(Hoister *hoister, UppExpr **condition) {
  bool saw_earlier = hoister->saw_counter_test;
  hoister->saw_counter_test = false;
  hoist_in_expr(condition, hoister);
  bool tests_counter = hoister->saw_counter_test;
  hoister->saw_counter_test |= saw_earlier;
  return tests_counter;
}

static void hoist_in_expr(UppExpr **place, void *context) {
  Hoister *hoister = context;
  UppExpr *expr = *place;
  if (expr->kind == UPP_BINARY && operator_is_logical(expr->binary.op)) {
    bool was_guarded = hoister->is_guarded;
    hoister->is_guarded |= hoist_in_condition(hoister, &expr->binary.left);
    hoist_in_expr(&expr->binary.right, hoister);
    hoister->is_guarded = was_guarded;
    return;
  }
  upp_each_operand(expr, hoist_in_expr, hoister);
  if (expr->kind == UPP_LOAD)
    hoist_access(hoister, &expr->access);
  else if (expr->sort == UPP_FLAG && expr->kind != UPP_CALL)
    upp_each_operand(expr, note_counter_test, hoister);
}

static bool is_small(Linear value) {
  return upp_expr_node_count(value.base) + (value.stride ? upp_expr_node_count(value.stride) : 0) <=
         LARGEST_KNOWN_VALUE;
}

static void track_assignment(Hoister *hoister, UppStmt *stmt) {
  Loop *loop = hoister->loop;
  UppVariable *variable = stmt->assign.variable;
  Linear value = loop_linear(loop, stmt->assign.value);
  if (stmt == loop->increment) {
    hoister->is_after_increment = true;
    g_hash_table_remove_all(loop->known);
    loop_mark_step_exact(loop);
  } else if (value.base && !hoister->is_conditional && is_small(value)) {
    g_hash_table_insert(loop->known, variable, arena_copy(loop->arena, &value, sizeof value));
  } else {
    g_hash_table_remove(loop->known, variable);
  }
}

static void hoist_in_stmt(UppStmt **place, void *context) {
  Hoister *hoister = context;
  UppStmt *stmt = *place;
  if (stmt->kind == UPP_IF) {
    Hoister outside = *hoister;
    hoister->is_guarded |= hoist_in_condition(hoister, &stmt->branch.condition);
    hoister->is_conditional = true;
    upp_each_part(stmt, NULL, hoist_in_stmt, hoister);
    hoister->is_guarded = outside.is_guarded;
    hoister->is_conditional = outside.is_conditional;
    return;
  }
  upp_each_part(stmt, hoist_in_expr, hoist_in_stmt, hoister);
  if (stmt->kind == UPP_STORE)
    hoist_access(hoister, &stmt->store.access);
  if (stmt->kind == UPP_ASSIGN)
    track_assignment(hoister, stmt);
}

// The loop's own test of its counter guards nothing: it is what the spans are tested against.
static void hoist_in_loop_condition(Hoister *hoister, UppExpr **condition) {
  UppExpr *expr = *condition;
  if (expr->kind == UPP_BINARY && expr->binary.op == OP_AND) {
    hoist_in_loop_condition(hoister, &expr->binary.left);
    hoist_in_expr(&expr->binary.right, hoister);
  }
}

static UppExpr *both(const Loop *loop, UppExpr *left, UppExpr *right) {
  return loop_binary(loop, OP_AND, left, right);
}

// The counter's first and last values in the body, and the test that makes them so.
typedef struct {
  UppExpr *first, *last, *test;
} CounterRange;

static CounterRange counter_range(const Loop *loop, UppExpr *bound) {
  bool is_upward = loop->is_upward;
  bool is_strict = loop->test == OP_LESS || loop->test == OP_GREATER;
  UppExpr *step = loop->step, *zero = loop_word(loop, 0);
  UppExpr *first = upp_variable(loop->arena, loop->counter, loop->position);
  UppExpr *last =
      loop_binary(loop, is_upward ? OP_SUBTRACT : OP_ADD, bound, loop_word(loop, is_strict));
  UppExpr *room =
      loop_binary(loop, OP_SUBTRACT, loop_word(loop, is_upward ? INT32_MAX : INT32_MIN), step);

  UppExpr *test = loop_binary(loop, loop->test, first, bound);
  test = both(loop, test, loop_binary(loop, is_upward ? OP_GREATER : OP_LESS, step, zero));
  bool is_unit = step->kind == UPP_CONSTANT && (step->constant == 1 || step->constant == -1);
  if (!is_unit || !is_strict) // the increment must not wrap
    test = both(loop, test,
                loop_binary(loop, is_upward ? OP_LESS_EQUAL : OP_GREATER_EQUAL, last, room));
  if (!is_unit && step->kind == UPP_CONSTANT && step->constant) { // it may stop short of the bound
    UppExpr *distance = loop_binary(loop, OP_SUBTRACT, last, first);
    test = both(loop, test,
                loop_binary(loop, is_upward ? OP_GREATER_EQUAL : OP_LESS_EQUAL, distance, zero));
    last = loop_binary(loop, OP_SUBTRACT, last, loop_binary(loop, OP_MODULO, distance, step));
  }
  return (CounterRange){first, last, test};
}

static UppExpr *valid_at(const Loop *loop, const Span *span, UppExpr *counter,
                         int32_t displacement) {
  if (span->is_after_increment)
    counter = loop_binary(loop, OP_ADD, counter, loop->step);
  UppAccess access = span->access;
  access.index = index_at(loop, span, counter);
  access.displacement = displacement;
  return upp_valid(loop->arena, access, loop->position);
}

// Tests the least and the greatest index. If the stride's sign is unknown, either end may be
// either.
static UppExpr *add_span_tests(const Loop *loop, const Span *span, CounterRange range,
                               UppExpr *test) {
  int32_t least = span->least_displacement, greatest = span->greatest_displacement;
  bool knows_direction = !span->stride || span->stride->kind == UPP_CONSTANT;
  bool grows =
      !span->stride || (knows_direction && (span->stride->constant > 0) == loop->is_upward);
  UppExpr *low = grows ? range.first : range.last, *high = grows ? range.last : range.first;
  test = both(loop, test, valid_at(loop, span, low, least));
  if (span->stride || least != greatest)
    test = both(loop, test, valid_at(loop, span, high, greatest));
  if (!knows_direction && least != greatest)
    test = both(loop, both(loop, test, valid_at(loop, span, high, least)),
                valid_at(loop, span, low, greatest));
  return test;
}

static void unmark(UppStmt *stmt, void *unused) {
  (void)unused;
  stmt->is_speculated = false;
}

static UppExpr *all_tests(const Loop *loop, const GArray *spans, guint bound_spans,
                          UppExpr *bound) {
  CounterRange range = counter_range(loop, bound);
  UppExpr *test = upp_constant(loop->arena, UPP_FLAG, true, loop->position);
  for (guint i = 0; i <= spans->len; i++) {
    if (i == bound_spans) // the bound can now be read
      test = both(loop, test, range.test);
    if (i < spans->len)
      test = add_span_tests(loop, &g_array_index(spans, Span, i), range, test);
  }
  return test;
}

// Replaces the loop by its two versions, or else says why not.
static const char *version_loop(const LoopSite *site, UppStmt **place, bool may_carry) {
  Arena *arena = site->arena;
  UppStmt *original = *place;
  UppStmt *fast = upp_copy(arena, original);
  g_auto(Loop) loop = loop_analyse(arena, site->facts, fast);
  if (loop.is_complex || !loop_find_counter(&loop))
    return loop.is_complex ? "the loop is too complex to analyse"
                           : "the loop has no counter with a fixed step";
  if (loop.callee_size > upp_node_count(fast))
    return "most of the loop's work is in its calls";
  g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Span));
  g_autoptr(GArray) in_range = g_array_new(false, false, sizeof(UppAccess));
  Hoister hoister = {.loop = &loop, .spans = spans, .in_range = in_range};
  hoist_in_expr(&loop.bound, &hoister);
  guint bound_spans = spans->len;
  UppExpr *bound = loop_invariant(&loop, loop.bound);
  if (!bound)
    return "its bound may change";
  Carried carried = may_carry ? loop_carry_element(&loop, site->routine) : (Carried){0};
  hoist_in_loop_condition(&hoister, &fast->loop.condition);
  hoist_in_stmt(&fast->loop.body, &hoister);
  if (carried.next && carried.next->access.is_checked)
    return version_loop(site, place, false);
  if (!hoister.is_worthwhile)
    return "no checked index follows the counter";

  UppExpr *test = all_tests(&loop, spans, bound_spans, bound);
  g_autoptr(GPtrArray) statements = g_ptr_array_new();
  if (carried.start) {
    test = both(&loop, test, upp_valid(arena, carried.start->assign.value->access, loop.position));
    upp_append(statements, carried.start);
  }
  upp_append(statements, loop_load_ahead(&loop, site->routine, in_range));
  upp_walk(original, (UppVisitor){NULL, unmark, NULL}); // it will seldom run
  // The tests share their nodes, and a later pass may rewrite one in place.
  *place = upp_if(arena, upp_copy_expr(arena, test), upp_block(arena, statements), original,
                  original->position);
  return NULL;
}

static bool try_loop(const LoopSite *site, UppStmt **loop) {
  Position position = (*loop)->position;
  const char *obstacle = (*loop)->is_speculated    ? "it runs in vectors"
                         : site->height > 0        ? "it is not an innermost loop"
                         : site->depth < HOT_DEPTH ? "it is in no other loop, so it is not hot"
                         : upp_node_count(*loop) > LARGEST_LOOP ? "it is too large to copy"
                                                                : version_loop(site, loop, true);
  facts_remark(site->facts, position, "check", "hoisted", obstacle);
  return true;
}

void optimise_loop_checks(Arena *arena, UppProgram *program, const Facts *facts) {
  loop_run_pass(arena, program, facts, try_loop);
}
