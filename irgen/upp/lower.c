// Lowers statements, routines and the program.
#include "irgen/upp/bulk.h"
#include "irgen/upp/effects.h"
#include "irgen/upp/lowering.h"

static void lower_into(const Lowering *lowering, const PpStmt *stmt, GPtrArray *out);

static UppStmt *lower_stmt(const Lowering *lowering, const PpStmt *stmt) {
  g_autoptr(GPtrArray) statements = g_ptr_array_new();
  if (stmt)
    lower_into(lowering, stmt, statements);
  return upp_block(lowering->arena, statements);
}

// With no `source`, the value is the next integer of the input, read at `position`.
static UppStmt *lower_assignment(const Lowering *lowering, const PpExpr *target,
                                 const PpExpr *source, Position position) {
  bool is_store = target->kind == PP_INDEX;
  UppAccess access = is_store ? lower_element(lowering, target) : (UppAccess){0};
  UppExpr *value =
      source ? lower_expr(lowering, source) : lower_primitive(lowering, UPP_READLN, NULL, position);
  if (is_store)
    return ARENA_NEW(lowering->arena, UppStmt, UPP_STORE, target->position,
                     .store = {access, value});
  return upp_assign(lowering->arena, lower_variable(lowering, target), value, position);
}

static UppStmt *write_text(const Lowering *lowering, const char *text, Position position) {
  UppExpr *action = lower_primitive(lowering, UPP_WRITE_TEXT, NULL, position);
  action->primitive.text = text;
  return upp_perform(lowering->arena, action);
}

// A line feed joins the last value, where there is one.
static UppStmt *write_value(const Lowering *lowering, const PpExpr *value, bool ends_line) {
  Position at = value->range.begin;
  if (value->kind == PP_STRING)
    return write_text(
        lowering, arena_printf(lowering->arena, "%s%s", value->string, ends_line ? "\n" : ""), at);
  UppExpr *lowered = lower_expr(lowering, value);
  if (lowered->sort == UPP_FLAG)
    return upp_fold_if(lowering->folder, lowered,
                       write_text(lowering, ends_line ? "true\n" : "true", at),
                       write_text(lowering, ends_line ? "false\n" : "false", at), at);
  return upp_perform(lowering->arena,
                     lower_primitive(lowering, ends_line ? UPP_WRITELN : UPP_WRITE, lowered, at));
}

static void lower_call_statement(const Lowering *lowering, const PpCall *call, GPtrArray *out) {
  Position position = call->name.range.begin;
  bool ends_line = call->callee == PP_CALL_WRITELN;
  if (ends_line && !call->arguments) {
    upp_append(out, write_text(lowering, "\n", position));
  } else if (ends_line || call->callee == PP_CALL_WRITE) {
    for (const PpExpr *value = call->arguments; value; value = value->next)
      upp_append(out, write_value(lowering, value, ends_line && !value->next));
  } else if (call->callee == PP_CALL_READLN) {
    for (const PpExpr *target = call->arguments; target; target = target->next)
      upp_append(out, lower_assignment(lowering, target, NULL, position));
  } else {
    upp_append(out, upp_perform(lowering->arena, lower_call(lowering, call)));
  }
}

// Loops on one variable cannot nest, so they can share their temporaries.
static UppVariable *temporary(const Lowering *lowering, const UppVariable *counter,
                              const char *role, UppSort sort) {
  char *name = arena_printf(lowering->arena, "%s.%s", counter->name, role);
  UppVariable *variable = g_hash_table_lookup(lowering->temporaries, name);
  if (!variable) {
    variable = upp_add_local(lowering->routine,
                             ARENA_NEW(lowering->arena, UppVariable, .name = name, .sort = sort));
    g_hash_table_insert(lowering->temporaries, name, variable);
  }
  return variable;
}

