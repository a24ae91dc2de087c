// What Linux on x86 and on x86-64 have in common.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
  GET_TERMINAL_SETTINGS = 0x5401,
  READ_AND_WRITE = 0x3,
  MAP_FLAGS = 0x2 | 0x20 | 0x4000, // private, anonymous, not reserved
  // Give facts, use the handler's stack, and claim a way to return, which is never taken.
  HANDLER_FLAGS = 0x4 | 0x08000000 | 0x04000000,
};

typedef struct {
  void *base;
  int flags;
  size_t size;
} SignalStack;

typedef struct {
  void (*handler)(void);
  unsigned long flags;
  void (*restorer)(void);
  uint32_t mask[2];
} SignalAction;

// The kernel starts a program without the return address that a C function expects.
#define MACHINE_ENTRY __attribute__((force_align_arg_pointer))
#define MACHINE_ENTRY_NAME _start

static inline void machine_fill(unsigned char *target, unsigned char byte, size_t count) {
  enum { WORTH_A_STRING_INSTRUCTION = 256 };
  if (count >= WORTH_A_STRING_INSTRUCTION) {
    __asm__ volatile("rep stosb" : "+D"(target), "+c"(count) : "a"(byte) : "memory");
    return;
  }
  for (size_t i = 0; i < count; i++)
    target[i] = byte;
}
