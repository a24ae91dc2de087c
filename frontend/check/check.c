// Checks routines and statements.
#include "frontend/check/checker.h"
#include "frontend/check/warnings.h"

bool checker_descend(Checker *checker, int *depth, Range range) {
  bool is_chain = depth == &checker->chain;
  if (*depth < (is_chain ? PP_MAX_CHAIN : PP_MAX_NESTING)) {
    ++*depth;
    return true;
  }
  if (is_chain && !checker->is_too_deep)
    diagnostics_error(checker->diagnostics, range,
                      "this expression is too long; the limit is %d terms", PP_MAX_CHAIN);
  else if (!checker->is_too_deep)
    pp_report_nesting(checker->diagnostics, range);
  checker->is_too_deep = true;
  return false;
}

void checker_note_addition(Checker *checker, Range range, const char *addition) {
  if (checker->standard == STANDARD_COURSE)
    diagnostics_refuse_addition(checker->diagnostics, range, addition);
}

const char *checker_type_name(Checker *checker, PpType type) {
  g_autofree char *name = pp_type_name(type);
  return arena_printf(checker->arena, "%s", name);
}

static void check_stmt(Checker *checker, PpStmt *stmt);

static void check_body(Checker *checker, PpStmt *body, const char *owner) {
  if (body->kind == PP_BLOCK && body->block.is_nothing)
    diagnostics_warning(checker->diagnostics, body->range,
                        "this '%s' governs nothing; write a statement after it, or 'begin end'",
                        owner);
  check_stmt(checker, body);
}

static void check_block(Checker *checker, const PpStmt *block) {
  for (PpStmt *inner = block->block.statements; inner; inner = inner->next)
    check_stmt(checker, inner);
  if (block->block.last_semicolon.begin.line)
    checker_note_addition(checker, block->block.last_semicolon, "';' before 'end'");
  if (block->block.is_nothing)
    checker_note_addition(checker, block->range, "empty statements");
}

static void check_assignment(Checker *checker, PpExpr *target, PpExpr *value) {
  PpType type = check_target(checker, target);
  if (!check_expr_is(checker, value, type, "the assigned value") && target->kind == PP_VARIABLE)
    checker_point_to(checker, target->variable.declaration->name);
}

// The main block is checked last, so by then it is known which globals the routines assign.
static bool may_change_by_call(const Checker *checker, const PpVariable *variable,
                               int calls_before) {
  return variable && variable->is_global && checker->call_count > calls_before &&
         (checker->routine->next || variable->is_assigned_by_routine);
}

static void check_for_body(Checker *checker, PpStmt *stmt) {
  const PpExpr *last = stmt->count.last;
  PpVariable *counter = stmt->count.counter->variable.declaration;
  const PpVariable *bound = last->kind == PP_VARIABLE ? last->variable.declaration : NULL;
  int calls = checker->call_count, assignments = bound ? bound->assignment_count : 0;
  bool is_new_counter = counter && !g_hash_table_contains(checker->counters, counter);
  if (is_new_counter)
    g_hash_table_insert(checker->counters, counter, stmt);
  check_body(checker, stmt->count.body, "do");
  if (is_new_counter)
    g_hash_table_remove(checker->counters, counter);
  stmt->count.counter_may_change = may_change_by_call(checker, counter, calls);
  stmt->count.last_is_stable = bound && bound != counter &&
                               bound->assignment_count == assignments &&
                               !may_change_by_call(checker, bound, calls);
}

static void check_for(Checker *checker, PpStmt *stmt) {
  PpExpr *counter = stmt->count.counter;
  checker_note_addition(checker, (Range){stmt->range.begin, counter->range.end}, "'for' loops");
  checker->starting_counter = counter;
  PpType type = check_target(checker, counter);
  if (type.base != PP_TYPE_ERROR && !pp_type_equal(type, PP_INTEGER))
    diagnostics_error(checker->diagnostics, counter->range,
                      "a 'for' loop counts with an integer, but '%s' has type '%s'",
                      counter->variable.name, checker_type_name(checker, type));
  check_expr_is(checker, stmt->count.first, PP_INTEGER, "a loop's bound");
  check_expr_is(checker, stmt->count.last, PP_INTEGER, "a loop's bound");
  check_for_body(checker, stmt);
}

