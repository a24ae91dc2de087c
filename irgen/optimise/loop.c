// Finds loops and what they change, and writes values as linear functions of its counter.
#include "irgen/optimise/loop.h"

#include "irgen/optimise/arrays.h"
#include "irgen/upp/walk.h"

static void survey_expr(UppExpr *expr, void *context) {
  Loop *loop = context;
  loop->is_complex |= expr->kind == UPP_ALLOC;
  if (expr->kind != UPP_CALL)
    return;
  const RoutineFacts *callee = facts_of(loop->facts, expr->call.routine);
  loop->is_complex |= callee->effects.allocates || callee->is_recursive;
  loop->callee_size += callee->size;
  facts_add_effects(&loop->calls, callee->effects);
}

// If regions are not known, each sort of element is one.
static uint64_t region_bit(const Loop *loop, const UppAccess *access) {
  const Region *region = arrays_region(loop->facts->arrays, access->array);
  return UINT64_C(1) << (region ? region->number % 64 : (int)access->element);
}

static void survey_stmt(UppStmt *stmt, void *context) {
  Loop *loop = context;
  if (stmt->kind == UPP_STORE)
    loop->stored_regions |= region_bit(loop, &stmt->store.access);
  if (stmt->kind == UPP_ASSIGN) {
    int count = GPOINTER_TO_INT(g_hash_table_lookup(loop->assignments, stmt->assign.variable));
    g_hash_table_insert(loop->assignments, stmt->assign.variable, GINT_TO_POINTER(count + 1));
  }
}

Loop loop_analyse(Arena *arena, const Facts *facts, UppStmt *stmt) {
  Loop loop = {.arena = arena,
               .facts = facts,
               .stmt = stmt,
               .position = stmt->position,
               .body = g_ptr_array_new(),
               .assignments = g_hash_table_new(NULL, NULL),
               .known = g_hash_table_new(NULL, NULL)};
  upp_append(loop.body, stmt->loop.body);
  upp_walk(stmt, (UppVisitor){survey_expr, survey_stmt, &loop});
  return loop;
}

void loop_clear(Loop *loop) {
  g_ptr_array_unref(loop->body);
  g_hash_table_unref(loop->assignments);
  g_hash_table_unref(loop->known);
}

// Whether the variable changes only where the loop itself assigns it.
static bool loop_owns(const Loop *loop, const UppVariable *variable) {
  return !variable->is_global || !loop->facts->is_written_by_routines[variable->slot] ||
         !(loop->calls.written_globals & facts_global_bit(variable));
}

bool loop_keeps(const Loop *loop, const UppVariable *variable) {
  return loop_owns(loop, variable) && !g_hash_table_contains(loop->assignments, variable);
}

bool loop_assigns_once(const Loop *loop, const UppVariable *variable) {
  return loop_owns(loop, variable) &&
         GPOINTER_TO_INT(g_hash_table_lookup(loop->assignments, variable)) == 1;
}

// What a pass builds is for LLVM, which has no limit on immediates.
static Folder folder_for(const Loop *loop) {
  return (Folder){loop->arena, rules_built_in(),
                  .machine = {loop->facts->program->machine.address_size, 32}};
}

UppAccess loop_access(const Loop *loop, UppAccess access) {
  Folder folder = folder_for(loop);
  return fold_access(&folder, access, loop->position);
}

UppExpr *loop_binary(const Loop *loop, Operator op, UppExpr *left, UppExpr *right) {
  Folder folder = folder_for(loop);
  return fold_node(&folder, upp_binary(loop->arena, op, left, right, loop->position));
}

UppExpr *loop_word(const Loop *loop, int32_t value) {
  return upp_constant(loop->arena, UPP_WORD, value, loop->position);
}

static const Linear NOT_LINEAR = {NULL, NULL};

static Linear linear_variable(const Loop *loop, UppExpr *expr) {
  if (expr->variable == loop->counter)
    return (Linear){loop_word(loop, 0), loop_word(loop, 1)};
  if (!loop_owns(loop, expr->variable))
    return NOT_LINEAR;
  if (!g_hash_table_contains(loop->assignments, expr->variable))
    return (Linear){expr, NULL};
  const Linear *known = g_hash_table_lookup(loop->known, expr->variable);
  return known ? *known : NOT_LINEAR;
}

