// Numbers the milestones, and dates each routine and each assignment by the milestones that may
// lead to it.
#include "irgen/optimise/timeline.h"

#include "irgen/fold/fold.h"
#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

enum { LARGEST_VALUE = 4 }; // in nodes

typedef struct {
  UppExpr *value;
  int time;
} Argument;

typedef struct {
  bool is_lasting;          // a global, or a variable of the main block
  int first_milestone;      // that assigns it
  int last_change;          // -1 for none
  UppExpr *last_value;      // if a milestone makes that change
  GArray *arguments;        // of Argument, for a formal whose value is yet to be found
  UppExpr *common_argument; // settled
} History;

struct Timeline {
  Arena *arena;
  Folder folder;
  GHashTable *times;     // from a milestone to 1 + its time
  GHashTable *histories; // by variable
  Period *periods;       // by routine
  const Facts *facts;

  Period now; // of the code that is being walked
};

static const Period NEVER = {INT_MAX, -1};

static History *history_of(const Timeline *timeline, const UppVariable *variable) {
  History *history = g_hash_table_lookup(timeline->histories, variable);
  if (!history) {
    history = ARENA_NEW(timeline->arena, History, variable->is_global, INT_MAX, .last_change = -1);
    g_hash_table_insert(timeline->histories, (void *)variable, history);
  }
  return history;
}

static bool holds_milestones(const Timeline *timeline, const UppStmt *stmt) {
  const UppExpr *call = stmt->kind == UPP_PERFORM ? stmt->action : NULL;
  if (!call || call->kind != UPP_CALL || !call->call.routine->body ||
      call->call.routine->is_exported || facts_call_count(timeline->facts, call->call.routine) > 1)
    return false;
  return call->call.routine->formal_count == 0 ||
         !call->call.arguments[upp_last_calling_argument(call)]->makes_call;
}

// The call of a procedure that holds milestones is itself one, just before them.
static void add_milestones(Timeline *timeline, const UppRoutine *routine) {
  g_autoptr(GPtrArray) body = g_ptr_array_new();
  upp_append(body, routine->body);
  Period *period = &timeline->periods[routine->index];
  period->first = (int)g_hash_table_size(timeline->times);
  for (guint i = 0; i < body->len; i++) {
    UppStmt *milestone = body->pdata[i];
    g_hash_table_insert(timeline->times, milestone,
                        GUINT_TO_POINTER(g_hash_table_size(timeline->times) + 1));
    if (holds_milestones(timeline, milestone))
      add_milestones(timeline, milestone->action->call.routine);
  }
  period->last = (int)g_hash_table_size(timeline->times);
}

static void date_expr(UppExpr *expr, void *context) {
  Timeline *timeline = context;
  if (expr->kind != UPP_CALL)
    return;
  const UppRoutine *callee = expr->call.routine;
  Period *period = &timeline->periods[callee->index];
  *period =
      (Period){MIN(period->first, timeline->now.first), MAX(period->last, timeline->now.last)};
  const UppVariable *formal = callee->variables;
  for (int i = 0; i < callee->formal_count; i++, formal = formal->next) {
    History *history = history_of(timeline, formal);
    if (!history->arguments)
      history->arguments = g_array_new(false, false, sizeof(Argument));
    g_array_append_val(history->arguments,
                       ((Argument){expr->call.arguments[i], timeline->now.first}));
  }
}

static void date_stmt(UppStmt *stmt, void *context) {
  Timeline *timeline = context;
  Period now = timeline->now = timeline_of_stmt(timeline, stmt, timeline->now);
  if (stmt->kind != UPP_ASSIGN)
    return;
  History *history = history_of(timeline, stmt->assign.variable);
  bool is_milestone = timeline_is_milestone(timeline, stmt);
  if (is_milestone)
    history->first_milestone = MIN(history->first_milestone, now.first);
  if (now.last >= history->last_change)
    history->last_value =
        is_milestone && now.last > history->last_change ? stmt->assign.value : NULL;
  history->last_change = MAX(history->last_change, now.last);
}

// Callers come first. The routines of a cycle share their period.
static void date_routines(Timeline *timeline, const Facts *facts) {
  UppRoutine **routines = facts->callees_first;
  for (int end = facts->program->routine_count, first; end > 0; end = first) {
    Period shared = NEVER;
    for (first = end;
         first > 0 && facts_share_cycle(facts, routines[first - 1], routines[end - 1]);) {
      Period own = timeline->periods[routines[--first]->index];
      shared = (Period){MIN(shared.first, own.first), MAX(shared.last, own.last)};
    }
    for (int i = first; i < end && routines[i]->body && facts_of(facts, routines[i])->is_reachable;
         i++) {
      timeline->now = timeline->periods[routines[i]->index] = shared;
      upp_walk(routines[i]->body, (UppVisitor){date_expr, date_stmt, timeline});
    }
  }
}