static void check_stmt(Checker *checker, PpStmt *stmt) {
  if (!checker_descend(checker, &checker->nesting, stmt->range))
    return;
  switch (stmt->kind) {
  case PP_BLOCK:
    check_block(checker, stmt);
    break;
  case PP_CALL_STATEMENT:
    check_call(checker, stmt->call, false);
    break;
  case PP_ASSIGN:
    check_assignment(checker, stmt->assign.target, stmt->assign.value);
    break;
  case PP_IF:
    check_condition(checker, stmt->branch.condition);
    check_body(checker, stmt->branch.then, "then");
    if (stmt->branch.otherwise)
      check_body(checker, stmt->branch.otherwise, "else");
    break;
  case PP_WHILE:
    check_condition(checker, stmt->loop.condition);
    check_body(checker, stmt->loop.body, "do");
    break;
  case PP_REPEAT:
    checker_note_addition(
        checker,
        (Range){stmt->range.begin, position_advance(stmt->range.begin, "repeat", strlen("repeat"))},
        "'repeat' loops");
    check_stmt(checker, stmt->loop.body);
    check_condition(checker, stmt->loop.condition);
    break;
  case PP_FOR:
    check_for(checker, stmt);
    break;
  }
  checker->nesting--;
}

static GHashTable *name_table(void) {
  return g_hash_table_new(g_str_hash, g_str_equal);
}

static void check_routine(Checker *checker, PpRoutine *routine) {
  g_autoptr(GHashTable) callees = g_hash_table_new(NULL, NULL);
  checker->routine = routine;
  scope_clear(&checker->locals);
  checker->locals = scope_new();
  g_hash_table_remove_all(checker->unknown_names);
  checker->callees = callees;

  for (PpVariable *formal = routine->formals; formal; formal = formal->next)
    checker_declare_variable(checker, formal, &routine->slot_count);
  if (routine->result)
    checker_declare_variable(checker, routine->result, &routine->slot_count);
  checker_declare_constants(checker, routine->constants);
  for (PpVariable *local = routine->locals; local; local = local->next)
    checker_declare_variable(checker, local, &routine->slot_count);
  if (routine->body)
    check_stmt(checker, routine->body);
  else
    checker_note_addition(checker, routine->name.range, "'external' routines");
}

static void check_program(Arena *arena, PpProgram *program, Standard standard,
                          Diagnostics *diagnostics) {
  g_autoptr(GHashTable) unknown_names = name_table();
  g_autoptr(GHashTable) counters = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) doubtful_names = name_table();
  for (int i = 0; i < program->doubtful_count; i++)
    g_hash_table_add(doubtful_names, (char *)program->doubtful_names[i]);
  Checker checker = {.arena = arena,
                     .standard = standard,
                     .diagnostics = diagnostics,
                     .doubtful_names = doubtful_names,
                     .routines = scope_new(),
                     .globals = scope_new(),
                     .locals = scope_new(),
                     .case_use = program->case_use,
                     .unknown_names = unknown_names,
                     .counters = counters};
  if (program->name.text)
    checker_note_addition(&checker, program->name.range, "a program name");
  checker_declare_constants(&checker, program->constants);
  for (PpVariable *global = program->globals; global; global = global->next)
    checker_declare_variable(&checker, global, &program->global_count);
  for (PpRoutine *routine = program->routines; routine; routine = routine->next) {
    routine->index = program->routine_count++;
    if (routine != program->main)
      checker_declare_routine(&checker, routine);
  }
  program->calls = checker.calls = graph_new(arena, program->routine_count);
  for (PpRoutine *routine = program->routines; routine; routine = routine->next)
    check_routine(&checker, routine);
  checker_judge_case(&checker);
  program->reads_characters = checker.reads_characters;
  scope_clear(&checker.routines);
  scope_clear(&checker.globals);
  scope_clear(&checker.locals);
}

static void mark_exports(PpProgram *program, const char *const *names, Diagnostics *diagnostics) {
  for (; *names; names++) {
    PpRoutine *routine = pp_find_routine(program, *names);
    if (routine && routine->body)
      routine->is_exported = true;
    else
      diagnostics_refuse_export(diagnostics, *names);
  }
}

void pp_check(Arena *arena, PpProgram *program, Standard standard, const char *const *exports,
              Diagnostics *diagnostics) {
  check_program(arena, program, standard, diagnostics);
  mark_exports(program, exports, diagnostics);
  if (diagnostics_error_count(diagnostics))
    return;
  graph_find_components(program->calls);
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine == program->main || routine->is_exported)
      graph_mark_reachable(program->calls, routine->index);
  pp_warn_about_declarations(program, diagnostics);
}