static Linear combine(const Loop *loop, Operator op, Linear left, Linear right) {
  if (!left.base || !right.base)
    return NOT_LINEAR;
  UppExpr *base = loop_binary(loop, op, left.base, right.base);
  if (!left.stride && !right.stride)
    return (Linear){base, NULL};
  if (op == OP_ADD || op == OP_SUBTRACT)
    return (Linear){base, loop_binary(loop, op, left.stride ? left.stride : loop_word(loop, 0),
                                      right.stride ? right.stride : loop_word(loop, 0))};
  if (op == OP_MULTIPLY && !(left.stride && right.stride))
    return (Linear){base, loop_binary(loop, op, left.stride ? left.stride : left.base,
                                      right.stride ? right.stride : right.base)};
  return NOT_LINEAR;
}

static Linear linear_unary(const Loop *loop, const UppExpr *expr) {
  UppUnaryOp op = expr->unary.op;
  if (expr->sort != UPP_WORD)
    return NOT_LINEAR;
  bool is_sum = op == UPP_ADD_CONSTANT;
  Linear constant = {loop_word(loop, upp_unary_apply(op, expr->unary.constant, !is_sum)), NULL};
  return combine(loop, is_sum ? OP_ADD : OP_MULTIPLY, loop_linear(loop, expr->unary.operand),
                 constant);
}

// A load that is still checked may fail, so it cannot be made before the loop.
static Linear linear_load(const Loop *loop, const UppExpr *expr) {
  UppAccess access = expr->access;
  if (access.is_checked || loop->calls.stores || loop->stored_regions & region_bit(loop, &access))
    return NOT_LINEAR;
  access.array = loop_invariant(loop, access.array);
  access.index = access.index ? loop_invariant(loop, access.index) : NULL;
  if (!access.array || (expr->access.index && !access.index))
    return NOT_LINEAR;
  UppExpr *load = upp_load(loop->arena, access, expr->position);
  load->has_effect = false; // it is known to be in range
  return (Linear){load, NULL};
}

static Linear linear_length(const Loop *loop, const UppExpr *expr) {
  UppExpr *array = loop_invariant(loop, expr->operand);
  return (Linear){array ? upp_length(loop->arena, array, expr->position) : NULL, NULL};
}

Linear loop_linear(const Loop *loop, UppExpr *expr) {
  switch (expr->kind) {
  case UPP_CONSTANT:
    return (Linear){expr, NULL};
  case UPP_VARIABLE:
    return linear_variable(loop, expr);
  case UPP_UNARY:
    return linear_unary(loop, expr);
  case UPP_BINARY:
    if (expr->binary.mark == UPP_CHECKED || expr->sort != UPP_WORD)
      return NOT_LINEAR;
    return combine(loop, expr->binary.op, loop_linear(loop, expr->binary.left),
                   loop_linear(loop, expr->binary.right));
  case UPP_LOAD:
    return linear_load(loop, expr);
  case UPP_LENGTH:
    return linear_length(loop, expr);
  case UPP_CONVERT:
  case UPP_ALLOC:
  case UPP_CALL:
  case UPP_PRIMITIVE:
  case UPP_LINEAR:
  case UPP_VALID:
    break;
  }
  return NOT_LINEAR;
}

UppExpr *loop_invariant(const Loop *loop, UppExpr *expr) {
  Linear linear = loop_linear(loop, expr);
  return linear.stride ? NULL : linear.base;
}

typedef struct {
  LoopSite site;
  LoopPass pass;
} Search;

static void find_loops(UppStmt **place, void *context) {
  enum { TOO_HIGH = 1000 };
  Search *search = context;
  if (!upp_is_loop(*place)) {
    upp_each_part(*place, NULL, find_loops, search);
    return;
  }
  Search inside = *search;
  inside.site.depth++;
  inside.site.height = 0;
  if (!(*place)->is_speculated)
    upp_each_part(*place, NULL, find_loops, &inside);
  bool is_taken = (*place)->kind == UPP_REPEAT || search->pass(&inside.site, place);
  search->site.height = MAX(search->site.height, is_taken ? TOO_HIGH : inside.site.height + 1);
}

void loop_run_pass(Arena *arena, UppProgram *program, const Facts *facts, LoopPass pass) {
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body && !facts_of(facts, routine)->is_cold)
      find_loops(&routine->body,
                 &(Search){{arena, facts, routine, facts_of(facts, routine)->loop_depth, 0}, pass});
}
