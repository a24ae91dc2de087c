// Linux on x86-64.
#pragma once

#define MACHINE_RETURN_REGISTER "%rip"
#define MACHINE_SIGNAL_RETURN "movl $15, %eax; syscall"

enum {
  CALL_READ = 0,
  CALL_WRITE = 1,
  CALL_MMAP = 9,
  CALL_MPROTECT = 10,
  CALL_MUNMAP = 11,
  CALL_RT_SIGACTION = 13,
  CALL_IOCTL = 16,
  CALL_SCHED_YIELD = 24,
  CALL_MADVISE = 28,
  CALL_SYSINFO = 99,
  CALL_SIGALTSTACK = 131,
  CALL_GETTID = 186,
  CALL_TKILL = 200,
  CALL_EXIT_GROUP = 231,
  CALL_PPOLL = 271,
  CALL_PRLIMIT = 302,
};

// The fifth and sixth arguments are those of an anonymous mmap; the other calls ignore them.
static inline long machine_call(long number, long a, long b, long c, long d) {
  register long fourth __asm__("r10") = d;
  register long fifth __asm__("r8") = -1;
  register long sixth __asm__("r9") = 0;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth), "r"(sixth)
                   : "rcx", "r11", "memory");
  return number;
}

#include "runtime/linux/x86_common.h"

static inline _Noreturn void machine_switch_stack(void *top, void (*function)(void)) {
  __asm__ volatile("movq %0, %%rsp; xorl %%ebp, %%ebp; pushq $0; jmp *%1"
                   :
                   : "c"(top), "d"(function)
                   : "memory");
  __builtin_unreachable();
}
