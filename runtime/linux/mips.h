// Linux on 32-bit MIPS, in either byte order.
#pragma once

#include "runtime/linux/mips_frames.h"

#include <stddef.h>
#include <stdint.h>

enum {
  CALL_READ = 4003,
  CALL_WRITE = 4004,
  CALL_IOCTL = 4054,
  CALL_MMAP = 4090,
  CALL_MUNMAP = 4091,
  CALL_SYSINFO = 4116,
  CALL_MPROTECT = 4125,
  CALL_SCHED_YIELD = 4162,
  CALL_RT_SIGACTION = 4194,
  CALL_SIGALTSTACK = 4206,
  CALL_MADVISE = 4218,
  CALL_GETTID = 4222,
  CALL_TKILL = 4236,
  CALL_EXIT_GROUP = 4246,
  CALL_PPOLL = 4302,
  CALL_PRLIMIT = 4338,
};

enum {
  GET_TERMINAL_SETTINGS = 0x540D,
  READ_AND_WRITE = 0x3,
  MAP_FLAGS = 0x2 | 0x800 | 0x400,               // private, anonymous, not reserved
  HANDLER_FLAGS = 0x8 | 0x08000000 | 0x40000000, // give facts, use the handler's stack, may nest
  LIMIT_ON_ADDRESS_SPACE = 6,
  SIGNAL_TIME_LIMIT = 30,
};

typedef struct {
  void *base;
  size_t size;
  int flags;
} SignalStack;

typedef struct {
  unsigned flags;
  SignalHandler handler;
  uint32_t mask[4];
  void *restorer; // the kernel has no such field, but qemu writes one
} SignalAction;

#define MACHINE_RETURN_REGISTER "31"
#define MACHINE_ENTRY
#define MACHINE_ENTRY_NAME __start

// The fifth and sixth arguments, on the stack, are those of an anonymous mmap; the other calls
// ignore them. The kernel flags an error in $a3.
static inline long machine_call(long number, long a, long b, long c, long d) {
  register long v0 __asm__("$2") = number;
  register long a0 __asm__("$4") = a;
  register long a1 __asm__("$5") = b;
  register long a2 __asm__("$6") = c;
  register long a3 __asm__("$7") = d;
  __asm__ volatile("addiu $sp, $sp, -32; li $8, -1; sw $8, 16($sp); sw $0, 20($sp);"
                   "syscall; addiu $sp, $sp, 32"
                   : "+r"(v0), "+r"(a3)
                   : "r"(a0), "r"(a1), "r"(a2)
                   : "$1", "$3", "$8", "$9", "$10", "$11", "$12", "$13", "$14", "$15", "$24", "$25",
                     "hi", "lo", "memory");
  return a3 ? -v0 : v0;
}

// Returns the earlier handler.
static inline SignalHandler machine_handle_signal(int signal, SignalHandler handler) {
  SignalAction action = {.handler = handler, .flags = HANDLER_FLAGS}, earlier = {0};
  machine_call(CALL_RT_SIGACTION, signal, (long)&action, (long)&earlier, sizeof action.mask);
  return earlier.handler;
}

static inline _Noreturn void machine_switch_stack(void *top, void (*function)(void)) {
  register void (*t9)(void) __asm__("$25") = function;
  __asm__ volatile("move $sp, %0; move $ra, $0; jr %1" : : "r"(top), "r"(t9) : "memory");
  __builtin_unreachable();
}

static inline void machine_fill(unsigned char *target, unsigned char byte, size_t count) {
  typedef uint32_t __attribute__((may_alias)) Word;
  const unsigned char *end = target + count;
  if ((uintptr_t)target % sizeof(Word) == 0)
    for (; (size_t)(end - target) >= sizeof(Word); target += sizeof(Word))
      *(Word *)target = byte * 0x01010101U;
  while (target < end)
    *target++ = byte;
}
