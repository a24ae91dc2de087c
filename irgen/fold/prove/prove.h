// Proves fold rules with Z3, or refutes them with a program.
#pragma once

#include "irgen/fold/rules.h"

typedef enum {
  VERDICT_PROVED,
  VERDICT_REFUTED,
  VERDICT_NOT_PROVED,
  VERDICT_NONE, // Z3 could not be run
} Verdict;

// Appends the verdict and its reasons to `out`. A rule that can never apply gets a warning in the
// diagnostics of its set.
Verdict prove_rule(const RuleSet *rules, const Rule *rule, GString *out);
