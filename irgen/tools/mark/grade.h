// Judges students' translations against the Pseudo-Pascal that they came from.
#pragma once

#include "irgen/pipeline/pipeline.h"

typedef enum { MARKS_NONE, MARKS_CSV, MARKS_JSON } MarksFormat;

typedef struct {
  const GPtrArray *paths;    // of the answers
  const char *inputs_folder; // NULL to generate inputs
  MarksFormat format;
  void (*show_progress)(int done, int total);
} GradeRequest;

typedef enum { GRADE_ALL_PASS, GRADE_SOME_FAIL, GRADE_NO_VERDICT } GradeOutcome;

// `reference` has been checked. Prints the report, and puts the gradebook in `marks`. With
// GRADE_NO_VERDICT, it has complained.
GradeOutcome grade(const Compilation *reference, GradeRequest request, GString *marks);
