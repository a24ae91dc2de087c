// Linux on 32-bit x86.
#pragma once

#define MACHINE_RETURN_REGISTER "%eip"
#define MACHINE_SIGNAL_RETURN "movl $173, %eax; int $0x80"

enum {
  CALL_READ = 3,
  CALL_WRITE = 4,
  CALL_IOCTL = 54,
  CALL_OLD_MMAP = 90,
  CALL_MUNMAP = 91,
  CALL_SYSINFO = 116,
  CALL_MPROTECT = 125,
  CALL_SCHED_YIELD = 158,
  CALL_RT_SIGACTION = 174,
  CALL_SIGALTSTACK = 186,
  CALL_MADVISE = 219,
  CALL_GETTID = 224,
  CALL_TKILL = 238,
  CALL_EXIT_GROUP = 252,
  CALL_PPOLL = 309,
  CALL_PRLIMIT = 340,
};

static inline long machine_call(long number, long a, long b, long c, long d) {
  __asm__ volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(c), "S"(d) : "memory");
  return number;
}

#include "runtime/linux/x86_common.h"

#define MACHINE_HAS_OWN_MAP
static inline long machine_map(size_t size) {
  long arguments[] = {0, (long)size, READ_AND_WRITE, MAP_FLAGS, -1, 0};
  return machine_call(CALL_OLD_MMAP, (long)arguments, 0, 0, 0);
}

static inline _Noreturn void machine_switch_stack(void *top, void (*function)(void)) {
  __asm__ volatile("movl %0, %%esp; xorl %%ebp, %%ebp; pushl $0; jmp *%1"
                   :
                   : "c"(top), "d"(function)
                   : "memory");
  __builtin_unreachable();
}
