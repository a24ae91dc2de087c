// Judges one answer. Each lab has its file in labs/.
#pragma once

#include "irgen/tools/mark/marker.h"
#include "irgen/tools/mark/wording.h"
#include "irgen/tools/page/page.h"

// An answer gets the first that applies.
typedef enum { GRADE_NOT_BUILT, GRADE_WRONG, GRADE_CONVENTION, GRADE_REVIEW, GRADE_PASSES } Grade;
extern const char *const GRADE_NAMES[];

// Each text is NULL until there is something to say.
typedef struct {
  Marker *marker;
  Arena *arena;
  const GPtrArray *units; // the answer's files; only assembly has more than one
  bool is_project;  // a compiler wrote it, so its wording is exact, and its convention its own
  bool is_practice; // the student may try again, so the feedback must not give the answer

  const char *unbuilt, *wrong, *breach, *doubt;
  const char *routines;                // whose ran
  bool has_convention;                 // that it was held to
  const char *input, *expected, *came; // where it first went wrong
  const Trial *trial;                  // of that input
  bool is_on_routine;                  // that input is for the marker's caller
  bool shows_breach;                   // that input is only where it broke the convention
  bool is_starter;                     // unchanged, and so worth nothing
  bool is_slow;                        // it was right on some input, after very many steps
  int time_out_count;                  // of the runs that were stopped
  int right_count, tried_count;
  double share_sum;     // of the credit for each set of inputs, from 0 to 1, times its weight
  int share_count;      // the sum of the weights
  int64_t instructions; // or -1
} Judgement;

static inline const Source *judgement_source(const Judgement *judgement) {
  return ((const Unit *)judgement->units->pdata[0])->source;
}

// judge.c
Judgement judgement_new(Marker *marker, const GPtrArray *units);
void judge(Judgement *judgement);
Grade judgement_grade(const Judgement *judgement);
// Whether the file is the exercise's starter, but for its comments and its spacing.
bool marker_is_starter(const Marker *marker, const Source *source);
// Takes the process's messages for the reason why the answer does not build.
void judgement_take_errors(Judgement *judgement);
// Gives credit for that many of that many things, which are not inputs.
void judgement_credit(Judgement *judgement, int right, int tried);
void judgement_add_doubt(Judgement *judgement, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Runs the answer on the attempt's input, and fills the attempt in.
typedef void (*Runner)(void *context, Attempt *attempt, int64_t most_steps, size_t most_output);
typedef struct {
  Subject *subject;
  Runner run;
  void *context;
  bool is_exact;
  bool may_be_unfair; // the routine may count on things that the inputs do not respect
} Examination;
void judgement_examine(Judgement *judgement, Examination examination);

// row.c. docs/checking.md lists the fields.
json_t *judgement_row(const Judgement *judgement, const char *answer, const char *student);
bool row_passes(const json_t *row);
// For an answer that could not be judged, with the process's messages for its reason.
json_t *row_of_failure(const Marker *marker, const char *answer, const char *student);
// Control characters and stray bytes become escapes.
char *printable(const char *text, size_t size, const char *line_feed);
// Of a long text, the part around an offset.
const char *excerpt_around(Arena *arena, const GString *text, size_t focus);

// labs/
void judge_assembly(Judgement *judgement);
// The page's data for a run of an answer in assembly, as it is judged. Returns NULL after errors.
json_t *judgement_replay(Judgement *judgement, PageOrder order);
void judge_compiled(Judgement *judgement, Form form);
void judge_upp(Judgement *judgement);
void judge_java(Judgement *judgement);
void judge_graph(Judgement *judgement);
// The proofs need Z3, so they cannot be made in a confined process.
void judge_folding(Judgement *judgement);
void judge_soundness(Judgement *judgement);
