// Emits an `if` that has a LanePlan.
#include "irgen/llvm/lanes.h"

void emit_branchless_attempt(Emitter *emitter, const LanePlan *plan, LLVMValueRef condition,
                             LLVMBasicBlockRef end) {
  g_auto(Lanes) lanes = lanes_new(emitter, plan);
  *lanes_value_of(&lanes, plan->condition) = condition;
  for (const LaneVariable *variable = plan->variables; variable; variable = variable->next)
    if (variable->outer)
      *lanes_value_of(&lanes, variable) = emit_variable(emitter, variable->outer);
  LLVMValueRef count = lanes_start_streams(&lanes, emit_word(emitter, 1));
  lanes_require(&lanes, LLVMBuildIsNotNull(emitter->builder, count, "apart"));
  lanes_run(&lanes, plan->steps);
  lanes_store_streams(&lanes, NULL);
  for (const LaneVariable *variable = plan->variables; variable; variable = variable->next)
    if (variable->outer && variable->is_assigned)
      emit_assignment(emitter, variable->outer, *lanes_value_of(&lanes, variable));
  LLVMBuildBr(emitter->builder, end);
  emit_start_block(emitter, lanes.give_up);
}
