// What the parts of the Java translation share. A program is translated twice: the first time
// only finds where its labels fall, how many cells each routine needs, and what support it uses.
#pragma once

#include "irgen/target/java/java.h"

typedef int Label;

// A routine that is not recursive owns fixed cells. A recursive one has a frame at mem[SP].
typedef struct {
  int first_cell;
  int size; // its variables, then its temporaries
} Storage;

// A global that only ever holds one array, of a known length, is that array's cells.
typedef struct {
  int cell;                // its own, or its first element's
  const UppStmt *creation; // NULL unless it is such a fixed array
  int length;
  bool escapes; // it is used whole, so its length must stand before its elements
} GlobalCells;

typedef struct {
  Arena *arena;
  const Facts *facts;
  const UppProgram *program;
  GlobalCells *globals; // by slot
  Storage *storage;     // by routine index
  int cell_count;       // of fixed cells
  int stack_pointer_cell, heap_pointer_cell, result_cell;
  int largest_frame;

  GArray *addresses; // the case of each label; the first labels are the routines'
  int label_count;
  GString *cases;
  GHashTable *used_names;
  int next_case, case_count;
  int bytecode_size; // at most

  const UppRoutine *routine;
  int next_temporary;
  int line, quoted_line;
} Translator;

// Java text that has no effect and cannot fail.
typedef struct {
  const char *text;
  Precedence precedence;
} Term;

static inline bool java_is_recursive(const Translator *translator, const UppRoutine *routine) {
  return facts_of(translator->facts, routine)->is_recursive;
}

static inline bool java_is_translated(const Translator *translator, const UppRoutine *routine) {
  return routine->body && facts_of(translator->facts, routine)->is_reachable;
}

static inline bool java_uses(const Translator *translator, const char *name) {
  return g_hash_table_contains(translator->used_names, name);
}

// cells.c
void java_find_fixed_arrays(Translator *translator);
// Returns NULL unless `expr` names a fixed array.
const GlobalCells *java_fixed_array(const Translator *translator, const UppExpr *expr);
void java_assign_cells(Translator *translator);
// A frame's cells are `shift` away from where they will be once the routine has started.
const char *java_local_cell(const Translator *translator, const UppRoutine *routine, int slot,
                            int shift);
const char *java_cell(const Translator *translator, const UppVariable *variable);
GString *java_map_cells(const Translator *translator);

// cases.c
Label java_new_label(Translator *translator);
void java_place(Translator *translator, Label label);
void java_case(Translator *translator, const char *format, ...) G_GNUC_PRINTF(2, 3);
// With no `test`, the jump is always taken.
void java_jump(Translator *translator, const char *test, Label target);
void java_call(Translator *translator, const UppRoutine *callee);
// Adds the case `failure` unless `test` holds.
void java_check(Translator *translator, const char *test, const char *failure);
const char *java_string(Arena *arena, const char *bytes);

// expression.c
Term java_atom(const char *text);
Term java_number(const Translator *translator, int32_t value);
Term java_combine(const Translator *translator, Operator op, Term left, Term right);
Term java_plus(const Translator *translator, Term term, int32_t constant);
// Adds the case that puts `text` in a new temporary.
Term java_saved(Translator *translator, const char *text);
Term java_value(Translator *translator, const UppExpr *expr);
// A term is computed where it is used, so it is saved if a call comes first and might change it.
Term java_value_before(Translator *translator, const UppExpr *expr, bool call_follows);
// Jumps to `target` if the condition's value is `sense`.
void java_branch(Translator *translator, const UppExpr *condition, bool sense, Label target);
void java_assign(Translator *translator, const char *cell, const UppExpr *value);
void java_perform(Translator *translator, const UppExpr *action);

// array.c
Term java_load(Translator *translator, const UppExpr *load);
void java_store(Translator *translator, const UppStmt *store);
Term java_length(Translator *translator, const UppExpr *array);
const char *java_is_valid(Translator *translator, const UppAccess *access);
Term java_alloc(Translator *translator, const UppExpr *alloc);

// statement.c
void java_translate_routine(Translator *translator, const UppRoutine *routine);

// class.c
// Adds the names in `code` to those used, and returns the most bytecode that it takes.
int java_scan(Translator *translator, const char *code);
void java_print_class(Translator *translator, bool has_tracer, GString *out);

#define JAVA(translator, ...) arena_printf((translator)->arena, __VA_ARGS__)
