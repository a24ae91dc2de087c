// Decides whether an answer's output gives the reference's results, when prompts, labels, spacing
// and an echo of the input do not count.
#pragma once

#include "irgen/tools/mark/trials.h"

// What an answer did with one input.
typedef struct {
  const Trial *trial;
  Transcript came;
  char *trouble; // NULL if it ended well
  char *breach;  // of the convention, if it is the first at its line
  bool is_too_long;
  int64_t steps; // -1 if they are not counted
  bool is_right;
} Attempt;

// Sets `is_right` in each attempt. If the wrong ones may only be worded otherwise, returns the
// evidence for a teacher, which the caller frees. With `trusts_positives`, that evidence need only
// hold for positive inputs.
char *wording_compare(const PpProgram *reference, Attempt *attempts, int count,
                      bool trusts_positives);
