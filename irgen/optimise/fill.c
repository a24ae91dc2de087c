// Recognises the one way in which PP makes a matrix, with `while` or with `for`:
//
//   m := new array of array of T [n]; ...; i := 0; while i < n do begin m[i] := ...; i := i + 1 end
#include "irgen/optimise/regions.h"

#include "irgen/optimise/loop.h"
#include "irgen/upp/scale.h"
#include "irgen/upp/walk.h"

enum { LARGEST_STRETCH = 2000 }; // in nodes

// Analyses the statements from `first` to just before `end`, as if they were a loop's body.
static Loop analyse_stretch(const Arrays *arrays, const UppStmt *block, int first, int end) {
  UppStmt *body = ARENA_NEW(arrays->arena, UppStmt, UPP_BLOCK,
                            .block = {block->block.statements + first, end - first});
  UppExpr *never = upp_constant(arrays->arena, UPP_FLAG, false, block->position);
  return loop_analyse(arrays->arena, arrays->facts,
                      upp_while(arrays->arena, never, body, block->position));
}

typedef struct {
  const Loop *loop;
  bool is_unchanged;
} Survey;

static void note_change(UppExpr *expr, void *context) {
  Survey *survey = context;
  survey->is_unchanged &= !expr->has_effect && expr->sort != UPP_ADDRESS;
  if (expr->kind == UPP_VARIABLE)
    survey->is_unchanged &= loop_keeps(survey->loop, expr->variable);
}

static bool keeps_value(const Loop *loop, UppExpr *expr) {
  Survey survey = {loop, true};
  upp_walk_expr(expr, note_change, &survey);
  return survey.is_unchanged;
}

// What a statement shortly before `rank` left in the variable, if it still has that value; or NULL.
static UppExpr *value_before(const Arrays *arrays, const UppStmt *block, int rank,
                             const UppVariable *variable) {
  for (int i = rank - 1; i >= MAX(0, rank - FARTHEST_FILL); i--) {
    const UppStmt *stmt = block->block.statements[i];
    if (stmt->kind != UPP_ASSIGN || stmt->assign.variable != variable)
      continue;
    g_auto(Loop) after = analyse_stretch(arrays, block, i + 1, rank);
    g_auto(Loop) from = analyse_stretch(arrays, block, i, rank);
    return loop_keeps(&after, variable) && keeps_value(&from, stmt->assign.value)
               ? stmt->assign.value
               : NULL;
  }
  return NULL;
}

// Whether the counter takes each value from 0 to length - 1.
static bool covers(const Arrays *arrays, const UppStmt *block, int rank, const Loop *loop,
                   UppExpr *length) {
  UppExpr *condition = loop->stmt->loop.condition, *bound = loop->bound;
  if (upp_is_binary(condition, OP_AND) || !upp_is_word(loop->step, 1) || !loop->is_upward ||
      !keeps_value(loop, bound) ||
      !upp_is_word(value_before(arrays, block, rank, loop->counter), 0))
    return false;
  if (condition->kind == UPP_VARIABLE) { // the flag of a `for`, whose bound is in a temporary
    UppExpr *counter = upp_variable(arrays->arena, loop->counter, loop->position);
    if (bound->kind != UPP_VARIABLE ||
        !upp_same_value(value_before(arrays, block, rank, condition->variable),
                        loop_binary(loop, OP_LESS_EQUAL, counter, bound)))
      return false;
    bound = value_before(arrays, block, rank, bound->variable);
  }
  return bound && upp_same_value(length, loop_binary(loop, OP_ADD, bound,
                                                     loop_word(loop, loop->test != OP_LESS)));
}

static bool is_variable(const UppExpr *expr, const UppVariable *variable) {
  return expr && expr->kind == UPP_VARIABLE && expr->variable == variable;
}

// A `for` copies its hidden counter into the user's.
static bool stores_each_row(const Loop *loop, const UppVariable *matrix) {
  const UppVariable *index = loop->counter;
  const UppStmt *first = loop->body->pdata[0];
  if (first->kind == UPP_ASSIGN && is_variable(first->assign.value, index) &&
      loop_assigns_once(loop, first->assign.variable))
    index = first->assign.variable;
  for (guint i = 0; loop->body->pdata[i] != loop->increment; i++) {
    const UppStmt *stmt = loop->body->pdata[i];
    const UppAccess *access = &stmt->store.access;
    if (stmt->kind == UPP_STORE && is_variable(access->array, matrix) &&
        is_variable(access->index, index) && access->displacement == 0 && access->shift > 0)
      return true;
  }
  return false;
}

static bool fills(const Arrays *arrays, const UppStmt *block, int start, int rank) {
  const UppStmt *making = block->block.statements[start];
  UppExpr *length = upp_unscale(arrays->arena, making->assign.value->alloc.size,
                                upp_sort_shift(arrays->facts->program->machine, UPP_ADDRESS));
  g_auto(Loop) loop = loop_analyse(arrays->arena, arrays->facts, block->block.statements[rank]);
  if (!loop_find_counter(&loop) || !stores_each_row(&loop, making->assign.variable))
    return false;
  g_auto(Loop) stretch = analyse_stretch(arrays, block, start + 1, rank + 1);
  return !stretch.calls.reads_rows && loop_keeps(&stretch, making->assign.variable) &&
         keeps_value(&stretch, length) && covers(arrays, block, rank, &loop, length);
}

int regions_find_fill(const Arrays *arrays, const UppStmt *block, int rank) {
  const UppStmt *making = block->block.statements[rank];
  if (making->kind != UPP_ASSIGN || making->assign.value->kind != UPP_ALLOC ||
      making->assign.value->alloc.element != UPP_ADDRESS)
    return 0;
  int room = LARGEST_STRETCH;
  for (int i = rank + 1; i < MIN(block->block.count, rank + FARTHEST_FILL); i++) {
    UppStmt *stmt = block->block.statements[i];
    if (!upp_is_within(stmt, room))
      break;
    room -= upp_node_count(stmt);
    if (stmt->kind == UPP_WHILE && fills(arrays, block, rank, i))
      return i;
  }
  return 0;
}
