// What the portable part of the runtime asks of a platform: Linux, or a MIPS simulator.
#pragma once

#include "runtime/runtime.h"

#define COLD __attribute__((cold, noinline))
#define NOINLINE __attribute__((noinline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)

enum { STANDARD_OUTPUT = 1, STANDARD_ERROR = 2 };

// Returns false if it could not write everything.
bool ppc_platform_write(int descriptor, const char *bytes, size_t count);
// Returns at least one byte, unless the input has ended.
size_t ppc_platform_read(char *bytes, size_t capacity);
_Noreturn void ppc_platform_exit(int status);

// Returns zeroed memory for a header and its elements, or NULL. `size` is under 2^31 on a 32-bit
// platform.
PpcHeader *ppc_platform_allocate(size_t size);

// Gives back the byte that was read ahead, or returns -1.
int ppc_input_take_lookahead(void);
