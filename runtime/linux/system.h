// The Linux services that the runtime uses. The build names one header, PPC_MACHINE, that says
// how this machine makes a system call.
#pragma once

#include "runtime/platform.h"

#include PPC_MACHINE

// Returns zeroed pages that take memory only once they are used, or NULL.
void *ppc_system_map(size_t size);
void ppc_system_prefer_large_pages(void *start, size_t size);
// Of memory and swap together.
uint64_t ppc_system_memory_size(void);
bool ppc_system_output_is_terminal(void);
bool ppc_system_write(int descriptor, const char *bytes, size_t count);

// Runs `program` on a large stack whose overflow is reported, then exits.
_Noreturn void ppc_run(void (*program)(void));
