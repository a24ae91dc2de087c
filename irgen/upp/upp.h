// UPP: Pseudo-Pascal without types. This file is its definition; docs/upp.md gives its text.
//
// A global is an offset into one area, an array element is a load or a store, `new` is an
// allocation, locals are zeroed by assignments, and the main block is a routine. Run-time checks
// are part of the language, so every back end runs the same program. Operands go from left to
// right.
#pragma once

#include "frontend/support/operator.h"
#include "frontend/support/source.h"

// All that UPP knows of the target.
typedef struct {
  int address_size;   // in bytes; also the distance between globals
  int immediate_bits; // of a signed constant inside an instruction
} UppMachine;

// What a value is to the machine. A flag is 0 or 1, and takes a byte in memory. Only an element
// can be a byte: it is loaded as a word from 0 to 255, and a store keeps a word's low 8 bits.
typedef enum { UPP_WORD, UPP_FLAG, UPP_ADDRESS, UPP_BYTE } UppSort;

typedef struct UppExpr UppExpr;
typedef struct UppStmt UppStmt;
typedef struct UppRoutine UppRoutine;

typedef struct UppVariable {
  const char *name; // a temporary's has a dot in it
  UppSort sort;
  bool is_global;
  int slot;              // among the globals, or among its routine's variables
  int32_t initial_value; // of a global word or flag
  Position position;
  // Only for a debugger: an address leads through this many arrays to values of this sort.
  int dimensions;
  UppSort innermost;
  struct UppVariable *next;
} UppVariable;

// The memory at `array + (index << shift) + displacement`, computed without wrapping. The shift is
// that of an element's size, or else 0 for an index in bytes. A checked access fails, once all its
// operands are evaluated, unless `index + (displacement >> shift)` is an index of the array.
typedef struct {
  UppExpr *array;
  UppExpr *index; // NULL for none
  int shift;
  int32_t displacement;
  UppSort element;
  bool is_checked;
} UppAccess;

// All but the first two hold a constant: (c +)e, (<< c)e and (< c)e.
typedef enum { UPP_NEGATE, UPP_NOT, UPP_ADD_CONSTANT, UPP_SHIFT_LEFT, UPP_LESS_THAN } UppUnaryOp;

typedef enum {
  UPP_UNMARKED,
  UPP_CHECKED, // `/?`: a division that fails on 0
  UPP_EXACT,   // `+!`: a sum that is known not to wrap
} UppMark;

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
  UPP_LENGTH, // of an array: the word before its elements
  UPP_ALLOC,
  UPP_CALL,
  UPP_PRIMITIVE,
  UPP_CONVERT, // in the course's dialect only: a word taken as a flag or an address, or back
  UPP_LINEAR,  // an index, base + stride * counter, that is computed without wrapping
  UPP_VALID,   // whether an access would pass its check
} UppExprKind;

struct UppExpr {
  UppExprKind kind;
  UppSort sort;
  bool has_effect; // it may call, read, write or fail
  bool makes_call; // of a routine or of the allocator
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
      UppMark mark;
      UppExpr *left, *right;
    } binary;
    UppAccess access; // of UPP_LOAD and UPP_VALID
    UppExpr *operand; // of UPP_LENGTH and UPP_CONVERT
    struct {
      UppExpr *size; // in bytes: a length times an element's size, by its form (see scale.h)
      UppSort element;
      const char *text; // what an array of bytes starts with; NULL for any other
    } alloc;
    struct {
      UppRoutine *routine;
      UppExpr **arguments;
    } call;
    struct {
      UppPrimitive kind;
      UppExpr *argument; // of those that write a value
      const char *text;  // of UPP_WRITE_TEXT; only its last character may be a line feed
    } primitive;
    struct {
      UppExpr *base, *stride, *counter;
    } linear;
  };
};

typedef enum {
  UPP_BLOCK,
  UPP_PERFORM,
  UPP_ASSIGN,
  UPP_STORE,
  UPP_IF,
  UPP_WHILE,
  UPP_REPEAT,
} UppStmtKind;

struct UppStmt {
  UppStmtKind kind;
  Position position;
  // Advice that never changes the meaning: run this `while` in vectors, or this `if` with no
  // branch.
  bool is_speculated;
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
    } branch;
    struct {
      UppExpr *condition;
      UppStmt *body;
    } loop;
    struct { // runs the body; then, until the condition holds, the step and the body again
      UppStmt *body;
      UppExpr *condition;
      UppStmt *step;
    } repeat;
  };
};

struct UppRoutine {
  const char *name;
  int index;
  Position position, end;
  UppVariable *variables; // formals first, then any result, in slot order
  UppVariable *last_variable;
  int variable_count, formal_count;
  UppVariable *result; // NULL for a procedure
  UppStmt *body;       // NULL for an external routine
  bool is_exported;
  UppRoutine *next;
};

// For a run-time error to underline: the expression of the source that has that position.
typedef struct {
  int offset;
  Range range;
} UppSpan;

typedef struct {
  const Source *source;
  UppMachine machine;
  bool is_course_dialect; // variables and memory hold only words, and nothing is checked or freed
  bool scales_by_shift;   // in its text: `(<< 2)i`, not `4 * i`
  UppVariable *globals;   // by rising slot; some slots may have none
  int global_count;       // of slots
  UppRoutine *routines;
  int routine_count;
  UppRoutine *main; // NULL in a library for C
  UppSpan *spans;   // by rising offset
  int span_count;
} UppProgram;
