// What the portable part of the runtime asks of a platform.
#pragma once

#include "runtime/runtime.h"

#define COLD __attribute__((cold, noinline))
#define NOINLINE __attribute__((noinline))
#define FOR_C __attribute__((visibility("default")))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };
enum { ERROR_INTERRUPTED = 4, ERROR_WOULD_BLOCK = 11 };

// Returns how many bytes it wrote, or minus the number of an error.
long ppc_platform_write(int descriptor, const char *bytes, size_t count);
// Returns at least one byte, unless the input has ended.
size_t ppc_platform_read(char *bytes, size_t capacity);
_Noreturn void ppc_platform_exit(int status);
void ppc_platform_alert_debugger(void);

// Returns zeroed memory for a header and its elements, or NULL. `size` is under 2^31 on a 32-bit
// platform.
PpcHeader *ppc_platform_allocate(size_t size);

// Writes to standard error. `format` takes %d and %s.
void ppc_report(const char *format, intptr_t first, intptr_t second);

// Gives back the byte that was read ahead, or returns -1.
int ppc_input_take_lookahead(void);
// Forgets the input so far, and that it has ended.
void ppc_input_reset(void);
