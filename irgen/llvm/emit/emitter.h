// What the parts of IR generation share.
#pragma once

#include "irgen/llvm/emit/ir.h"

#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>

// The metadata of a module that has roots.
#define HAS_ROOTS "ppc.roots"

typedef struct {
  LLVMDIBuilderRef builder; // NULL without debug information
  LLVMMetadataRef unit, file;
  LLVMMetadataRef indexes; // of any array; NULL until it is needed
} DebugInfo;

// Accesses of different classes never touch the same memory. An element's class is its sort.
enum { ALIAS_CLASS_LENGTH = UPP_BYTE + 1, ALIAS_CLASS_GLOBAL, ALIAS_CLASS_COUNT };

// One copy of a routine, while it is being emitted.
typedef struct {
  const UppRoutine *routine;
  int copy; // see inlining.h
  LLVMValueRef function;
  GHashTable *locals;  // the address of each variable, unless the routine is split
  GHashTable *roots;   // where the collector finds each local array; NULL in a vector kernel
  GPtrArray *failures; // blocks that go at the end of the function
  LLVMValueRef shared_variables; // of a routine that is split; see parts.c
  const void *part;              // the node that this function starts with, if it is a part
  int loop_depth, unrolled_count;
  const UppExpr *updated; // the load whose element the current store assigns
  LLVMValueRef updated_address;
  bool may_hold_io; // the runtime may have output to deliver, or input to give back
} Activation;

struct Emitter {
  Arena *arena;
  const UppProgram *program;
  const Facts *facts;
  IrOptions options;
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  LLVMTypeRef flag, byte, word, wide, pointer;
  LLVMTypeRef offset; // an integer as wide as a pointer
  LLVMValueRef *globals;
  GHashTable *strings;
  GHashTable *alias_tags; // by class and subclass
  GPtrArray **functions;  // by routine index, then by copy
  int part_count;
  DebugInfo debug;
  Activation current;
};

// module.c
LLVMModuleRef ir_parse_own_text(LLVMContextRef context, const char *text);
// Returns a module that only declares the runtime.
LLVMModuleRef ir_parse_runtime(LLVMContextRef context);
void ir_set_machine(LLVMModuleRef module, LLVMTargetMachineRef machine);

// instructions.c
LLVMTypeRef emit_type(const Emitter *emitter, UppSort sort);
LLVMValueRef emit_word(const Emitter *emitter, int32_t value);
LLVMValueRef emit_constant(const Emitter *emitter, UppSort sort, int32_t value);
LLVMValueRef emit_string(Emitter *emitter, const char *text, const char *name);
// Unlike LLVM's builder, these two never fold.
LLVMValueRef emit_arithmetic(Emitter *emitter, LLVMOpcode opcode, LLVMValueRef left,
                             LLVMValueRef right, const char *name);
LLVMValueRef emit_compare(Emitter *emitter, LLVMIntPredicate predicate, LLVMValueRef left,
                          LLVMValueRef right, const char *name);
LLVMBasicBlockRef emit_new_block(const Emitter *emitter, const char *name);
void emit_start_block(Emitter *emitter, LLVMBasicBlockRef block);
void emit_likely_branch(Emitter *emitter, LLVMValueRef condition, LLVMBasicBlockRef likely,
                        LLVMBasicBlockRef unlikely);
// Ends two blocks by a jump to a new one, and returns the value of whichever ran.
LLVMValueRef emit_join(Emitter *emitter, LLVMBasicBlockRef blocks[2], LLVMValueRef values[2],
                       const char *end_name, const char *name);
LLVMValueRef emit_call(Emitter *emitter, LLVMValueRef function, LLVMValueRef *arguments,
                       const char *name);
// Calls the runtime. A function that can fail is also given the file and the line.
LLVMValueRef emit_runtime_call(Emitter *emitter, const char *function,
                               const LLVMValueRef *arguments, unsigned count, Position place,
                               const char *name);
// Goes on in a new block if `is_fine`; otherwise calls the runtime's `failure`.
void emit_check(Emitter *emitter, LLVMValueRef is_fine, const char *name, const char *failure,
                const LLVMValueRef *arguments, unsigned count, Position place);

// attributes.c
// `target` is a function or a call.
void emit_attribute(LLVMValueRef target, LLVMAttributeIndex index, const char *name);
void emit_sized_attribute(LLVMValueRef target, LLVMAttributeIndex index, const char *name,
                          uint64_t value);
void emit_platform_attributes(IrPlatform platform, LLVMValueRef function);
void emit_function_attributes(const Emitter *emitter, LLVMValueRef function);
// The same, and what is known of the routine whose code the function holds.
void emit_routine_attributes(const Emitter *emitter, LLVMValueRef function,
                             const UppRoutine *routine);
void emit_metadata(const Emitter *emitter, LLVMValueRef instruction, const char *kind,
                   LLVMMetadataRef *operands, size_t count);
LLVMMetadataRef emit_metadata_string(const Emitter *emitter, const char *text);
void emit_alias_class(Emitter *emitter, LLVMValueRef access, int class);
// With a `subclass` of -1, it stands for all of them.
void emit_alias_subclass(Emitter *emitter, LLVMValueRef access, int class, int subclass);
// Says that a load gives a number from 0 to `greatest`.
void emit_range(const Emitter *emitter, LLVMValueRef load, uint64_t greatest);

// expression.c
// These two take scalars or vectors. They do not guard a division, nor stop `and` and `or` early.
LLVMValueRef emit_operator(Emitter *emitter, Operator op, LLVMValueRef left, LLVMValueRef right);
LLVMValueRef emit_unary_operator(Emitter *emitter, UppUnaryOp op, LLVMValueRef operand,
                                 LLVMValueRef constant);
