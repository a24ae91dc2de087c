// Proves fold rules with Z3.
#pragma once

#include "irgen/fold/rules.h"

// Prints a verdict on each rule, as it is reached. Returns whether all are proved.
bool prove_rules(const RuleSet *rules);