static void clear_history(void *history) {
  g_clear_pointer(&((History *)history)->arguments, g_array_unref);
}

// C may call the routine at any time, with any arguments.
static void open_to_c(const Timeline *timeline, const UppRoutine *routine) {
  timeline->periods[routine->index] = (Period){0, INT_MAX};
  for (const UppVariable *variable = routine->variables; variable; variable = variable->next)
    history_of(timeline, variable)->last_change = INT_MAX;
}

Timeline *timeline_find(Arena *arena, const Facts *facts) {
  const UppProgram *program = facts->program;
  size_t count = (size_t)program->routine_count;
  Timeline *timeline = ARENA_NEW(
      arena, Timeline, arena, {arena, rules_built_in(), .machine = program->machine},
      g_hash_table_new(NULL, NULL), g_hash_table_new_full(NULL, NULL, NULL, clear_history),
      ARENA_ARRAY(arena, Period, count), facts, NEVER);
  for (size_t i = 0; i < count; i++)
    timeline->periods[i] = NEVER;
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->is_exported)
      open_to_c(timeline, routine);
  if (program->main) {
    for (const UppVariable *variable = program->main->variables; variable;
         variable = variable->next)
      history_of(timeline, variable)->is_lasting = true;
    add_milestones(timeline, program->main);
  }
  date_routines(timeline, facts);
  return timeline;
}

void timeline_free(Timeline *timeline) {
  g_hash_table_unref(timeline->times);
  g_hash_table_unref(timeline->histories);
}

Period timeline_of_routine(const Timeline *timeline, const UppRoutine *routine) {
  return timeline->periods[routine->index];
}

bool timeline_is_milestone(const Timeline *timeline, const UppStmt *stmt) {
  return g_hash_table_contains(timeline->times, stmt);
}

Period timeline_of_stmt(const Timeline *timeline, const UppStmt *stmt, Period outer) {
  int time = GPOINTER_TO_INT(g_hash_table_lookup(timeline->times, stmt)) - 1;
  return time < 0 ? outer : (Period){time, time};
}

bool timeline_has_assigned(const Timeline *timeline, const UppVariable *global, int time) {
  return history_of(timeline, global)->first_milestone < time;
}

// A recursive call may pass the formal on. The list is taken first, so a formal that depends on
// itself in any other way is found to have no value.
static UppExpr *settled_formal(Timeline *timeline, History *history) {
  g_autoptr(GArray) arguments = g_steal_pointer(&history->arguments);
  if (!arguments)
    return history->common_argument;
  UppExpr *common = NULL;
  for (guint i = 0; i < arguments->len; i++) {
    Argument argument = g_array_index(arguments, Argument, i);
    if (argument.value->kind == UPP_VARIABLE &&
        history_of(timeline, argument.value->variable) == history)
      continue;
    UppExpr *value = timeline_settled(timeline, argument.value, argument.time);
    if (!value || (common && !upp_same_value(common, value)))
      return NULL;
    common = value;
  }
  return history->common_argument = common;
}

static UppExpr *settled_variable(Timeline *timeline, UppExpr *expr, int time) {
  History *history = history_of(timeline, expr->variable);
  if (!history->is_lasting)
    return history->last_change < 0 ? settled_formal(timeline, history) : NULL;
  if (history->last_change >= time)
    return NULL;
  if (history->last_change < 0)
    return upp_word(timeline->arena, expr->variable->initial_value, expr->position);
  return history->last_value && upp_is_constant(history->last_value) ? history->last_value : expr;
}

UppExpr *timeline_settled(Timeline *timeline, UppExpr *expr, int time) {
  if (expr->kind == UPP_VARIABLE)
    return settled_variable(timeline, expr, time);
  if (upp_is_constant(expr))
    return expr;
  UppExpr *settled = NULL;
  if (expr->kind == UPP_UNARY) {
    UppExpr *operand = timeline_settled(timeline, expr->unary.operand, time);
    if (operand)
      settled =
          upp_unary(timeline->arena, expr->unary.op, expr->unary.constant, operand, expr->position);
  } else if (expr->kind == UPP_BINARY && !operator_is_division(expr->binary.op)) {
    UppExpr *left = timeline_settled(timeline, expr->binary.left, time);
    UppExpr *right = timeline_settled(timeline, expr->binary.right, time);
    if (left && right)
      settled = upp_binary(timeline->arena, expr->binary.op, left, right, expr->position);
  }
  settled = settled ? fold_node(&timeline->folder, settled) : NULL;
  return settled && upp_expr_node_count(settled) <= LARGEST_VALUE ? settled : NULL;
}
