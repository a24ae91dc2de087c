// UPP: PP without types. Globals are offsets into one area, array elements are loads and stores,
// `new` is an allocation, locals are zeroed by assignments, and the main block is a routine.
// Run-time checks are part of it, so every consumer runs the same program.
#pragma once

#include "frontend/pp.h"
#include "runtime/runtime.h"

// All that UPP knows of the target.
typedef struct {
  int address_size;   // in bytes; also the distance between globals
  int immediate_bits; // of a signed constant inside an instruction
} UppMachine;

// What a value is to the machine. A flag is an integer that is 0 or 1, and takes a byte in memory.
typedef enum { UPP_WORD, UPP_FLAG, UPP_ADDRESS } UppSort;

typedef struct UppExpr UppExpr;
typedef struct UppStmt UppStmt;
typedef struct UppRoutine UppRoutine;
typedef struct LanePlan LanePlan;

typedef struct UppVariable {
  const char *name;
  UppSort sort;
  bool is_global;
  int slot;                 // among the globals, or among its routine's variables
  int32_t initial_value;    // of a global word or flag
  const PpVariable *origin; // NULL for a temporary
  bool is_written_by_routines;
  struct UppVariable *next;
} UppVariable;

// Accesses of different classes never touch the same memory. Class 2d + 1 is an element of type
// integer under d levels of "array of", and class 2d + 2 likewise for boolean.
typedef int UppAliasClass;
enum { UPP_CLASS_LENGTH, UPP_CLASS_INTEGER, UPP_CLASS_BOOLEAN };

// The memory at `array + (index << shift) + displacement`. The index is widened to an address's
// size before it is shifted. A checked access fails, once all its operands are evaluated, unless
// `index + (displacement >> shift)` is a valid index of the array.
typedef struct {
  UppExpr *array;
  UppExpr *index; // NULL for none
  int shift;
  int32_t displacement;
  UppAliasClass class;
  bool is_checked;
} UppAccess;

typedef enum { UPP_NEGATE, UPP_NOT, UPP_ADD_CONSTANT, UPP_SHIFT_LEFT, UPP_LESS_THAN } UppUnaryOp;

typedef enum {
  UPP_WRITE,
  UPP_WRITELN,
  UPP_WRITE_CHAR,
  UPP_WRITE_TEXT,
  UPP_READLN,
  UPP_READ_CHAR,
} UppPrimitive;

typedef enum {
  UPP_CONSTANT, // of sort UPP_ADDRESS, it is nil
  UPP_VARIABLE,
  UPP_UNARY,
  UPP_BINARY,
  UPP_LOAD,
  UPP_ALLOC,
  UPP_CALL,
  UPP_PRIMITIVE,
  // Only the optimiser makes these:
  UPP_LINEAR, // an index, base + stride * counter, that is computed without wrapping
  UPP_VALID,  // whether an access would pass its check
} UppExprKind;

struct UppExpr {
  UppExprKind kind;
  UppSort sort;
  bool has_effect;  // it may call, read, write or fail
  bool makes_call;  // of a routine or of the allocator
  bool never_wraps; // of a sum: the optimiser has proved it
  Position position;
  union {
    int32_t constant;
    UppVariable *variable;
    struct {
      UppUnaryOp op;
      int32_t constant;
      UppExpr *operand;
    } unary;
    struct {
      Operator op;
      bool is_checked; // a division that fails on 0
      UppExpr *left, *right;
      bool is_seldom_negative; // the dividend, by the optimiser's guess
    } binary;
    UppAccess access; // of UPP_LOAD and UPP_VALID
    struct {
      UppExpr *length; // in elements; always checked
      UppSort element;
    } alloc;
    struct {
      UppRoutine *routine;
      UppExpr **arguments;
      bool is_tail; // the last thing that a routine does, and to itself
    } call;
    struct {
      UppPrimitive kind;
      UppExpr *argument; // of those that write a value
      const char *text;  // of UPP_WRITE_TEXT
    } primitive;
    struct {
      UppExpr *base, *stride, *counter;
    } linear;
  };
};

