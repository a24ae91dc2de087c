// Goes from a MIPS frame to its caller's. Nothing links the two, so this reads the routine's
// prologue, which says how large the frame is and where the return address is saved.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint32_t *pc;
  const char *sp;
  const uint32_t *ra; // only at a fault, which may come before the routine has saved it
} MachineFrame;

// The start of the kernel's ucontext.
typedef struct {
  uint32_t flags, link, stack[3];
  struct {
    uint32_t mask, status;
    uint64_t pc, registers[32];
  } machine;
} SignalContext;

// The linker defines these two.
extern const uint32_t __executable_start[], etext[]; // NOLINT(bugprone-reserved-identifier)

__attribute__((always_inline)) static inline MachineFrame machine_first_frame(const void *fault) {
  const SignalContext *context = fault;
  if (context)
    return (MachineFrame){(const uint32_t *)(uintptr_t)context->machine.pc,
                          (const char *)(uintptr_t)context->machine.registers[29],
                          (const uint32_t *)(uintptr_t)context->machine.registers[31]};
  MachineFrame frame = {0};
  __asm__ volatile("1: la %0, 1b; move %1, $sp" : "=r"(frame.pc), "=r"(frame.sp));
  return frame;
}

// Moves to the caller's frame, and returns the address in its code, or NULL.
static inline const char *machine_unwind(MachineFrame *frame, bool (*is_on_stack)(const void *)) {
  // The upper halves of `sw $ra, N($sp)` and `addiu $sp, $sp, N`.
  enum { SAVE_RA = 0xAFBF, MOVE_SP = 0x27BD };
  const uint32_t *at = frame->pc, *ra = frame->ra;
  if (at <= __executable_start || at >= etext || (uintptr_t)at % sizeof *at)
    return NULL;
  while (--at > __executable_start && !(*at >> 16 == MOVE_SP && (int16_t)*at < 0))
    if (*at >> 16 == SAVE_RA && is_on_stack(frame->sp + (int16_t)*at))
      ra = *(const uint32_t *const *)(frame->sp + (int16_t)*at);
  *frame = (MachineFrame){ra, frame->sp - (int16_t)*at, NULL};
  return (const char *)ra;
}