// `for i := a to b do s` becomes
//
//   i.next := a; i.last := b; i.more := i.next <= i.last;
//   while i.more do begin i := i.next; s; i.more := i.next < i.last; i.next := i.next + 1 end
//
// The flag is set before the step, which may wrap. If b is a constant that leaves room for the
// step, the condition is just `i.next <= b`.
static void lower_for(const Lowering *lowering, const PpStmt *stmt, GPtrArray *out) {
  Arena *arena = lowering->arena;
  Folder folder = *lowering->folder;
  folder.rewrites = NULL; // the user wrote none of these operators
  Position at = stmt->range.begin;
  bool is_upward = stmt->count.step > 0;
  UppVariable *counter = lower_variable(lowering, stmt->count.counter);
  UppVariable *next = temporary(lowering, counter, "next", UPP_WORD);
  UppExpr *next_value = upp_variable(arena, next, at);
  upp_append(out, upp_assign(arena, next, lower_expr(lowering, stmt->count.first), at));

  UppExpr *last = lower_expr(lowering, stmt->count.last);
  UppVariable *more = NULL;
  if (last->kind != UPP_CONSTANT || last->constant == (is_upward ? INT32_MAX : INT32_MIN)) {
    UppVariable *saved_last = temporary(lowering, counter, "last", UPP_WORD);
    upp_append(out, upp_assign(arena, saved_last, last, at));
    last = upp_variable(arena, saved_last, at);
    more = temporary(lowering, counter, "more", UPP_FLAG);
  }
  UppExpr *condition =
      upp_fold_binary(&folder, is_upward ? OP_LESS_EQUAL : OP_GREATER_EQUAL, next_value, last, at);

  g_autoptr(GPtrArray) body = g_ptr_array_new();
  upp_append(body, upp_assign(arena, counter, next_value, at));
  lower_into(lowering, stmt->count.body, body);
  if (more) {
    upp_append(out, upp_assign(arena, more, condition, at));
    condition = upp_variable(arena, more, at);
    UppExpr *test = upp_binary(arena, is_upward ? OP_LESS : OP_GREATER, next_value, last, at);
    upp_append(body, upp_assign(arena, more, test, at));
  }
  UppExpr *step = upp_constant(arena, UPP_WORD, stmt->count.step, at);
  upp_append(body,
             upp_assign(arena, next, upp_fold_binary(&folder, OP_ADD, next_value, step, at), at));
  upp_append(out, upp_fold_while(&folder, condition, upp_block(arena, body), at));
}

static UppStmt *lower_if(const Lowering *lowering, const PpStmt *stmt) {
  UppExpr *condition = lower_expr(lowering, stmt->branch.condition);
  UppStmt *then = lower_stmt(lowering, stmt->branch.then);
  UppStmt *otherwise = lower_stmt(lowering, stmt->branch.otherwise);
  return upp_fold_if(lowering->folder, condition, then, otherwise, stmt->range.begin);
}

static UppStmt *lower_while(const Lowering *lowering, const PpStmt *stmt) {
  UppExpr *condition = lower_expr(lowering, stmt->loop.condition);
  UppStmt *body = lower_stmt(lowering, stmt->loop.body);
  return upp_fold_while(lowering->folder, condition, body, stmt->range.begin);
}

static void lower_into(const Lowering *lowering, const PpStmt *stmt, GPtrArray *out) {
  switch (stmt->kind) {
  case PP_BLOCK:
    for (const PpStmt *inner = stmt->block.statements; inner; inner = inner->next)
      lower_into(lowering, inner, out);
    break;
  case PP_CALL_STATEMENT:
    lower_call_statement(lowering, stmt->call, out);
    break;
  case PP_ASSIGN:
    upp_append(out, lower_assignment(lowering, stmt->assign.target, stmt->assign.value,
                                     stmt->range.begin));
    break;
  case PP_IF:
    upp_append(out, lower_if(lowering, stmt));
    break;
  case PP_WHILE:
    upp_append(out, lower_while(lowering, stmt));
    break;
  case PP_FOR:
    lower_for(lowering, stmt, out);
    break;
  }
}