LLVMValueRef emit_expr(Emitter *emitter, const UppExpr *expr);
void emit_condition(Emitter *emitter, const UppExpr *condition, LLVMBasicBlockRef if_true,
                    LLVMBasicBlockRef if_false);

// division.c
// Whether it is a constant by which any integer can be divided.
bool is_ordinary_divisor(const UppExpr *divisor);
LLVMValueRef emit_division(Emitter *emitter, const UppExpr *expr, LLVMValueRef dividend,
                           LLVMValueRef divisor);

// memory.c
LLVMValueRef emit_variable_address(Emitter *emitter, const UppVariable *variable);
LLVMValueRef emit_variable(Emitter *emitter, const UppVariable *variable);
void emit_assignment(Emitter *emitter, const UppVariable *variable, LLVMValueRef value);
// For when no collection can follow in this routine.
void emit_last_assignment(Emitter *emitter, const UppVariable *variable, LLVMValueRef value);
LLVMValueRef emit_length(Emitter *emitter, LLVMValueRef array);
LLVMValueRef emit_in_range(Emitter *emitter, LLVMValueRef length, LLVMValueRef index);
LLVMTypeRef emit_element_type(const Emitter *emitter, const UppAccess *access);
LLVMValueRef emit_load(Emitter *emitter, const UppExpr *load);
void emit_store(Emitter *emitter, const UppStmt *store);
LLVMValueRef emit_valid(Emitter *emitter, const UppAccess *access);
LLVMValueRef emit_alloc(Emitter *emitter, const UppExpr *alloc);

// regions.c
// The address of a region's single array, or NULL if it has none. `region` may be NULL.
LLVMValueRef emit_single_array(const Emitter *emitter, const Region *region);
// Whether the array is a table of constants, which has its elements from the start.
bool is_in_table(const Emitter *emitter, const UppExpr *array);
// As emit_operand, for the array of an access.
LLVMValueRef emit_indexed_array(Emitter *emitter, const UppExpr *array, bool call_follows);
// `value` is what `array` has given.
LLVMValueRef emit_length_of(Emitter *emitter, const UppExpr *array, LLVMValueRef value);
void emit_element_class(Emitter *emitter, LLVMValueRef instruction, const UppExpr *array,
                        UppSort element);

// roots.c
void emit_variable_root(Emitter *emitter, const UppVariable *variable, LLVMValueRef value);
void emit_operand_root(Emitter *emitter, LLVMValueRef array);
// As emit_expr, for a value that must outlast the calls among later operands.
LLVMValueRef emit_operand(Emitter *emitter, const UppExpr *expr, bool call_follows);

// loop.c
// The `if` that follows a loop.
typedef struct {
  const UppExpr *test; // NULL for none
  IfBlocks blocks;
} Sequel;
void emit_loop(Emitter *emitter, UppStmt *stmt, Sequel sequel);

// statement.c
void emit_stmt(Emitter *emitter, UppStmt *stmt);
void emit_sequence(Emitter *emitter, UppStmt **statements, int count);
// Emits `stmt` in `block`, then jumps to `next`.
void emit_arm(Emitter *emitter, LLVMBasicBlockRef block, UppStmt *stmt, LLVMBasicBlockRef next);

// routine.c
void emit_start_function(Emitter *emitter, LLVMValueRef function, const UppRoutine *routine,
                         int copy);
// `result` may be NULL.
void emit_end_function(Emitter *emitter, LLVMValueRef result);
void emit_routine(Emitter *emitter, const UppRoutine *routine, int copy);

// parts.c
// If a part starts with this expression or statement, how many nodes it has in a row; or else 0.
int part_length(const Emitter *emitter, const void *node);
LLVMValueRef emit_part(Emitter *emitter, const UppExpr *expr, UppStmt **statements);
LLVMValueRef emit_shared_variable(Emitter *emitter, const UppVariable *variable);

// c_interface.c
// Whether C can call an exported routine only through a wrapper.
bool needs_wrapper(const Facts *facts, const UppRoutine *routine);
// Before a call that may reach C.
void emit_hand_over(Emitter *emitter, const UppRoutine *callee);
void emit_export_wrapper(Emitter *emitter, const UppRoutine *routine);
LLVMValueRef emit_external_call(Emitter *emitter, const UppRoutine *routine,
                                LLVMValueRef *arguments);
// Marks the flags among a function's or a call's arguments and result as C's `bool`, and keeps
// LLVM from taking the routine for the C library's of the same name.
void emit_c_signature(LLVMValueRef target, const UppRoutine *routine);

// debug.c
void debug_start(Emitter *emitter);
void debug_finish(Emitter *emitter);
void debug_describe_global(Emitter *emitter, const UppVariable *variable, LLVMValueRef global);
void debug_start_function(Emitter *emitter, const char *name, int line);
void debug_describe_local(Emitter *emitter, const UppVariable *variable);
// What is emitted next comes from this line.
void debug_set_line(Emitter *emitter, int line);
void debug_set_position(Emitter *emitter, Position position);

static inline LLVMValueRef emitter_function(const Emitter *emitter, const UppRoutine *routine,
                                            int copy) {
  return emitter->functions[routine->index]->pdata[copy];
}

// errors.c
// The `file` of a runtime function that may fail there.
LLVMValueRef emit_place(Emitter *emitter, Position position);
// These do nothing unless errors list their calls. One comes before each call, and one starts each
// routine.
void emit_call_site(Emitter *emitter, int line);
void emit_call_table(Emitter *emitter);
#define NOWHERE ((Position){0})
