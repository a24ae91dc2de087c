// Emits statements and the bodies of routines.
#include "irgen/llvm/emitter.h"

#include "irgen/upp/walk.h"

#include <string.h>

void emit_arm(Emitter *emitter, LLVMBasicBlockRef block, UppStmt *stmt, LLVMBasicBlockRef next) {
  emit_start_block(emitter, block);
  emit_stmt(emitter, stmt);
  LLVMBuildBr(emitter->builder, next);
}

static IfBlocks new_if_blocks(const Emitter *emitter, const UppStmt *stmt) {
  LLVMBasicBlockRef then = emit_new_block(emitter, "if.then");
  LLVMBasicBlockRef end = emit_new_block(emitter, "if.end");
  return (IfBlocks){
      then, upp_is_empty(stmt->branch.otherwise) ? end : emit_new_block(emitter, "if.else"), end};
}

static void emit_if(Emitter *emitter, UppStmt *stmt, IfBlocks blocks) {
  const IrSpeculator *speculator = stmt->is_speculated ? emitter->options.speculator : NULL;
  if (!speculator || !speculator->emit_test(emitter, stmt, blocks))
    emit_condition(emitter, stmt->branch.condition, blocks.then, blocks.otherwise);
  emit_arm(emitter, blocks.then, stmt->branch.then, blocks.end);
  if (blocks.otherwise != blocks.end)
    emit_arm(emitter, blocks.otherwise, stmt->branch.otherwise, blocks.end);
  emit_start_block(emitter, blocks.end);
}

static void emit_assign(Emitter *emitter, const UppVariable *variable, const UppExpr *value) {
  if (value->kind == UPP_CALL && g_hash_table_contains(emitter->facts->tail_calls, value))
    emit_last_assignment(emitter, variable, emit_expr(emitter, value));
  else
    emit_assignment(emitter, variable, emit_expr(emitter, value));
}

static bool asks_after_loop(const Emitter *emitter, const UppStmt *loop, const UppStmt *next) {
  return emitter->options.is_optimised && loop->kind == UPP_WHILE && next->kind == UPP_IF &&
         upp_is_binary(loop->loop.condition, OP_AND);
}

static void emit_block(Emitter *emitter, const UppStmt *block) {
  UppStmt **statements = block->block.statements;
  for (int i = 0; i < block->block.count; i++) {
    if (i + 1 == block->block.count ||
        !asks_after_loop(emitter, statements[i], statements[i + 1])) {
      emit_stmt(emitter, statements[i]);
      continue;
    }
    UppStmt *loop = statements[i], *branch = statements[++i];
    Sequel sequel = {branch->branch.condition, new_if_blocks(emitter, branch)};
    debug_set_line(emitter, loop->position.line);
    emit_loop(emitter, loop, sequel);
    debug_set_line(emitter, branch->position.line);
    emit_if(emitter, branch, sequel.blocks);
  }
}

void emit_stmt(Emitter *emitter, UppStmt *stmt) {
  // Zeroing the locals belongs to the prologue, which a debugger steps over.
  if (stmt->position.offset > emitter->current.routine->position.offset)
    debug_set_line(emitter, stmt->position.line);
  switch (stmt->kind) {
  case UPP_BLOCK:
    emit_block(emitter, stmt);
    break;
  case UPP_PERFORM:
    emit_expr(emitter, stmt->action);
    break;
  case UPP_ASSIGN:
    emit_assign(emitter, stmt->assign.variable, stmt->assign.value);
    break;
  case UPP_STORE:
    emit_store(emitter, stmt);
    break;
  case UPP_IF:
    emit_if(emitter, stmt, new_if_blocks(emitter, stmt));
    break;
  case UPP_WHILE:
  case UPP_REPEAT:
    emit_loop(emitter, stmt, (Sequel){0});
    break;
  }
}

static void note_assigned(UppStmt *stmt, void *is_assigned) {
  if (stmt->kind == UPP_ASSIGN && !stmt->assign.variable->is_global)
    ((bool *)is_assigned)[stmt->assign.variable->slot] = true;
}

// A volatile store keeps LLVM from putting the variable in a register.
static void emit_prologue(Emitter *emitter) {
  Activation *current = &emitter->current;
  const UppRoutine *routine = current->routine;
  g_autofree bool *is_assigned = g_new0(bool, (gsize)routine->variable_count);
  upp_walk(routine->body, (UppVisitor){NULL, note_assigned, is_assigned});
  for (const UppVariable *variable = routine->variables; variable; variable = variable->next) {
    g_autofree char *name = g_strconcat(variable->name, ".addr", NULL);
    current->locals[variable->slot] =
        LLVMBuildAlloca(emitter->builder, emit_type(emitter, variable->sort), name);
  }
  for (const UppVariable *variable = routine->variables; variable; variable = variable->next) {
    if (variable->slot < routine->formal_count) {
      LLVMValueRef argument = LLVMGetParam(current->function, (unsigned)variable->slot);
      LLVMSetValueName2(argument, variable->name, strlen(variable->name));
      emit_assignment(emitter, variable, argument);
      if (variable->slot >= emitter->options.first_pinned_formal && !is_assigned[variable->slot])
        LLVMSetVolatile(LLVMGetLastInstruction(LLVMGetInsertBlock(emitter->builder)), true);
    }
    debug_describe_local(emitter, variable, current->locals[variable->slot]);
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
  g_autofree LLVMValueRef *locals = g_new(LLVMValueRef, (gsize)routine->variable_count);
  g_autofree LLVMValueRef *roots = g_new0(LLVMValueRef, (gsize)routine->variable_count);
  g_autoptr(GPtrArray) failures = g_ptr_array_new();
  LLVMValueRef function = emitter_function(emitter, routine, copy);
  emitter->current = (Activation){routine, copy, function, locals, roots, .failures = failures};
  debug_start_function(emitter, routine == emitter->program->main ? "main" : routine->name,
                       routine->position.line);
  emit_start_block(emitter, emit_new_block(emitter, "entry"));
  emit_prologue(emitter);
  emit_call_table(emitter);
  if (routine == emitter->program->main)
    choose_collecting(emitter);
  else
    emitter->current.may_hold_io = facts_of(emitter->facts, routine)->effects.does_io;
  UppStmt *base_cases = inlining_base_cases(emitter->options.inlining, routine, copy);
  emit_stmt(emitter, base_cases ? base_cases : routine->body);

  debug_set_line(emitter, routine->end.line);
  if (routine->result)
    LLVMBuildRet(emitter->builder, emit_variable(emitter, routine->result));
  else
    LLVMBuildRetVoid(emitter->builder);
  for (guint i = 0; i < failures->len; i++)
    LLVMMoveBasicBlockAfter(failures->pdata[i], LLVMGetLastBasicBlock(function));
}
