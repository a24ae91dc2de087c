// Translates statements and routines.
#include "irgen/target/java/translator.h"

#include "irgen/upp/build.h"

enum { ROUND_NUMBER = 100 };

static void translate_stmt(Translator *translator, const UppStmt *stmt);

static void translate_if(Translator *translator, const UppStmt *stmt) {
  bool has_else = !upp_is_empty(stmt->branch.otherwise);
  Label otherwise = java_new_label(translator), end = java_new_label(translator);
  java_branch(translator, stmt->branch.condition, false, otherwise);
  translate_stmt(translator, stmt->branch.then);
  if (has_else)
    java_jump(translator, NULL, end);
  java_place(translator, otherwise);
  translate_stmt(translator, stmt->branch.otherwise);
  java_place(translator, end);
}

static void translate_while(Translator *translator, const UppStmt *stmt) {
  Label test = java_new_label(translator), end = java_new_label(translator);
  java_place(translator, test);
  java_branch(translator, stmt->loop.condition, false, end);
  translate_stmt(translator, stmt->loop.body);
  translator->line = stmt->position.line;
  java_jump(translator, NULL, test);
  java_place(translator, end);
}

static void translate_repeat(Translator *translator, const UppStmt *stmt) {
  Label body = java_new_label(translator), end = java_new_label(translator);
  java_place(translator, body);
  translate_stmt(translator, stmt->repeat.body);
  translator->line = stmt->position.line;
  java_branch(translator, stmt->repeat.condition, true, end);
  translate_stmt(translator, stmt->repeat.step);
  java_jump(translator, NULL, body);
  java_place(translator, end);
}

static void translate_assign(Translator *translator, const UppStmt *stmt) {
  const UppVariable *variable = stmt->assign.variable;
  const GlobalCells *cells = variable->is_global ? &translator->globals[variable->slot] : NULL;
  if (!cells || !cells->creation)
    java_assign(translator, java_cell(translator, variable), stmt->assign.value);
  else if (cells->escapes)
    java_case(translator, "mem[%d] = %d", cells->cell - 1, cells->length);
}

static void translate_stmt(Translator *translator, const UppStmt *stmt) {
  translator->next_temporary = translator->routine->variable_count;
  if (stmt->kind != UPP_BLOCK)
    translator->line = stmt->position.line;
  switch (stmt->kind) {
  case UPP_BLOCK:
    for (int i = 0; i < stmt->block.count; i++)
      translate_stmt(translator, stmt->block.statements[i]);
    break;
  case UPP_PERFORM:
    java_perform(translator, stmt->action);
    break;
  case UPP_ASSIGN:
    translate_assign(translator, stmt);
    break;
  case UPP_STORE:
    java_store(translator, stmt);
    break;
  case UPP_IF:
    translate_if(translator, stmt);
    break;
  case UPP_WHILE:
    translate_while(translator, stmt);
    break;
  case UPP_REPEAT:
    translate_repeat(translator, stmt);
    break;
  }
}

static void start_main_block(Translator *translator) {
  if (translator->program->routine_count > 1)
    g_string_append(translator->cases, "        // ---- main block\n");
  for (const UppVariable *global = translator->program->globals; global; global = global->next) {
    translator->line = global->position.line;
    if (global->initial_value != 0)
      java_case(translator, "%s = %d", java_cell(translator, global), global->initial_value);
  }
}

static void start_routine(Translator *translator, const UppRoutine *routine) {
  Storage *storage = &translator->storage[routine->index];
  // Even an empty frame takes a cell, so that endless recursion overflows.
  storage->size =
      MAX(storage->size, MAX(routine->variable_count, java_is_recursive(translator, routine)));
  translator->routine = routine;
  translator->line = routine->position.line;
  translator->next_case = (translator->next_case + ROUND_NUMBER - 1) / ROUND_NUMBER * ROUND_NUMBER;
  java_place(translator, routine->index);
  if (routine != translator->program->main)
    g_string_append_printf(translator->cases, "\n        // ---- %s\n", routine->name);
  else
    start_main_block(translator);
  if (!java_is_recursive(translator, routine))
    return;
  java_case(translator, "mem[SP] = mem[SP] - %d", storage->size);
  java_check(translator, "mem[SP] >= STACK_LIMIT", "stop(\"\", STACK)");
}

void java_translate_routine(Translator *translator, const UppRoutine *routine) {
  start_routine(translator, routine);
  translate_stmt(translator, routine->body);
  translator->line = translator->quoted_line = routine->end.line;
  if (routine->result && java_is_recursive(translator, routine))
    java_case(translator, "mem[RESULT] = %s", java_cell(translator, routine->result));
  if (java_is_recursive(translator, routine))
    java_case(translator, "mem[SP] = mem[SP] + %d", translator->storage[routine->index].size);
  java_case(translator,
            routine == translator->program->main ? "System.exit(0)" : "ic = stack.pop()");
}
