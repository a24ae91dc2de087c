// Builds the call graph, and sums up effects over it. Routines that can call each other share
// theirs.
#include "irgen/optimise/facts.h"

#include "irgen/optimise/arrays.h"
#include "irgen/upp/walk.h"

typedef struct {
  Graph *calls;
  const UppRoutine *routine;
} Caller;

static void note_call(UppExpr *expr, void *context) {
  const Caller *caller = context;
  if (expr->kind == UPP_CALL)
    graph_add_edge(caller->calls, caller->routine->index, expr->call.routine->index);
}

static void build_call_graph(Facts *facts) {
  const UppProgram *program = facts->program;
  Graph *calls = facts->calls;
  g_autofree UppRoutine **by_index = g_new0(UppRoutine *, (gsize)program->routine_count);
  for (UppRoutine *routine = program->routines; routine; routine = routine->next) {
    by_index[routine->index] = routine;
    if (routine->body)
      upp_walk(routine->body, (UppVisitor){note_call, NULL, &(Caller){calls, routine}});
  }
  graph_find_components(calls);
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine == program->main || routine->is_exported)
      graph_mark_reachable(calls, routine->index);
  for (int i = 0; i < program->routine_count; i++) {
    facts->callees_first[i] = by_index[calls->order[i]];
    facts->routines[i].is_recursive = calls->is_on_cycle[i];
    facts->routines[i].is_reachable = calls->is_reachable[i];
  }
}

int facts_component_end(const Facts *facts, int first) {
  int end = first;
  while (end < facts->program->routine_count &&
         facts_share_cycle(facts, facts->callees_first[first], facts->callees_first[end]))
    end++;
  return end;
}

typedef struct {
  Facts *facts;
  Effects effects;
  bool is_in_main;
} Summary;

void facts_add_effects(Effects *total, Effects more) {
  total->allocates |= more.allocates;
  total->stores |= more.stores;
  total->written_globals |= more.written_globals;
  total->reads_rows |= more.reads_rows;
  total->does_io |= more.does_io;
  total->uses_arrays |= more.uses_arrays;
  total->calls_c |= more.calls_c;
}

static void summarise_expr(UppExpr *expr, void *context) {
  Summary *summary = context;
  summary->effects.allocates |= expr->kind == UPP_ALLOC;
  summary->effects.does_io |= expr->kind == UPP_PRIMITIVE;
  summary->effects.reads_rows |= expr->kind == UPP_LOAD && expr->sort == UPP_ADDRESS;
  summary->effects.uses_arrays |= expr->sort == UPP_ADDRESS;
  if (expr->kind == UPP_CALL)
    facts_add_effects(&summary->effects, facts_of(summary->facts, expr->call.routine)->effects);
}

static void summarise_stmt(UppStmt *stmt, void *context) {
  Summary *summary = context;
  summary->effects.stores |= stmt->kind == UPP_STORE;
  if (stmt->kind == UPP_ASSIGN && stmt->assign.variable->is_global) {
    summary->effects.written_globals |= facts_global_bit(stmt->assign.variable);
    summary->facts->is_written_by_routines[stmt->assign.variable->slot] |= !summary->is_in_main;
  }
}

static void find_effects(Facts *facts) {
  UppRoutine **routines = facts->callees_first;
  for (int first = 0, end; first < facts->program->routine_count; first = end) {
    Summary summary = {facts, .is_in_main = routines[first] == facts->program->main};
    end = facts_component_end(facts, first);
    for (int i = first; i < end; i++) {
      if (routines[i]->body)
        upp_walk(routines[i]->body, (UppVisitor){summarise_expr, summarise_stmt, &summary});
      else
        summary.effects = (Effects){UINT64_MAX, true, true, true, .calls_c = true};
    }
    for (int i = first; i < end; i++)
      facts_of(facts, routines[i])->effects = summary.effects;
  }
}

Facts *facts_find(Arena *arena, const UppProgram *program) {
  size_t count = (size_t)program->routine_count;
  Facts *facts =
      ARENA_NEW(arena, Facts, program, graph_new(arena, program->routine_count),
                ARENA_ARRAY(arena, RoutineFacts, count), ARENA_ARRAY(arena, UppRoutine *, count),
                ARENA_ARRAY(arena, bool, (size_t)program->global_count),
                g_hash_table_new(NULL, NULL), .parts = g_hash_table_new(NULL, NULL));
  build_call_graph(facts);
  facts_find_endless(facts);
  find_effects(facts);
  facts_find_tail_calls(facts);
  facts_find_weights(facts);
  return facts;
}

static void clear_remark(void *remark) {
  g_free(((Remark *)remark)->text);
}

void facts_keep_remarks(Facts *facts) {
  if (facts->remarks)
    return;
  facts->remarks = g_array_new(false, false, sizeof(Remark));
  g_array_set_clear_func(facts->remarks, clear_remark);
}

bool facts_remark(const Facts *facts, Position position, const char *subject, const char *done,
                  const char *obstacle) {
  if (!facts->remarks)
    return !obstacle;
  Remark remark = {position.line,
                   g_strconcat(subject ? subject : "", subject ? " " : "", obstacle ? "not " : "",
                               done, obstacle ? ", because " : NULL, obstacle, NULL)};
  g_array_append_val(facts->remarks, remark);
  return !obstacle;
}

void facts_free(Facts *facts) {
  g_clear_pointer(&facts->remarks, g_array_unref);
  g_clear_pointer(&facts->arrays, arrays_free);
  g_hash_table_unref(facts->tail_calls);
  g_hash_table_unref(facts->parts);
}
