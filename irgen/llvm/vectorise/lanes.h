// What the two kinds of LanePlan share when they are emitted.
#pragma once

#include "irgen/llvm/emit/emitter.h"
#include "irgen/llvm/vectorise/planner.h"

// A stream's place, when the plan starts.
typedef struct {
  LLVMValueRef array, index;
} StreamStart;

typedef struct {
  Emitter *emitter;
  const LanePlan *plan;
  // By slot. A varying value is a vector; any other is a scalar, which holds its first lane.
  LLVMValueRef *values;
  StreamStart *starts; // by the slot of each stream's variable
  LLVMBasicBlockRef give_up;
} Lanes;

Lanes lanes_new(Emitter *emitter, const LanePlan *plan);
void lanes_clear(Lanes *lanes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lanes, lanes_clear)

static inline LLVMValueRef *lanes_value_of(const Lanes *lanes, const LaneVariable *variable) {
  return &lanes->values[variable->variable.slot];
}

// lanes.c
// Gives up unless `test` holds.
void lanes_require(const Lanes *lanes, LLVMValueRef test);
LLVMValueRef lanes_spread(const Lanes *lanes, LLVMValueRef value, LaneShape shape);
LLVMValueRef lanes_expr(const Lanes *lanes, const UppExpr *expr);
void lanes_run(const Lanes *lanes, const LaneStmt *statements);
// Starts a loop in `head`, with a phi in place of each of `values` that the plan assigns. Returns
// the phis, for lanes_close_loop to complete and free.
LLVMValueRef *lanes_open_loop(const Lanes *lanes, LLVMBasicBlockRef head, LLVMValueRef *values);
void lanes_close_loop(const Lanes *lanes, LLVMBasicBlockRef head, LLVMValueRef *phis,
                      LLVMValueRef *values);

// lane_memory.c
LLVMValueRef lanes_load(const Lanes *lanes, const UppExpr *load);
// Finds each stream's place, and loads those that do not move. Returns how many of `count`
// iterations can run before a stream leaves its array or meets another.
LLVMValueRef lanes_start_streams(const Lanes *lanes, LLVMValueRef count);
// `offset` is how many elements the streams have moved.
void lanes_load_streams(const Lanes *lanes, LLVMValueRef offset);
void lanes_store_streams(const Lanes *lanes, LLVMValueRef offset);

// emit_loop.c and emit_branch.c: the two hooks of IrSpeculator.
bool lanes_emit_loop(Emitter *emitter, UppStmt *loop);
bool lanes_emit_test(Emitter *emitter, UppStmt *stmt, IfBlocks blocks);
