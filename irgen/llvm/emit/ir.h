// From UPP to LLVM IR, and what else ppc does with a module.
#pragma once

#include "frontend/support/diagnostics.h"
#include "frontend/support/listing.h"
#include "irgen/optimise/arrays.h"
#include "irgen/optimise/inlining.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

typedef struct Emitter Emitter;

typedef struct {
  LLVMBasicBlockRef then, otherwise, end;
} IfBlocks;

// Emits the statements that are marked `is_speculated`. What returns false is then emitted plainly.
typedef struct {
  bool (*emit_loop)(Emitter *emitter, UppStmt *loop);
  // Jumps to an arm of the `if`, or past both.
  bool (*emit_test)(Emitter *emitter, UppStmt *stmt, IfBlocks blocks);
} IrSpeculator;

typedef enum { IR_DEBUG_NONE, IR_DEBUG_LINES, IR_DEBUG_VARIABLES, IR_DEBUG_FULL } IrDebug;

// What a platform asks of the code.
typedef struct {
  bool has_collector;
  bool has_c_functions;     // such as memset, which LLVM may call of its own accord
  bool keeps_routines;      // even those whose every call was inlined, for a reader
  bool has_frame_pointer;   // where the code is not optimised
  bool has_room_for_arrays; // among its static data
  bool shows_excerpts;      // of the source, in a run-time error
} IrPlatform;

typedef struct {
  IrPlatform platform;
  IrDebug debug;
  bool is_optimised;       // by passes that move code, and that read metadata
  bool has_whole_pipeline; // LLVM's own, which inlines and unrolls by itself
  bool is_beside_libc;
  bool keeps_names;        // of values and blocks, for a reader
  bool lists_calls;        // that led to a run-time error
  bool trusts_divisors;    // to give a quotient that fits, so that a division has no guard
  bool collects_always;    // to test the collector
  int first_pinned_formal; // from this one on, those never assigned stay in their stack slots
  // Each may be NULL:
  const InliningPlan *inlining;
  const IrSpeculator *speculator;
} IrOptions;

// module.c
LLVMModuleRef ir_generate(Arena *arena, LLVMContextRef context, LLVMTargetMachineRef machine,
                          const Facts *facts, IrOptions options);

// instructions.c
// These two go through a function's instructions, and end with NULL.
LLVMValueRef ir_first_instruction(LLVMValueRef function);
LLVMValueRef ir_next_instruction(LLVMValueRef instruction);
int ir_instruction_count(LLVMValueRef function);
const char *ir_name(LLVMValueRef value);
// Each declares `name`, and runs the next statement with each function or instruction in it.
#define FOR_EACH_FUNCTION(name, module)                                                            \
  for (LLVMValueRef name = LLVMGetFirstFunction(module); name; (name) = LLVMGetNextFunction(name))
#define FOR_EACH_INSTRUCTION(name, function)                                                       \
  for (LLVMValueRef name = ir_first_instruction(function); name; (name) = ir_next_instruction(name))
// Of a branch or a select: its condition nearly always has that outcome.
void ir_mark_likely(LLVMValueRef choice, bool outcome);

// attributes.c
// The attribute of a cold routine.
#define IR_COLD "ppc-cold"
bool ir_has_mark(LLVMValueRef function, const char *attribute);
void ir_stop_optimising(LLVMValueRef function);

// regions.c
// An array among the static data. Its length is 0 if the global is none.
typedef struct {
  int32_t length, offset; // of its first element in the global
  PpcElement element;
} IrSingleArray;
IrSingleArray ir_single_array(LLVMValueRef global);

// symbols.c
// Beside libc, `main` is the runtime's, which sets up the stack first.
const char *ir_main_symbol(bool is_beside_libc);
// The symbol of the routine's own code. An exported routine may have a wrapper under its C name.
const char *ir_routine_symbol(Arena *arena, const Facts *facts, const UppRoutine *routine,
                              bool is_beside_libc);
const char *ir_global_symbol(Arena *arena, const UppVariable *global);
// The name of the routine whose code, or a part of it, has that symbol. It is interned.
const char *ir_routine_of_symbol(const char *symbol);
// Returns NULL if `symbol` is NULL, or is no global's.
const char *ir_global_of_symbol(const char *symbol);
// Says why the routine cannot be shared with C under its name, or returns NULL.
const char *ir_name_problem(const UppRoutine *routine);

// read.c
// Parses and verifies a user's IR. Returns NULL if it has errors.
LLVMModuleRef ir_read(LLVMContextRef context, const Source *source, Diagnostics *diagnostics);
// The first function that the module calls and that is neither its own nor the runtime's, or NULL.
const char *ir_first_external(LLVMModuleRef module);
// In instructions.
int ir_largest_function(LLVMModuleRef module);
// Fits a module that was read to the machine, and to how it will be linked.
void ir_adopt(LLVMModuleRef module, LLVMTargetMachineRef machine, IrOptions options);

// print.c
// Prints IR that LLVM's tools read back. The caller frees the result.
char *ir_print(LLVMModuleRef module, bool keeps_debug_info);
// Prints only the globals and the functions' code, with no metadata. If `values` is not NULL, it
// gets for each line the instruction or the block that starts there, or NULL.
Listing *ir_listing(LLVMModuleRef module, GPtrArray *values);
