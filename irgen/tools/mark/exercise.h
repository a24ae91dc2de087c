// What a teacher asks: an exercise file, or just a reference with the defaults.
#pragma once

#include "irgen/tools/machine/machine.h"

// What an answer is written in, by its extension. A submission's files of an earlier kind are taken
// before those of a later one.
typedef enum {
  ANSWER_ASSEMBLY,
  ANSWER_JAVA,
  ANSWER_RULES,
  ANSWER_GRAPH,
  ANSWER_UPP,
  ANSWER_IR,
  ANSWER_PP,
  ANSWER_UNKNOWN,
} AnswerKind;
AnswerKind answer_kind_of(const char *path);
// As in "a .java file".
const char *answer_kind_name(AnswerKind kind);

typedef struct {
  int32_t least, most;
} Interval;

// Paths lead from the working folder. What is not given is NULL.
typedef struct {
  const char *title, *statement, *starter, *model, *reference, *support;
  const Target *target;
  AnswerKind kind;       // that of its starter or its model; otherwise ANSWER_UNKNOWN, for any
  const char **routines; // up to a NULL
  const Interval *inputs;
  int input_count;
  bool is_exact;
  Course course;
  double result_points, convention_points;
} Exercise;

// `target` is NULL unless the user named one. Returns NULL after a complaint.
Exercise *exercise_read(Arena *arena, const char *path, const Target *target);
// Whether it is one of the files that the exercise names.
bool exercise_has_file(const Exercise *exercise, const char *path);
