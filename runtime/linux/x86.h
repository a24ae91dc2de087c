// Linux on 32-bit x86.
#pragma once

#include "runtime/linux/x86_common.h"

#define MACHINE_RETURN_REGISTER "%eip"

enum {
  CALL_READ = 3,
  CALL_WRITE = 4,
  CALL_IOCTL = 54,
  CALL_OLD_MMAP = 90,
  CALL_SYSINFO = 116,
  CALL_MPROTECT = 125,
  CALL_RT_SIGACTION = 174,
  CALL_SIGALTSTACK = 186,
  CALL_MADVISE = 219,
  CALL_EXIT_GROUP = 252,
};

static inline long machine_call(long number, long a, long b, long c, long d) {
  __asm__ volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(c), "S"(d) : "memory");
  return number;
}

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
