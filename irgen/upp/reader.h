// What UPP's scanner, its grammar and their actions share.
#pragma once

#include "frontend/support/diagnostics.h"
#include "irgen/upp/build.h"

// Deep enough for all that PP's own limits let through.
enum { UPP_MAX_HEIGHT = 1200000, UPP_MAX_GLOBALS_SIZE = 1 << 24 };

typedef struct {
  int kind; // an UPP_TOKEN_ constant of the grammar
  Range range;
  const char *text; // as written; of a string or a remark, what it holds
  int64_t number;   // of a number, or inside a unary operator or a remark
} UppToken;

// An expression as it was parsed.
typedef struct Parsed {
  UppExpr *expr;
  Range range;
  int height;
  struct Parsed *next; // the argument before it
} Parsed;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  UppProgram *program;
  GArray *tokens; // of UppToken
  guint next_token;
  Range range; // of the scanner's latest match
  int comment_depth;
  bool is_past_header;

  bool has_globals_size;
  GHashTable *routines, *locals; // by name, as it is written
  GTree *globals;                // by slot
  GHashTable *stated;            // the sorts that the text states
  GArray *calls;                 // of Parsed, with the count of arguments for a height
  UppRoutine *routine;           // being read
  const UppToken *heading;       // its name
  GPtrArray *statements;         // of all the blocks that are open
} UppReader;

// scanner.l
void upp_scan(UppReader *reader);
// grammar.y

// parse.c
void reader_set_size(UppReader *reader, const UppToken *what, const UppToken *size);
// These two return NULL after an error.
UppVariable *reader_global(UppReader *reader, int64_t offset, Range range);
UppVariable *reader_declare(UppReader *reader, const UppToken *name);
void reader_state_sort(UppReader *reader, UppVariable *variable, const UppToken *sort);
void reader_start_routine(UppReader *reader, const UppToken *name);
void reader_end_heading(UppReader *reader, const UppToken *result_sort);
void reader_end_routine(UppReader *reader, UppStmt *body, Range end);

// parse_expr.c
Parsed *reader_number(UppReader *reader, int64_t value, Range range);
Parsed *reader_name(UppReader *reader, const UppToken *name);
Parsed *reader_negation(UppReader *reader, const Parsed *operand, Range range);
Parsed *reader_unary(UppReader *reader, UppUnaryOp op, int64_t constant, const Parsed *operand,
                     Range range);
Parsed *reader_binary(UppReader *reader, const UppToken *op, const Parsed *left,
                      const Parsed *right);
// `sort` may be NULL.
Parsed *reader_access(UppReader *reader, const Parsed *address, int64_t displacement,
                      const UppToken *sort, bool is_checked, Range range);
Parsed *reader_validity(UppReader *reader, Parsed *access, Range range);
Parsed *reader_call(UppReader *reader, const UppToken *name, Parsed *last_argument, Range range);
Parsed *reader_text(UppReader *reader, const UppToken *name, const char *text, Range range);
Parsed *reader_bytes(UppReader *reader, const UppToken *name, const Parsed *size, const char *text,
                     Range range);
// These three report an expression that cannot stand where it does.
Parsed *reader_value(UppReader *reader, Parsed *parsed);
UppStmt *reader_assignment(UppReader *reader, const Parsed *target, const Parsed *value);
UppStmt *reader_action(UppReader *reader, const Parsed *action);

// complete.c
// Gives a parsed program its sorts, and makes explicit what its text leaves implicit.
void reader_complete(UppReader *reader);
