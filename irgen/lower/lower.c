// Lowers statements, routines and the program.
#include "irgen/lower/lowering.h"

#include "irgen/upp/walk.h"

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
  UppExpr *value = source ? lower_expr(lowering, source)
                          : upp_primitive(lowering->arena, UPP_READLN, NULL, position);
  if (!is_store)
    return upp_assign(lowering->arena, lower_variable(lowering, target), value, position);
  lower_note_span(lowering, target->position, target->range);
  return upp_store(lowering->arena, access, value, target->position);
}

static UppStmt *write_text(const Lowering *lowering, const char *text, Position position) {
  return upp_perform(lowering->arena, upp_write_text(lowering->arena, text, position));
}

// text := a; i := 0; while i < length(text) do begin writechar(text[i]); i := i + 1 end
static UppStmt *write_bytes(const Lowering *lowering, UppExpr *array, bool ends_line, Position at) {
  Arena *arena = lowering->arena;
  UppVariable *text = lower_temporary(lowering, "write.text", UPP_ADDRESS, at),
              *index = lower_temporary(lowering, "write.index", UPP_WORD, at);
  Position unwritten = {at.offset, at.line, 0};
  UppAccess element = {upp_variable(arena, text, at), upp_variable(arena, index, at),
                       .element = UPP_BYTE};
  UppExpr *next =
      upp_binary(arena, OP_ADD, upp_variable(arena, index, at), upp_word(arena, 1, at), unwritten);
  UppExpr *goes_on = upp_binary(arena, OP_LESS, upp_variable(arena, index, at),
                                upp_length(arena, upp_variable(arena, text, at), at), unwritten);
  g_autoptr(GPtrArray) body = g_ptr_array_new(), whole = g_ptr_array_new();
  upp_append(body, upp_perform(arena, upp_primitive(arena, UPP_WRITE_CHAR,
                                                    upp_load(arena, element, unwritten), at)));
  upp_append(body, upp_assign(arena, index, next, at));
  upp_append(whole, upp_assign(arena, text, array, at));
  upp_append(whole, upp_zeroing(arena, index, at));
  upp_append(whole, upp_while(arena, goes_on, upp_block(arena, body), at));
  if (ends_line)
    upp_append(whole, write_text(lowering, "\n", at));
  return upp_block(arena, whole);
}

// A line feed joins the last value, where there is one.
static UppStmt *write_value(const Lowering *lowering, const PpExpr *value, bool ends_line) {
  Position at = value->range.begin;
  if (value->kind == PP_STRING)
    return write_text(
        lowering, arena_printf(lowering->arena, "%s%s", value->string, ends_line ? "\n" : ""), at);
  UppExpr *lowered = lower_expr(lowering, value);
  if (lowered->sort == UPP_ADDRESS)
    return write_bytes(lowering, lowered, ends_line, at);
  if (lowered->sort == UPP_FLAG)
    return upp_if(lowering->arena, lowered, write_text(lowering, ends_line ? "true\n" : "true", at),
                  write_text(lowering, ends_line ? "false\n" : "false", at), at);
  return upp_perform(
      lowering->arena,
      upp_primitive(lowering->arena, ends_line ? UPP_WRITELN : UPP_WRITE, lowered, at));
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
    lower_note_span(lowering, position, call->name.range);
    for (const PpExpr *target = call->arguments; target; target = target->next)
      upp_append(out, lower_assignment(lowering, target, NULL, position));
  } else {
    upp_append(out, upp_perform(lowering->arena, lower_call(lowering, call)));
  }
}

static UppStmt *lower_if(const Lowering *lowering, const PpStmt *stmt) {
  UppExpr *condition = lower_expr(lowering, stmt->branch.condition);
  UppStmt *then = lower_stmt(lowering, stmt->branch.then);
  UppStmt *otherwise = lower_stmt(lowering, stmt->branch.otherwise);
  return upp_if(lowering->arena, condition, then, otherwise, stmt->range.begin);
}

static UppStmt *lower_while(const Lowering *lowering, const PpStmt *stmt) {
  UppExpr *condition = lower_expr(lowering, stmt->loop.condition);
  UppStmt *body = lower_stmt(lowering, stmt->loop.body);
  return upp_while(lowering->arena, condition, body, stmt->range.begin);
}