typedef enum { UPP_BLOCK, UPP_PERFORM, UPP_ASSIGN, UPP_STORE, UPP_IF, UPP_WHILE } UppStmtKind;

struct UppStmt {
  UppStmtKind kind;
  Position position;
  union {
    struct {
      UppStmt **statements; // none of them is a block
      int count;
    } block;
    UppExpr *action; // of UPP_PERFORM: a call or primitive that gives no value
    struct {
      UppVariable *variable;
      UppExpr *value;
    } assign;
    struct {
      UppAccess access;
      UppExpr *value;
    } store;
    struct {
      UppExpr *condition;
      UppStmt *then, *otherwise;
      const LanePlan *lanes; // a way to run it with no branch, or NULL
    } branch;
    struct {
      UppExpr *condition;
      UppStmt *body;
      const LanePlan *lanes; // a way to run several iterations at once, or NULL
    } loop;
  };
};

// What a call may do, in the routine itself or in any that it calls.
typedef struct {
  bool allocates, stores, writes_globals, does_io;
} UppEffects;

// LLVM's passes skip a large routine. Its back end has one level for all routines, so a huge one
// takes the whole program to -O0.
typedef enum { UPP_BULK_ORDINARY, UPP_BULK_LARGE, UPP_BULK_HUGE } UppBulk;

struct UppRoutine {
  const char *name;
  const PpRoutine *origin;
  int index;
  UppVariable *variables; // formals first, in slot order
  UppVariable *last_variable;
  int variable_count, formal_count;
  UppVariable *result; // NULL for a procedure
  UppStmt *body;       // NULL for an external routine
  UppStmt *base_cases; // a short body that calls the routine unless it would not recurse; or NULL
  UppEffects effects;
  UppBulk bulk;
  int tail_call_count;
  int loop_depth; // how many loops may be around a call of it; recursion counts as one
  UppRoutine *next;
};

typedef struct {
  const Source *source;
  UppMachine machine;
  bool is_folded;
  UppVariable *globals;
  int global_count;
  UppRoutine *routines;
  int routine_count;
  UppBulk bulk;     // of its bulkiest routine
  UppRoutine *main; // the last routine; NULL in a library for C
} UppProgram;

static inline bool upp_makes_call(const UppExpr *expr_or_null) {
  return expr_or_null && expr_or_null->makes_call;
}

// The arguments before this one are evaluated before some call.
static inline int upp_last_calling_argument(const UppExpr *call) {
  int last = call->call.routine->formal_count - 1;
  while (last > 0 && !call->call.arguments[last]->makes_call)
    last--;
  return last;
}

static inline UppSort upp_class_sort(UppAliasClass class) {
  if (class > UPP_CLASS_BOOLEAN)
    return UPP_ADDRESS;
  return class == UPP_CLASS_BOOLEAN ? UPP_FLAG : UPP_WORD;
}

// The logarithm of an element's size in bytes.
static inline int upp_sort_shift(UppMachine machine, UppSort sort) {
  if (sort == UPP_ADDRESS)
    return __builtin_ctz((unsigned)machine.address_size);
  return sort == UPP_WORD ? 2 : 0;
}

static inline PpcElement upp_sort_element(UppSort sort) {
  if (sort == UPP_ADDRESS)
    return PPC_ARRAYS;
  return sort == UPP_WORD ? PPC_INTEGERS : PPC_BOOLEANS;
}

// The constant that the displacement adds to the index of a checked access.
static inline int32_t upp_index_offset(const UppAccess *access) {
  return access->displacement / (1 << access->shift);
}

// Shared by the folder and the interpreter.
static inline int32_t upp_unary_apply(UppUnaryOp op, int32_t constant, int32_t operand) {
  switch (op) {
  case UPP_NEGATE:
    return operator_apply(OP_SUBTRACT, 0, operand);
  case UPP_NOT:
    return !operand;
  case UPP_ADD_CONSTANT:
    return operator_apply(OP_ADD, operand, constant);
  case UPP_SHIFT_LEFT:
    return (int32_t)((uint32_t)operand << constant);
  case UPP_LESS_THAN:
    return operand < constant;
  }
  __builtin_unreachable();
}
