// What the parts of the grader share.
#pragma once

#include "irgen/target/assembly/handwritten.h"
#include "irgen/tools/mark/grade.h"
#include "irgen/tools/mark/sandbox.h"

// An input on which the reference ends well.
typedef struct {
  char *name; // of its file, or NULL if it was generated
  GString *input, *expected;
  int64_t steps; // the tests and calls that the reference made
  GHashTable *reached;
} Trial;

typedef struct {
  const Compilation *reference;
  const Target *target;
  bool is_mips;
  const char *mars;  // NULL to use spim
  GPtrArray *trials; // smallest first
  int dropped_count; // of the folder's inputs
  bool reads_characters;
  GHashTable *partners; // the assembly of the reference without some routines, by their names
} Grader;

// A call that the harness stands in the way of.
typedef struct {
  const char *callee; // as the answer names it
  const char *label;  // as the harness does
  const char *caller; // NULL for a call from outside the answer
  int line;
} Site;

typedef enum { VERDICT_PASSES, VERDICT_WRONG, VERDICT_CONVENTION, VERDICT_NOT_BUILT } Verdict;

typedef struct {
  Arena *arena;
  const char *path;
  GString *text;
  Handwritten *assembly;  // NULL unless it is assembly, or was compiled for a simulator
  const GString *partner; // the rest of the program; NULL if the answer is whole
  GArray *sites;          // of Site
  bool has_other_calls;   // which are no sites

  Verdict verdict;
  char *reason;         // NULL if it passes
  const Trial *failure; // the smallest on which it fails, if it ran
  GString *came;
  int64_t instructions; // over all trials; -1 if they were not counted
} Answer;

// What the harness does to the temporaries after a call. Those that it does not spoil, it puts
// back.
typedef struct {
  bool is_absent; // the calls are left as they are
  int site;       // the only one that spoils, or EVERY
  int temporary;  // the only one that is spoiled, or EVERY, or NONE
} Spoiling;
enum { EVERY = -1, NONE = -2 };

static inline bool spoils(Spoiling spoiling, int site, int temporary) {
  return (spoiling.site == EVERY || spoiling.site == site) &&
         (spoiling.temporary == EVERY || spoiling.temporary == temporary);
}

// A harness stops the program with MARK, a letter and a number. After BROKEN, the number is a site
// times REGISTER_ROOM, plus the index of a register in `kept`. After COUNTED, it is the count.
#define HARNESS_MARK "\n@ppc-check "
enum { MARK_BROKEN = 'b', MARK_COUNTED = 'n', REGISTER_ROOM = 16, MOST_SITES = 500 };
#define OWN_PREFIX "own."

typedef struct {
  const char *kept[REGISTER_ROOM]; // the stack pointer first, and up to a NULL
  const char *temporaries[REGISTER_ROOM];
  // Writes the answer with the harness, and the answer's line for each line of it, or 0.
  void (*write)(const Answer *answer, Spoiling spoiling, GString *out, GArray *lines);
} Harness;
extern const Harness HARNESS_MIPS, HARNESS_X86, HARNESS_X86_64;
const Harness *grader_harness(const Grader *grader);
// The index of the site on that line, or -1.
int answer_site_at(const Answer *answer, int line);

// inputs.c
// Complains and returns false if there is no usable input.
bool grader_find_trials(Grader *grader, const char *folder);
void grader_describe_trials(const Grader *grader, GString *out);
void trial_free(void *pointer);

// answer.c
// Reads the answer, and finds what it replaces. After a failure it has its verdict.
Answer *answer_prepare(Grader *grader, const char *path);
// The reference's own assembly at a level, as an answer.
Answer *answer_of_ppc(Grader *grader, Level level);
// Takes `text` for the answer's assembly.
void answer_take_assembly(Grader *grader, Answer *answer, const char *text, size_t size);
void answer_fail(Answer *answer, Verdict verdict, const char *format, ...) G_GNUC_PRINTF(3, 4);
void answer_free(void *pointer);

// run.c
typedef struct {
  GString *bytes;  // an executable, or what a simulator or an interpreter reads
  GArray *lines;   // as a harness gives them
  char *complaint; // of the tools, if it could not be built
} Program;

typedef struct {
  GString *output;
  char *trouble; // NULL if it ended well
  bool is_unbuilt, is_endless;
  int broken; // as after MARK_BROKEN, or -1
  int64_t instructions;
} Run;

Program program_build(const Grader *grader, const Answer *answer, Spoiling spoiling);
void program_clear(Program *program);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Program, program_clear)
Run program_run(const Grader *grader, const Answer *answer, const Program *program,
                const Trial *trial);
void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

// judge.c
// Only reads the grader, so that several answers can be judged at once.
void answer_judge(Grader *grader, Answer *answer);

// report.c
typedef struct {
  const GPtrArray *answers;
  int64_t textbook, optimised; // ppc's own instructions, or -1
} Results;
void report_print(const Grader *grader, Results results, GString *out);
void report_marks(Results results, MarksFormat format, GString *out);
