// PP: the program as it was written. The parser builds the tree; the checker fills in the fields
// marked "checked". Lists are chained through `next`.
#pragma once

#include "frontend/support/diagnostics.h"
#include "frontend/support/graph.h"
#include "frontend/support/operator.h"

typedef enum { STANDARD_PPC, STANDARD_COURSE } Standard;

// Statements and expressions nest this deep at most; a chain like a + b + c is not nesting, and
// has a limit of its own. Together they bound the recursion of every pass.
enum { PP_MAX_NESTING = 25000, PP_MAX_CHAIN = 1000000 };

// PP_TYPE_ERROR is the type of what was already reported. It matches any type. A byte is only
// ever an element, and reads as an integer.
typedef enum { PP_TYPE_ERROR, PP_TYPE_INTEGER, PP_TYPE_BOOLEAN, PP_TYPE_BYTE } PpBaseType;

// "array of array of boolean" is {PP_TYPE_BOOLEAN, 2}.
typedef struct {
  PpBaseType base;
  int dimensions;
} PpType;

#define PP_ERROR ((PpType){PP_TYPE_ERROR, 0})
#define PP_INTEGER ((PpType){PP_TYPE_INTEGER, 0})
#define PP_BOOLEAN ((PpType){PP_TYPE_BOOLEAN, 0})
#define PP_BYTES ((PpType){PP_TYPE_BYTE, 1})

typedef struct PpVariable PpVariable;
typedef struct PpRoutine PpRoutine;
typedef struct PpExpr PpExpr;
typedef struct PpStmt PpStmt;

typedef struct {
  const char *text;
  Range range;
} PpName;

struct PpVariable {
  PpName name;
  PpType type;
  PpVariable *next;
  PpExpr *definition; // of a constant, which has no slot; else NULL
  // Checked:
  int32_t value;      // of a constant
  const char *string; // of a constant that holds one
  bool is_global;
  int slot; // among the globals, or among a routine's formals, result and locals in that order
  bool is_used;
  int assignment_count;
  bool is_assigned_by_routine; // rather than only by the main block
  bool is_used_outside_for;    // outside the loops that it counts
};

typedef enum {
  PP_CALL_ROUTINE,
  PP_CALL_WRITE,
  PP_CALL_WRITELN,
  PP_CALL_WRITECHAR,
  PP_CALL_READLN,
  PP_CALL_READCHAR,
  PP_CALL_LENGTH,
} PpCallee;

typedef struct {
  PpName name;
  PpExpr *arguments;
  bool has_parentheses;
  // Checked:
  PpCallee callee;
  PpRoutine *routine; // of PP_CALL_ROUTINE
} PpCall;

typedef enum {
  PP_NUMBER,
  PP_TRUTH,
  PP_STRING, // a new array of bytes, unless it is written at once
  PP_VARIABLE,
  PP_NEGATE,
  PP_NOT,
  PP_BINARY,
  PP_CALL,
  PP_INDEX,
  PP_NEW,
  PP_INVALID, // stands for a syntax error
} PpExprKind;

struct PpExpr {
  PpExprKind kind;
  PpType type; // checked
  Range range;
  Position position; // of the operator or bracket: the place that a run-time error names
  PpExpr *next;      // among arguments
  union {
    struct {
      int32_t value;
      const char *spelling;
      bool needs_minus; // 2147483648, which only a minus sign brings into range
    } number;
    bool truth;
    const char *string;
    struct {
      const char *name;
      PpVariable *declaration; // checked
    } variable;
    PpExpr *operand; // of PP_NEGATE and PP_NOT
    struct {
      Operator op;
      bool is_spelled_div;
      PpExpr *left, *right;
    } binary;
    PpCall *call;
    struct {
      PpExpr *array, *index;
    } element;
    struct {
      PpType element_type;
      PpExpr *length;
    } allocation;
  };
};

typedef enum {
  PP_BLOCK,
  PP_CALL_STATEMENT,
  PP_ASSIGN,
  PP_IF,
  PP_WHILE,
  PP_REPEAT,
  PP_FOR
} PpStmtKind;

struct PpStmt {
  PpStmtKind kind;
  Range range;
  PpStmt *next;
  union {
    struct {
      PpStmt *statements;
      Range last_semicolon; // one that stands just before `end`, if any
      bool is_nothing;      // an empty statement
    } block;
    PpCall *call;
    struct {
      PpExpr *target; // a PP_VARIABLE or a PP_INDEX
      PpExpr *value;
    } assign;
    struct {
      PpExpr *condition;
      PpStmt *then, *otherwise; // `otherwise` may be NULL
    } branch;
    struct {
      PpExpr *condition;
      PpStmt *body;
    } loop; // the body of a `repeat` is a block
    struct {
      PpExpr *counter, *first, *last;
      int step; // 1 or -1
      PpStmt *body;
      // Checked: whether a call in the body may assign the counter, and whether `last` is a
      // variable that the body cannot change.
      bool counter_may_change, last_is_stable;
    } count;
  };
};

struct PpRoutine {
  PpName name;
  Range range; // from its heading to its last `end`
  PpVariable *formals;
  PpVariable *result; // NULL for a procedure
  PpVariable *constants, *locals;
  PpStmt *body; // NULL for an external routine
  PpRoutine *next;
  // Checked:
  int index; // in source order; the main block is last
  int formal_count;
  int slot_count;
  bool is_exported;
};

typedef struct {
  const Source *source;
  PpName name; // its text is NULL if the program has none
  PpVariable *constants, *globals;
  PpRoutine *routines; // ends with `main`
  PpRoutine *main;     // the main block, as a procedure named _main
  // The names near syntax errors. Their declarations may be lost, so nothing is said of them.
  const char **doubtful_names;
  int doubtful_count;
  Range case_use; // the first keyword in another letter case, if any
  // Checked:
  int global_count;
  int routine_count;
  Graph *calls; // by the routines' indexes, with no edge twice
  bool reads_characters;
} PpProgram;

static inline bool pp_type_is_array(PpType type) {
  return type.dimensions > 0;
}

static inline bool pp_type_equal(PpType a, PpType b) {
  return a.base == b.base && a.dimensions == b.dimensions;
}

static inline PpType pp_element_type(PpType array) {
  return (PpType){array.base, array.dimensions - 1};
}

// Whether the PP_INDEX is stored in one byte.
static inline bool pp_element_is_byte(const PpExpr *element) {
  return pp_type_equal(element->element.array->type, PP_BYTES);
}

// As the user writes it. The caller frees the result.
char *pp_type_name(PpType type);

// Returns NULL if no routine has that name.
PpRoutine *pp_find_routine(const PpProgram *program, const char *name);

// Whether `expr` is made of numbers and truths alone and divides by no zero. If so, computes it.
bool pp_is_constant(const PpExpr *expr, int32_t *value);

void pp_report_nesting(Diagnostics *diagnostics, Range range);
