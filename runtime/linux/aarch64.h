// Linux on 64-bit Arm.
#pragma once

#define MACHINE_RETURN_REGISTER "x30"
#define MACHINE_SIGNAL_RETURN "mov x8, #139; svc #0"
#define MACHINE_ENTRY
#define MACHINE_PAGE_BYTES 65536 // the largest that a kernel may use

enum {
  CALL_IOCTL = 29,
  CALL_READ = 63,
  CALL_WRITE = 64,
  CALL_PPOLL = 73,
  CALL_EXIT_GROUP = 94,
  CALL_SCHED_YIELD = 124,
  CALL_TKILL = 130,
  CALL_SIGALTSTACK = 132,
  CALL_RT_SIGACTION = 134,
  CALL_GETTID = 178,
  CALL_SYSINFO = 179,
  CALL_MUNMAP = 215,
  CALL_MMAP = 222,
  CALL_MPROTECT = 226,
  CALL_MADVISE = 233,
  CALL_PRLIMIT = 261,
};

// The fifth and sixth arguments are those of an anonymous mmap; the other calls ignore them.
static inline long machine_call(long number, long a, long b, long c, long d) {
  register long x8 __asm__("x8") = number;
  register long x0 __asm__("x0") = a;
  register long x1 __asm__("x1") = b;
  register long x2 __asm__("x2") = c;
  register long x3 __asm__("x3") = d;
  register long x4 __asm__("x4") = -1;
  register long x5 __asm__("x5") = 0;
  __asm__ volatile("svc #0"
                   : "+r"(x0)
                   : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                   : "memory");
  return x0;
}

#include "runtime/linux/generic.h"

static inline _Noreturn void machine_switch_stack(void *top, void (*function)(void)) {
  register void (*x16)(void) __asm__("x16") = function;
  __asm__ volatile("mov sp, %0; mov x29, xzr; mov x30, xzr; br %1"
                   :
                   : "r"(top), "r"(x16)
                   : "memory");
  __builtin_unreachable();
}

static inline void machine_fill(unsigned char *target, unsigned char byte, size_t count) {
  for (size_t i = 0; i < count; i++)
    target[i] = byte;
}
