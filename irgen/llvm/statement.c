// Emits statements and the bodies of routines.
#include "irgen/llvm/emitter.h"

#include "irgen/upp/walk.h"

#include <string.h>

// LLVM takes time quadratic in the depth of a nest of loops. A deeper one is given a second way in,
// never taken, so that LLVM does not see a loop.
enum { DEEPEST_SEEN_LOOP = 32 };

static void emit_stmt(Emitter *emitter, UppStmt *stmt);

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

// The `if` that follows a loop.
typedef struct {
  const UppExpr *test; // NULL for none
  IfBlocks blocks;
} Sequel;

static bool are_opposite(const UppExpr *a, const UppExpr *b) {
  return a->kind == UPP_BINARY && operator_is_comparison(a->binary.op) &&
         upp_is_binary(b, OPERATORS[a->binary.op].opposite) &&
         upp_same_value(a->binary.left, b->binary.left) &&
         upp_same_value(a->binary.right, b->binary.right);
}

// PP has no `break`, so a program asks after a loop which test ended it. That test can jump
// straight to the answer. LLVM's jump threading cannot do it across the checks.
static void emit_loop_test(Emitter *emitter, const UppExpr *test, LLVMBasicBlockRef body,
                           LLVMBasicBlockRef end, Sequel sequel) {
  if (sequel.test && upp_is_binary(test, OP_AND)) {
    LLVMBasicBlockRef right = emit_new_block(emitter, "and.right");
    emit_loop_test(emitter, test->binary.left, right, end, sequel);
    emit_start_block(emitter, right);
    emit_loop_test(emitter, test->binary.right, body, end, sequel);
    return;
  }
  if (sequel.test && upp_same_value(test, sequel.test))
    end = sequel.blocks.otherwise;
  else if (sequel.test && are_opposite(test, sequel.test))
    end = sequel.blocks.then;
  emit_condition(emitter, test, body, end);
}

// A loop's metadata starts with itself.
static void ask_to_unroll(Emitter *emitter, LLVMValueRef back_edge) {
  LLVMMetadataRef request = emit_metadata_string(emitter, "llvm.loop.unroll.enable");
  LLVMMetadataRef parts[] = {LLVMTemporaryMDNode(emitter->context, NULL, 0),
                             LLVMMDNodeInContext2(emitter->context, &request, 1)};
  emit_metadata(emitter, back_edge, "llvm.loop", parts, G_N_ELEMENTS(parts));
  LLVMMetadataReplaceAllUsesWith(
      parts[0], LLVMMDNodeInContext2(emitter->context, parts, G_N_ELEMENTS(parts)));
}

static bool is_hot(const Emitter *emitter) {
  const Activation *current = &emitter->current;
  return facts_of(emitter->facts, current->routine)->loop_depth + current->loop_depth >= HOT_DEPTH;
}

static void emit_while(Emitter *emitter, UppStmt *stmt, Sequel sequel) {
  const IrSpeculator *speculator = stmt->is_speculated ? emitter->options.speculator : NULL;
  if (speculator && speculator->emit_loop(emitter, stmt))
    return;
  LLVMBasicBlockRef test = emit_new_block(emitter, "while.test");
  LLVMBasicBlockRef body = emit_new_block(emitter, "while.body");
  LLVMBasicBlockRef end = emit_new_block(emitter, "while.end");
  if (emitter->current.loop_depth > DEEPEST_SEEN_LOOP)
    LLVMBuildCondBr(emitter->builder, emit_constant(emitter, UPP_FLAG, true), test, body);
  else
    LLVMBuildBr(emitter->builder, test);
  emit_start_block(emitter, test);
  emit_loop_test(emitter, stmt->loop.condition, body, end, sequel);
  emit_arm(emitter, body, stmt->loop.body, test);
  if (emitter->options.speculator && is_hot(emitter) && inlining_is_short_loop(stmt))
    ask_to_unroll(emitter, LLVMGetLastInstruction(LLVMGetInsertBlock(emitter->builder)));
  emit_start_block(emitter, end);
}

static void emit_repeat(Emitter *emitter, UppStmt *stmt) {
  bool has_step = !upp_is_empty(stmt->repeat.step);
  LLVMBasicBlockRef body = emit_new_block(emitter, "repeat.body");
  LLVMBasicBlockRef step = has_step ? emit_new_block(emitter, "repeat.step") : body;
  LLVMBasicBlockRef end = emit_new_block(emitter, "repeat.end");
  if (has_step && emitter->current.loop_depth > DEEPEST_SEEN_LOOP)
    LLVMBuildCondBr(emitter->builder, emit_constant(emitter, UPP_FLAG, true), body, step);
  else
    LLVMBuildBr(emitter->builder, body);
  emit_start_block(emitter, body);
  emit_stmt(emitter, stmt->repeat.body);
  debug_set_line(emitter, stmt->repeat.condition->position.line);
  emit_condition(emitter, stmt->repeat.condition, end, step);
  if (has_step)
    emit_arm(emitter, step, stmt->repeat.step, body);
  emit_start_block(emitter, end);
}

// What the loop reads or writes later is pending too when it comes round again.
static void emit_loop(Emitter *emitter, UppStmt *stmt, Sequel sequel) {
  Activation *current = &emitter->current;
  current->may_hold_io |= facts_of(emitter->facts, current->routine)->effects.does_io;
  current->loop_depth++;
  if (stmt->kind == UPP_WHILE)
    emit_while(emitter, stmt, sequel);
  else
    emit_repeat(emitter, stmt);
  current->loop_depth--;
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

static void emit_stmt(Emitter *emitter, UppStmt *stmt) {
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
