// Passes on LLVM IR: how LLVM's are run, and ppc's own.
#pragma once

#include "irgen/llvm/emit/ir.h"

#include <llvm-c/Core.h>

// run.c
// `passes` is a pipeline in the syntax of opt. They leave alone the functions of the other
// partition.
void ir_run_passes(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes);
// From now on, LLVM reports each pass that it runs, and with `prints_changes` the IR that it
// changed. Passes after the first `limit` are left out. Returns the text that the report is added
// to.
GString *ir_report_passes(int limit, bool prints_changes);
bool ir_takes_passes(LLVMValueRef function);
// From here on, passes skip the cold routines, and the back end does not optimise them.
void ir_leave_cold_routines(LLVMModuleRef module);

// partition.c
// In instructions.
int ir_size_of_second_partition(LLVMModuleRef module);
void ir_take_partition(LLVMModuleRef module, bool is_second);
bool ir_is_in_other_partition(LLVMValueRef function);
// These two come after the last pass. Both partitions define each global, and the linker keeps one.
void ir_drop_other_partition(LLVMModuleRef module);
void ir_share_globals(LLVMModuleRef module);

// divisions.c. For a machine that multiplies integers of 64 bits.
void ir_speed_up_divisions(Arena *arena, LLVMModuleRef module);

// returns.c
void ir_return_after_tail_calls(LLVMModuleRef module);
