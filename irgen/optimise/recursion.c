// Finds tail recursion, which can become a loop, and endless recursion, which must not: it has to
// overflow the stack at every level.
#include "irgen/optimise/facts.h"

#include "irgen/upp/walk.h"

static void find_tail_calls(Facts *facts, const UppRoutine *routine, const UppStmt *stmt) {
  UppExpr *last = NULL;
  if (stmt->kind == UPP_BLOCK && stmt->block.count > 0) {
    find_tail_calls(facts, routine, stmt->block.statements[stmt->block.count - 1]);
  } else if (stmt->kind == UPP_IF) {
    find_tail_calls(facts, routine, stmt->branch.then);
    find_tail_calls(facts, routine, stmt->branch.otherwise);
  } else if (stmt->kind == UPP_PERFORM) {
    last = stmt->action;
  } else if (stmt->kind == UPP_ASSIGN && stmt->assign.variable == routine->result) {
    last = stmt->assign.value;
  }
  if (last && last->kind == UPP_CALL && last->call.routine == routine) {
    g_hash_table_add(facts->tail_calls, last);
    facts_of(facts, routine)->tail_call_count++;
  }
}

void facts_find_tail_calls(Facts *facts) {
  for (const UppRoutine *routine = facts->program->routines; routine; routine = routine->next)
    if (routine->body)
      find_tail_calls(facts, routine, routine->body);
}

typedef struct {
  const Facts *facts;
  bool is_sure; // to call an endless routine
} Search;

static void search_expr(UppExpr **place, void *context) {
  Search *search = context;
  UppExpr *expr = *place;
  if (!expr->makes_call)
    return;
  search->is_sure |=
      expr->kind == UPP_CALL && facts_of(search->facts, expr->call.routine)->is_endless;
  if (expr->kind == UPP_BINARY && operator_is_logical(expr->binary.op))
    search_expr(&expr->binary.left, search);
  else
    upp_each_operand(expr, search_expr, search);
}

static bool surely_calls_endless(const Facts *facts, UppStmt *stmt);

static void search_stmt(UppStmt **place, void *context) {
  Search *search = context;
  UppStmt *stmt = *place;
  if (!upp_condition(stmt)) {
    upp_each_part(stmt, search_expr, search_stmt, search);
    return;
  }
  search_expr(upp_condition(stmt), search);
  if (stmt->kind == UPP_IF)
    search->is_sure |= surely_calls_endless(search->facts, stmt->branch.then) &&
                       surely_calls_endless(search->facts, stmt->branch.otherwise);
  else if (stmt->kind == UPP_REPEAT)
    search_stmt(&stmt->repeat.body, search);
}

static bool surely_calls_endless(const Facts *facts, UppStmt *stmt) {
  Search search = {facts, false};
  search_stmt(&stmt, &search);
  return search.is_sure;
}

// The greatest fixed point: every recursive routine is suspected, and clearing one may clear its
// callers in turn.
void facts_find_endless(Facts *facts) {
  gsize count = (gsize)facts->program->routine_count;
  g_autofree UppRoutine **waiting = g_new0(UppRoutine *, count); // by index; NULL while queued
  g_auto(GQueue) queue = G_QUEUE_INIT;
  for (UppRoutine *routine = facts->program->routines; routine; routine = routine->next) {
    facts_of(facts, routine)->is_endless = facts_of(facts, routine)->is_recursive;
    if (facts_of(facts, routine)->is_endless)
      g_queue_push_tail(&queue, routine);
  }
  for (UppRoutine *routine; (routine = g_queue_pop_head(&queue));) {
    if (surely_calls_endless(facts, routine->body)) {
      waiting[routine->index] = routine;
      continue;
    }
    facts_of(facts, routine)->is_endless = false;
    FOR_EACH_NODE (index, facts->calls->predecessors[routine->index]) {
      UppRoutine *caller = g_steal_pointer(&waiting[index]);
      if (caller)
        g_queue_push_tail(&queue, caller);
    }
  }
}
