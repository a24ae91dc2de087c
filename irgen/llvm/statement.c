// Emits statements and the bodies of routines.
#include "irgen/llvm/emitter.h"

#include "irgen/upp/build.h"
#include "irgen/upp/lanes.h"

#include <string.h>

// LLVM takes time quadratic in the depth of a nest of loops. A deeper one is given a second way in,
// never taken, so that LLVM does not see a loop.
enum { DEEPEST_SEEN_LOOP = 32 };

static void emit_stmt(Emitter *emitter, const UppStmt *stmt);

// Emits `stmt` in `block`, then jumps to `next`.
static void emit_arm(Emitter *emitter, LLVMBasicBlockRef block, const UppStmt *stmt,
                     LLVMBasicBlockRef next) {
  emit_start_block(emitter, block);
  emit_stmt(emitter, stmt);
  LLVMBuildBr(emitter->builder, next);
}

static void emit_if(Emitter *emitter, const UppStmt *stmt) {
  bool has_else = !upp_is_empty(stmt->branch.otherwise);
  LLVMBasicBlockRef then = emit_new_block(emitter, "if.then");
  LLVMBasicBlockRef end = emit_new_block(emitter, "if.end");
  LLVMBasicBlockRef otherwise = has_else ? emit_new_block(emitter, "if.else") : end;
  if (stmt->branch.lanes)
    emit_planned_test(emitter, stmt, then, otherwise, end);
  else
    emit_condition(emitter, stmt->branch.condition, then, otherwise);
  emit_arm(emitter, then, stmt->branch.then, end);
  if (has_else)
    emit_arm(emitter, otherwise, stmt->branch.otherwise, end);
  emit_start_block(emitter, end);
}

// Between attempts the plain loop runs twice as long each time, so failed ones cost little in all.
static void emit_retried_loop(Emitter *emitter, const UppStmt *stmt) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMBasicBlockRef sources[] = {LLVMGetInsertBlock(builder),
                                 emit_new_block(emitter, "while.next")};
  LLVMBasicBlockRef attempt = emit_new_block(emitter, "vector.attempt");
  LLVMBasicBlockRef after = emit_new_block(emitter, "vector.after");
  LLVMBasicBlockRef test = emit_new_block(emitter, "while.test");
  LLVMBasicBlockRef body = emit_new_block(emitter, "while.body");
  LLVMBasicBlockRef end = emit_new_block(emitter, "while.end");
  LLVMBuildBr(builder, attempt);
  emit_start_block(emitter, attempt);
  LLVMValueRef patience = LLVMBuildPhi(builder, emitter->word, "patience");
  emit_vector_attempt(emitter, stmt, after);
  emit_start_block(emitter, after);
  LLVMValueRef doubled = LLVMBuildAdd(builder, patience, patience, "doubled");
  LLVMAddIncoming(patience, (LLVMValueRef[]){emit_word(emitter, VECTOR_LANES), doubled}, sources,
                  2);
  LLVMBuildBr(builder, test);

  emit_start_block(emitter, test);
  LLVMValueRef wait = LLVMBuildPhi(builder, emitter->word, "wait");
  emit_condition(emitter, stmt->loop.condition, body, end);
  emit_arm(emitter, body, stmt->loop.body, sources[1]);
  emit_start_block(emitter, sources[1]);
  LLVMValueRef left = LLVMBuildSub(builder, wait, emit_word(emitter, 1), "left");
  sources[0] = after;
  LLVMAddIncoming(wait, (LLVMValueRef[]){patience, left}, sources, 2);
  LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, left, "waits"), test, attempt);
  emit_start_block(emitter, end);
}

static void emit_while(Emitter *emitter, const UppStmt *stmt) {
  const LanePlan *plan = stmt->loop.lanes;
  if (plan && plan->is_worth_retrying) {
    emit_retried_loop(emitter, stmt);
    return;
  }
  LLVMBasicBlockRef test = emit_new_block(emitter, "while.test");
  LLVMBasicBlockRef body = emit_new_block(emitter, "while.body");
  LLVMBasicBlockRef end = emit_new_block(emitter, "while.end");
  if (plan)
    emit_vector_attempt(emitter, stmt, test);
  else if (emitter->current.loop_depth > DEEPEST_SEEN_LOOP)
    LLVMBuildCondBr(emitter->builder, emit_constant(emitter, UPP_FLAG, true), test, body);
  else
    LLVMBuildBr(emitter->builder, test);
  emit_start_block(emitter, test);
  emit_condition(emitter, stmt->loop.condition, body, end);
  emit_arm(emitter, body, stmt->loop.body, test);
  emit_start_block(emitter, end);
}

static void emit_assign(Emitter *emitter, const UppVariable *variable, const UppExpr *value) {
  if (value->kind == UPP_CALL && value->call.is_tail)
    emit_last_assignment(emitter, variable, emit_expr(emitter, value));
  else
    emit_assignment(emitter, variable, emit_expr(emitter, value));
}

static void emit_stmt(Emitter *emitter, const UppStmt *stmt) {
  // Zeroing the locals belongs to the prologue, which a debugger steps over.
  if (stmt->position.offset > emitter->current.routine->origin->name.range.begin.offset)
    debug_set_line(emitter, stmt->position.line);
  switch (stmt->kind) {
  case UPP_BLOCK:
    for (int i = 0; i < stmt->block.count; i++)
      emit_stmt(emitter, stmt->block.statements[i]);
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
    emit_if(emitter, stmt);
    break;
  case UPP_WHILE:
    emitter->current.loop_depth++;
    emit_while(emitter, stmt);
    emitter->current.loop_depth--;
    break;
  }
}

static void emit_prologue(Emitter *emitter) {
  Activation *current = &emitter->current;
  const UppRoutine *routine = current->routine;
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
    }
    debug_describe_local(emitter, variable, current->locals[variable->slot]);
  }
  if (routine == emitter->program->main && emitter->options.collects_always)
    emit_runtime_call(emitter, "ppc_set_collecting",
                      (LLVMValueRef[]){emit_word(emitter, PPC_COLLECT_ALWAYS)}, 1, 0, "");
}

void emit_routine(Emitter *emitter, const UppRoutine *routine, int depth) {
  g_autofree LLVMValueRef *locals = g_new(LLVMValueRef, (gsize)routine->variable_count);
  g_autofree LLVMValueRef *roots = g_new0(LLVMValueRef, (gsize)routine->variable_count);
  g_autoptr(GPtrArray) failures = g_ptr_array_new();
  LLVMValueRef function = emitter_function(emitter, routine, depth);
  emitter->current = (Activation){routine, depth, function, locals, roots, .failures = failures};
  debug_start_function(emitter, routine == emitter->program->main ? "main" : routine->name,
                       routine->origin->name.range.begin.line);
  emit_start_block(emitter, emit_new_block(emitter, "entry"));
  emit_prologue(emitter);
  emit_stmt(emitter,
            inlining_is_late(emitter->plan, routine, depth) ? routine->base_cases : routine->body);

  debug_set_line(emitter, routine->origin->body->range.end.line);
  if (routine->result)
    LLVMBuildRet(emitter->builder, emit_variable(emitter, routine->result));
  else
    LLVMBuildRetVoid(emitter->builder);
  for (guint i = 0; i < failures->len; i++)
    LLVMMoveBasicBlockAfter(failures->pdata[i], LLVMGetLastBasicBlock(function));
}
