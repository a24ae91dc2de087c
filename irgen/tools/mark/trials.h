// The inputs on which answers are tried, and what the reference writes for each.
#pragma once

#include "frontend/pp/pp.h"
#include "irgen/tools/mark/exercise.h"

// What a run wrote.
typedef struct {
  GString *text;
  GArray *numbers; // of WrittenNumber
} Transcript;

Transcript transcript_new(void);
void transcript_clear(Transcript *transcript);

typedef struct {
  char *name; // of its file, or NULL if it was generated
  GString *input;
  GArray *values; // of int32_t: the integers in it, but for the one that chooses a routine
  Transcript expected;
  int64_t steps;       // the tests and calls that the reference made
  GHashTable *reached; // a branch is a statement's address, plus 1 for the way that its test holds
  bool is_for_answer;  // it comes from the constants of one answer
  bool is_vast;        // so that a simple answer may run out of time or room, at no cost
} Trial;

void trial_free(void *pointer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)
bool trial_is_positive(const Trial *trial);

// A program whose inputs are sought: the reference, or one that calls a routine of it.
typedef struct {
  const PpProgram *program;
  const Exercise *exercise;
  const PpRoutine *routine; // that the program calls once it has read its index; or NULL
  // Runs an external routine. It appends what that writes, and returns false if it fails.
  bool (*call_external)(void *context, const PpRoutine *routine, const int32_t *arguments,
                        int32_t *result, GString *output);
  void *context;
  GPtrArray *trials; // smallest first
  GHashTable *inputs_seen, *reached;
  int value_count;   // the most integers that it reads, when they are small
  int dropped_count; // of those from files
  int effort;        // 1 for a full search; 2 for half of one, and so on
  bool keeps_overflows;
} Subject;

void subject_open(Subject *subject);
void subject_close(Subject *subject);

// run_reference.c
typedef struct {
  const int32_t *values; // the first integers of the input
  int count;
  Interval range; // of the rest
  guint32 seed;
  const GString *text; // if it is not NULL, the whole input
  int64_t most_steps;
} Draw;

typedef enum { REFERENCE_ENDED, REFERENCE_OVERFLOWED, REFERENCE_FAILED } ReferenceEnding;
Trial *reference_run(const Subject *subject, Draw draw, ReferenceEnding *ending);
// The range that the exercise gives the integer of that rank, or else all integers.
Interval subject_range(const Subject *subject, int rank);

// search.c
void subject_search(Subject *subject);
// Adds inputs near each number that the text has.
void subject_add_constants(Subject *subject, const char *text, bool is_for_answer);
// Adds a few inputs in the millions, if the exercise gives no range.
void subject_add_vast(Subject *subject);
// Complains and returns false if the file cannot be read.
bool subject_add_file(Subject *subject, const char *path);
void subject_sort(const Subject *subject);

// strength.c. Says how many inputs there are, what they leave unreached, and which mutants they
// catch.
void subject_describe(const Subject *subject, GString *out);

// walk.c. Visits every node of a routine's body, parents first. Either callback may be NULL.
typedef struct {
  void (*expr)(PpExpr *expr, void *context);
  void (*stmt)(PpStmt *stmt, void *context);
  void *context;
} PpVisitor;
void pp_walk(PpStmt *stmt, PpVisitor visitor);
