// Emits statements.
#include "irgen/llvm/emit/emitter.h"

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
         upp_is_binary(loop->loop.condition, OP_AND) && !part_length(emitter, next);
}

static void emit_loop_and_if(Emitter *emitter, UppStmt *loop, UppStmt *branch) {
  Sequel sequel = {branch->branch.condition, new_if_blocks(emitter, branch)};
  debug_set_line(emitter, loop->position.line);
  emit_loop(emitter, loop, sequel);
  debug_set_line(emitter, branch->position.line);
  emit_if(emitter, branch, sequel.blocks);
}

static void emit_one(Emitter *emitter, UppStmt *stmt) {
  // Zeroing the locals belongs to the prologue, which a debugger steps over.
  if (stmt->position.offset > emitter->current.routine->position.offset)
    debug_set_line(emitter, stmt->position.line);
  switch (stmt->kind) {
  case UPP_BLOCK:
    emit_sequence(emitter, stmt->block.statements, stmt->block.count);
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

void emit_sequence(Emitter *emitter, UppStmt **statements, int count) {
  for (UppStmt **next = statements, **end = statements + count; next < end;) {
    int length = part_length(emitter, *next);
    if (length > 0) {
      emit_part(emitter, NULL, next);
      next += length;
    } else if (next + 1 < end && asks_after_loop(emitter, next[0], next[1])) {
      emit_loop_and_if(emitter, next[0], next[1]);
      next += 2;
    } else {
      emit_one(emitter, *next++);
    }
  }
}

void emit_stmt(Emitter *emitter, UppStmt *stmt) {
  emit_sequence(emitter, &stmt, 1);
}
