// The Linux services that the runtime uses. The build names one header, PPC_MACHINE, that says
// how this machine makes a system call.
#pragma once

#include "runtime/platform.h"

typedef void (*SignalHandler)(int signal);

#include PPC_MACHINE

#ifndef MACHINE_PAGE_BYTES
#define MACHINE_PAGE_BYTES 4096
#endif

enum { PAGE_BYTES = MACHINE_PAGE_BYTES, LARGEST_FRAME = 16 << 20 };

// system.c
// Returns zeroed pages that take memory only once they are used, or NULL.
void *ppc_system_map(size_t size);
// These two act on the whole pages in a range. Released ones stay mapped, but take no memory.
void ppc_system_unmap(char *start, char *end);
void ppc_system_release(char *start, char *end);
void ppc_system_prefer_large_pages(void *start, size_t size);
// Of memory and swap together.
uint64_t ppc_system_memory_size(void);
// What `ulimit -v` and `ulimit -d` allow, in bytes.
uint64_t ppc_system_address_limit(void);
bool ppc_system_output_is_terminal(void);
typedef enum { WAIT_TO_READ = 1, WAIT_TO_WRITE = 4 } Readiness;
enum { FOR_EVER = -1 };
// Returns false if the time ran out, or a signal came.
bool ppc_system_wait(int descriptor, Readiness readiness, int milliseconds);
// As the system calls, but they wait even on a descriptor that is set not to block. A signal
// interrupts only the write.
long ppc_system_read(char *bytes, size_t capacity);
long ppc_system_write(int descriptor, const char *bytes, size_t count);

// signals.c
// Makes the signals that end a program deliver its output first.
void ppc_catch_interruptions(void);
_Noreturn void ppc_die_of(int signal);

// output.c
// Delivers the output, now or as soon as the write in progress returns, then dies of the signal.
void ppc_output_interrupt(int signal);

// with_libc.c or without_libc.c
// Address space that the heap leaves alone.
extern const size_t ppc_room_for_others;
uintptr_t ppc_system_thread(void);
const void *ppc_system_stack_floor(uintptr_t thread);

// collector.c: the latest first.
extern PpcVisit *ppc_visits;

// stack.c
// Runs `program` on a large stack whose overflow is reported, then exits.
_Noreturn void ppc_run(void (*program)(void));
// What the kernel gave the handler of a fault, or NULL if there has been none.
extern const void *ppc_fault_context;
// Whether a frame could be there, on the program's stack or on that of its fault handler.
bool ppc_stack_holds(const void *address);