static UppStmt *lower_repeat(const Lowering *lowering, const PpStmt *stmt) {
  UppStmt *body = lower_stmt(lowering, stmt->loop.body);
  return upp_repeat(lowering->arena, body, lower_expr(lowering, stmt->loop.condition),
                    upp_empty(lowering->arena), stmt->range.begin);
}

void lower_into(const Lowering *lowering, const PpStmt *stmt, GPtrArray *out) {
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
  case PP_REPEAT:
    upp_append(out, lower_repeat(lowering, stmt));
    break;
  case PP_FOR:
    lower_for(lowering, stmt, out);
    break;
  }
}

static UppVariable untyped(const PpVariable *variable) {
  return (UppVariable){variable->name.text,
                       lower_sort(variable->type),
                       variable->is_global,
                       variable->slot,
                       .position = variable->name.range.begin,
                       .dimensions = variable->type.dimensions,
                       .innermost = lower_sort((PpType){variable->type.base, 0})};
}

static void declare_locals(Arena *arena, UppRoutine *routine, const PpRoutine *origin) {
  const PpVariable *const lists[] = {origin->formals, origin->result, origin->locals};
  UppVariable *locals = ARENA_ARRAY(arena, UppVariable, (size_t)origin->slot_count);
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (const PpVariable *variable = lists[i]; variable; variable = variable->next) {
      locals[variable->slot] = untyped(variable);
      upp_add_local(routine, &locals[variable->slot]);
    }
  routine->result = origin->result ? &locals[origin->result->slot] : NULL;
}

static void lower_body(Lowering lowering, UppRoutine *routine, const PpStmt *block) {
  g_autoptr(GHashTable) temporaries = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) body = g_ptr_array_new();
  lowering.routine = routine;
  lowering.locals = routine->variables;
  lowering.temporaries = temporaries;
  for (UppVariable *local = routine->variables; local; local = local->next)
    if (local->slot >= routine->formal_count)
      upp_append(body, upp_zeroing(lowering.arena, local, routine->position));
  lower_into(&lowering, block, body);
  routine->body = upp_block(lowering.arena, body);
  routine->end = block->range.end;
}

UppProgram *lower_program(Arena *arena, const PpProgram *program, LowerOptions options) {
  g_autoptr(GArray) spans = g_array_sized_new(false, false, sizeof(UppSpan), 1);
  Lowering lowering = {
      arena, options, ARENA_ARRAY(arena, UppRoutine, (size_t)program->routine_count),
      .globals = ARENA_ARRAY(arena, UppVariable, (size_t)program->global_count), .spans = spans};
  UppProgram *result = ARENA_NEW(arena, UppProgram, program->source, options.machine,
                                 .global_count = program->global_count);
  UppVariable **next_global = &result->globals;
  for (const PpVariable *global = program->globals; global; global = global->next) {
    lowering.globals[global->slot] = untyped(global);
    *next_global = &lowering.globals[global->slot];
    next_global = &(*next_global)->next;
  }

  bool is_library = false;
  UppRoutine **next_routine = &result->routines;
  for (const PpRoutine *origin = program->routines; origin; origin = origin->next) {
    if (origin == program->main && is_library)
      break;
    is_library |= origin->is_exported;
    UppRoutine *routine = *next_routine = &lowering.routines[result->routine_count++];
    *routine =
        (UppRoutine){origin->name.text, origin->index, origin->name.range.begin,
                     .formal_count = origin->formal_count, .is_exported = origin->is_exported};
    declare_locals(arena, routine, origin);
    next_routine = &routine->next;
  }
  result->main = is_library ? NULL : &lowering.routines[program->main->index];
  for (const PpRoutine *origin = program->routines; origin; origin = origin->next)
    if (origin->body && origin->index < result->routine_count)
      lower_body(lowering, &lowering.routines[origin->index], origin->body);
  g_array_sort(spans, upp_compare_spans);
  result->spans = arena_copy(arena, spans->data, spans->len * sizeof(UppSpan));
  result->span_count = (int)spans->len;
  return result;
}
