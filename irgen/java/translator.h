// What the parts of the Java translation share. A program is translated twice: the first time
// only finds where its labels fall and how many cells each routine needs.
#pragma once

#include "irgen/java/java.h"

// The first cells of `mem`. Cell 0 stays 0: it is the length of nil.
enum { CELL_STACK_POINTER = 1, CELL_HEAP_POINTER, CELL_RESULT, CELL_FIRST_GLOBAL };

typedef int Label;

// A routine that is not recursive owns fixed cells. A recursive one has a frame at mem[SP].
typedef struct {
  int first_cell;
  int size; // its variables, then its temporaries
} Storage;

typedef struct {
  Arena *arena;
  const UppProgram *program;
  Storage *storage;  // by routine index
  GArray *addresses; // the case of each label; the first labels are the routines'
  int label_count;
  GString *cases;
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

// steps.c
Label java_new_label(Translator *translator);
void java_place(Translator *translator, Label label);
void java_step(Translator *translator, const char *format, ...) G_GNUC_PRINTF(2, 3);
// With no `test`, the jump is always taken.
void java_jump(Translator *translator, const char *test, Label target);
void java_call(Translator *translator, const UppRoutine *callee);
// Takes the step `failure` unless `test` holds.
void java_check(Translator *translator, const char *test, const char *failure);
const char *java_string(Arena *arena, const char *bytes);

// expression.c
const char *java_cell(const Translator *translator, const UppVariable *variable);
Term java_value(Translator *translator, const UppExpr *expr);
// Jumps to `target` if the condition's value is `sense`.
void java_branch(Translator *translator, const UppExpr *condition, bool sense, Label target);
void java_assign(Translator *translator, const char *cell, const UppExpr *value);
void java_store(Translator *translator, const UppStmt *store);
void java_perform(Translator *translator, const UppExpr *action);

// statement.c
void java_translate_routine(Translator *translator, const UppRoutine *routine);

#define JAVA(translator, ...) arena_printf((translator)->arena, __VA_ARGS__)
