// Errors that are about no place in the source.
#pragma once

#include <stdbool.h>

// Prints "ppc: error: ..." and returns false, for the caller to return.
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
void caution(const char *format, ...) __attribute__((format(printf, 1, 2)));
