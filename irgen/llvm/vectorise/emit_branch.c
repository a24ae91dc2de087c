// Emits an `if` that has a LanePlan.
#include "irgen/llvm/vectorise/lanes.h"

static void attempt(const Lanes *lanes) {
  Emitter *emitter = lanes->emitter;
  const LanePlan *plan = lanes->plan;
  for (const LaneVariable *variable = plan->variables; variable; variable = variable->next)
    if (variable->outer)
      *lanes_value_of(lanes, variable) = emit_variable(emitter, variable->outer);
  LLVMValueRef count = lanes_start_streams(lanes, emit_word(emitter, 1));
  lanes_require(lanes, LLVMBuildIsNotNull(emitter->builder, count, "apart"));
  lanes_run(lanes, plan->statements);
  lanes_store_streams(lanes, NULL);
  for (const LaneVariable *variable = plan->variables; variable; variable = variable->next)
    if (variable->outer && variable->is_assigned)
      emit_assignment(emitter, variable->outer, *lanes_value_of(lanes, variable));
}

bool lanes_emit_test(Emitter *emitter, UppStmt *stmt, IfBlocks blocks) {
  const LanePlan *plan = plan_branch(emitter->arena, emitter->facts, stmt);
  if (!plan)
    return false;
  g_auto(Lanes) lanes = lanes_new(emitter, plan);
  LLVMValueRef *condition = lanes_value_of(&lanes, plan->condition);
  if (lane_plan_is_condition(plan)) {
    if (plan->guard) {
      LLVMBasicBlockRef rest = emit_new_block(emitter, "and.right");
      emit_condition(emitter, plan->guard, rest, blocks.otherwise);
      emit_start_block(emitter, rest);
    }
    attempt(&lanes);
    // The back end would split a branch on `a and b` into two again, unless it is unpredictable.
    emit_metadata(emitter,
                  LLVMBuildCondBr(emitter->builder, *condition, blocks.then, blocks.otherwise),
                  "unpredictable", NULL, 0);
    emit_start_block(emitter, lanes.give_up);
    emit_condition(emitter, plan->tests, blocks.then, blocks.otherwise);
  } else {
    *condition = emit_expr(emitter, stmt->branch.condition);
    attempt(&lanes);
    LLVMBuildBr(emitter->builder, blocks.end);
    emit_start_block(emitter, lanes.give_up);
    LLVMBuildCondBr(emitter->builder, *condition, blocks.then, blocks.otherwise);
  }
  return true;
}
