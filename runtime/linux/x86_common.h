// What Linux on x86 and on x86-64 have in common. It builds on their machine_call.
#pragma once

#include "runtime/linux/generic.h"

// The kernel starts a program without the return address that a C function expects.
#define MACHINE_ENTRY __attribute__((force_align_arg_pointer))

static inline void machine_fill(unsigned char *target, unsigned char byte, size_t count) {
  enum { WORTH_A_STRING_INSTRUCTION = 256 };
  if (count >= WORTH_A_STRING_INSTRUCTION) {
    __asm__ volatile("rep stosb" : "+D"(target), "+c"(count) : "a"(byte) : "memory");
    return;
  }
  for (size_t i = 0; i < count; i++)
    target[i] = byte;
}
