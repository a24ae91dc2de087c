// Passes on LLVM IR: how LLVM's are run, and ppc's own.
#pragma once

#include "irgen/llvm/ir.h"

#include <llvm-c/Core.h>

// run.c
typedef bool (*IrFunctionTest)(LLVMValueRef function);
// `passes` is a pipeline in the syntax of opt. They leave alone the functions of the other half,
// and those for which `is_spared` holds, unless it is NULL.
void ir_run_passes(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes,
                   IrFunctionTest is_spared);
bool ir_takes_passes(LLVMValueRef function);
// Some passes take time quadratic in a function's branches.
bool ir_is_slow(LLVMValueRef function);
bool ir_has_slow_function(LLVMModuleRef module);
// From here on, passes skip the surplus routines, and the back end is hasty with them.
void ir_leave_surplus(LLVMModuleRef module);

// halves.c
// In instructions.
int ir_size_of_second_half(LLVMModuleRef module);
void ir_take_half(LLVMModuleRef module, bool is_second);
bool ir_is_in_other_half(LLVMValueRef function);
// These two come after the last pass. Both halves define each global, and the linker keeps one.
void ir_drop_other_half(LLVMModuleRef module);
void ir_share_globals(LLVMModuleRef module);

// divisions.c. For a machine that multiplies integers of 64 bits.
void ir_speed_up_divisions(Arena *arena, LLVMModuleRef module);
