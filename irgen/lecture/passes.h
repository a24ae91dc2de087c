// For an observer of passes. Their runs are named `instcombine`, `instcombine.2`, and so on.
#pragma once

#include "irgen/lecture/lecture.h"

typedef struct {
  int runs[MOST_STAGES];
} PassCounter;

// Counts one more run of the stage.
const char *pass_name(PassCounter *counter, Arena *arena, const Stage *stage);
// Appends what ppc's passes have said since the last call, of one routine or, with NULL, of all.
void pass_take_remarks(const Compilation *compilation, const char *routine, GString *out);