static UppVariable untyped(const PpVariable *variable) {
  return (UppVariable){variable->name.text, lower_sort(variable->type), variable->is_global,
                       variable->slot, .origin = variable};
}

// With `zeroing`, also assigns each variable its first value.
static void declare_locals(const Lowering *lowering, const PpVariable *variables,
                           GPtrArray *zeroing) {
  Position at = lowering->routine->origin->name.range.begin;
  for (const PpVariable *variable = variables; variable; variable = variable->next) {
    UppVariable *local = &lowering->locals[variable->slot];
    *local = untyped(variable);
    upp_add_local(lowering->routine, local);
    if (zeroing)
      upp_append(zeroing, upp_assign(lowering->arena, local,
                                     upp_constant(lowering->arena, local->sort, 0, at), at));
  }
}

static void mark_tail_calls(UppRoutine *routine, const UppStmt *stmt) {
  UppExpr *last = NULL;
  if (stmt->kind == UPP_BLOCK && stmt->block.count > 0) {
    mark_tail_calls(routine, stmt->block.statements[stmt->block.count - 1]);
  } else if (stmt->kind == UPP_IF) {
    mark_tail_calls(routine, stmt->branch.then);
    mark_tail_calls(routine, stmt->branch.otherwise);
  } else if (stmt->kind == UPP_PERFORM) {
    last = stmt->action;
  } else if (stmt->kind == UPP_ASSIGN && stmt->assign.variable == routine->result) {
    last = stmt->assign.value;
  }
  if (last && last->kind == UPP_CALL && last->call.routine == routine) {
    last->call.is_tail = true;
    routine->tail_call_count++;
  }
}

static void lower_routine(Lowering *lowering, const PpRoutine *origin) {
  g_autoptr(GHashTable) temporaries = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) body = g_ptr_array_new();
  UppRoutine *routine = &lowering->routines[origin->index];
  *routine =
      (UppRoutine){origin->name.text, origin, origin->index, .formal_count = origin->formal_count};
  lowering->routine = routine;
  lowering->temporaries = temporaries;
  lowering->locals = ARENA_ARRAY(lowering->arena, UppVariable, (size_t)origin->slot_count);
  declare_locals(lowering, origin->formals, NULL);
  declare_locals(lowering, origin->result, body);
  declare_locals(lowering, origin->locals, body);
  if (origin->result)
    routine->result = &lowering->locals[origin->result->slot];
  if (origin->body) {
    lower_into(lowering, origin->body, body);
    routine->body = upp_block(lowering->arena, body);
    mark_tail_calls(routine, routine->body);
  }
}

UppProgram *upp_lower(const PpProgram *program, const Folder *folder, bool has_checks) {
  Arena *arena = folder->arena;
  Lowering lowering = {arena, folder, has_checks,
                       ARENA_ARRAY(arena, UppRoutine, (size_t)program->routine_count),
                       .globals = ARENA_ARRAY(arena, UppVariable, (size_t)program->global_count)};
  UppProgram *result = ARENA_NEW(arena, UppProgram, program->source, folder->machine,
                                 folder->is_enabled, .global_count = program->global_count);
  UppVariable **next_global = &result->globals;
  for (const PpVariable *global = program->globals; global; global = global->next) {
    lowering.globals[global->slot] = untyped(global);
    *next_global = &lowering.globals[global->slot];
    next_global = &(*next_global)->next;
  }

  bool is_library = false;
  UppRoutine **next_routine = &result->routines;
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next) {
    if (routine == program->main && is_library)
      break;
    is_library |= routine->is_exported;
    lower_routine(&lowering, routine);
    result->routine_count++;
    *next_routine = lowering.routine;
    next_routine = &lowering.routine->next;
  }
  result->main = is_library ? NULL : lowering.routine;
  upp_find_effects(result);
  upp_find_bulk(result);
  return result;
}
