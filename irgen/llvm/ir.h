// From UPP to LLVM IR, and LLVM's passes over that IR.
#pragma once

#include "frontend/listing.h"
#include "irgen/upp/upp.h"

#include <llvm-c/TargetMachine.h>

typedef enum { IR_DEBUG_NONE, IR_DEBUG_LINES, IR_DEBUG_FULL } IrDebug;

typedef struct {
  int level;
  IrDebug debug;
  const char *main_symbol;
  bool is_thorough;     // to run the longer list of passes
  bool keeps_names;     // of values and blocks, for a reader
  bool is_simulated;    // the code is for SPIM or MARS: no collector, and each routine stays
  bool collects_always; // to test the collector
} IrOptions;

// Returns a verified module.
LLVMModuleRef ir_generate(LLVMContextRef context, LLVMTargetMachineRef machine,
                          const UppProgram *program, IrOptions options);

// Runs the passes of `options.level`.
void ir_optimise(LLVMModuleRef module, LLVMTargetMachineRef machine, IrOptions options);
// `passes` is a pipeline in the syntax of opt.
void ir_run_passes(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes);

// Prints IR that LLVM's tools read back. The caller frees the result.
char *ir_print(LLVMModuleRef module, bool keeps_debug_info);
// Prints only the globals and the functions' code. Debug locations become the listing's.
Listing *ir_listing(LLVMModuleRef module);

// The routine's symbol, unless it is the main block or C knows it. The caller frees the result.
char *ir_routine_symbol(const char *name);
