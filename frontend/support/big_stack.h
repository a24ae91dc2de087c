// A stack deep enough for any tree within PP's limits, and for a million interpreted calls.
#pragma once

#include <stdbool.h>

// Calls `function` on that stack. Returns false, with errno set, if there is no room for it.
bool big_stack_run(void (*function)(void *), void *argument);

// The address below which an interpreter must start no further call.
const char *big_stack_recursion_limit(void);
