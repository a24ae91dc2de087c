// Emits a routine: a stack slot for each variable, then its body.
#include "irgen/llvm/emit/emitter.h"

#include "irgen/upp/walk.h"

void emit_start_function(Emitter *emitter, LLVMValueRef function, const UppRoutine *routine,
                         int copy) {
  emitter->current = (Activation){routine,
                                  copy,
                                  function,
                                  g_hash_table_new(NULL, NULL),
                                  g_hash_table_new(NULL, NULL),
                                  .failures = g_ptr_array_new()};
  debug_start_function(emitter, routine == emitter->program->main ? "main" : routine->name,
                       routine->position.line);
  emit_start_block(emitter, emit_new_block(emitter, "entry"));
  if (emitter->options.lists_calls)
    LLVMSetSection(function, "ppc_code"); // see emit_call_table
}

void emit_end_function(Emitter *emitter, LLVMValueRef result) {
  Activation *current = &emitter->current;
  if (result)
    LLVMBuildRet(emitter->builder, result);
  else
    LLVMBuildRetVoid(emitter->builder);
  for (guint i = 0; i < current->failures->len; i++)
    LLVMMoveBasicBlockAfter(current->failures->pdata[i], LLVMGetLastBasicBlock(current->function));
  g_ptr_array_unref(current->failures);
  g_hash_table_unref(current->locals);
  g_hash_table_unref(current->roots);
}

static void allocate_variables(Emitter *emitter) {
  Activation *current = &emitter->current;
  const UppRoutine *routine = current->routine;
  if (facts_of(emitter->facts, routine)->is_split) {
    LLVMTypeRef all = LLVMArrayType2(emitter->pointer, (uint64_t)MAX(1, routine->variable_count));
    current->shared_variables = LLVMBuildAlloca(emitter->builder, all, "variables");
    return;
  }
  for (UppVariable *variable = routine->variables; variable; variable = variable->next) {
    g_autofree char *name = g_strconcat(variable->name, ".addr", NULL);
    g_hash_table_insert(
        current->locals, variable,
        LLVMBuildAlloca(emitter->builder, emit_type(emitter, variable->sort), name));
  }
}

static void note_assigned(UppStmt *stmt, void *is_assigned) {
  if (stmt->kind == UPP_ASSIGN && !stmt->assign.variable->is_global)
    ((bool *)is_assigned)[stmt->assign.variable->slot] = true;
}

// A volatile store keeps LLVM from putting the variable in a register.
static void emit_prologue(Emitter *emitter) {
  const UppRoutine *routine = emitter->current.routine;
  g_autofree bool *is_assigned = g_new0(bool, (gsize)routine->variable_count);
  if (routine->formal_count > emitter->options.first_pinned_formal)
    upp_walk(routine->body, (UppVisitor){NULL, note_assigned, is_assigned});
  allocate_variables(emitter);
  for (const UppVariable *variable = routine->variables; variable; variable = variable->next) {
    if (variable->slot < routine->formal_count) {
      LLVMValueRef argument = LLVMGetParam(emitter->current.function, (unsigned)variable->slot);
      LLVMSetValueName2(argument, variable->name, strlen(variable->name));
      emit_assignment(emitter, variable, argument);
      if (variable->slot >= emitter->options.first_pinned_formal && !is_assigned[variable->slot])
        LLVMSetVolatile(LLVMGetLastInstruction(LLVMGetInsertBlock(emitter->builder)), true);
    }
    debug_describe_local(emitter, variable);
  }
}

// In the course's dialect any word may be an address, so no array can be known to be garbage.
static void choose_collecting(Emitter *emitter) {
  PpcCollecting when =
      emitter->options.collects_always ? PPC_COLLECT_ALWAYS : PPC_COLLECT_WHEN_NEEDED;
  if (emitter->program->is_course_dialect)
    when = PPC_COLLECT_NEVER;
  LLVMValueRef argument = emit_word(emitter, (int32_t)when);
  if (when != PPC_COLLECT_WHEN_NEEDED && emitter->options.platform.has_collector)
    emit_runtime_call(emitter, "ppc_set_collecting", &argument, 1, NOWHERE, "");
}

void emit_routine(Emitter *emitter, const UppRoutine *routine, int copy) {
  emit_start_function(emitter, emitter_function(emitter, routine, copy), routine, copy);
  emit_prologue(emitter);
  emit_call_table(emitter);
  if (routine == emitter->program->main)
    choose_collecting(emitter);
  else
    emitter->current.may_hold_io = facts_of(emitter->facts, routine)->effects.does_io;
  UppStmt *base_cases = inlining_base_cases(emitter->options.inlining, routine, copy);
  emit_stmt(emitter, base_cases ? base_cases : routine->body);

  debug_set_line(emitter, routine->end.line);
  emit_end_function(emitter, routine->result ? emit_variable(emitter, routine->result) : NULL);
}
