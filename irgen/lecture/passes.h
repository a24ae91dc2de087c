// Names for the runs of a pass: `instcombine`, then `instcombine.2`, and so on.
#pragma once

#include "irgen/lecture/lecture.h"

typedef struct {
  int runs[MOST_STAGES];
} PassCounter;

// Counts one more run of the stage.
const char *pass_name(PassCounter *counter, Arena *arena, const Stage *stage);
