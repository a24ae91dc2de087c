// What Linux on x86 and on Arm have in common: its usual constants and structures, and a chain of
// frame pointers. It builds on their machine_call.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  GET_TERMINAL_SETTINGS = 0x5401,
  READ_AND_WRITE = 0x3,
  MAP_FLAGS = 0x2 | 0x20 | 0x4000, // private, anonymous, not reserved
  // Give facts, use the handler's stack, may nest, and returns through the restorer.
  HANDLER_FLAGS = 0x4 | 0x08000000 | 0x40000000 | 0x04000000,
  LIMIT_ON_ADDRESS_SPACE = 9,
  SIGNAL_TIME_LIMIT = 24,
};

typedef struct {
  void *base;
  int flags;
  size_t size;
} SignalStack;

typedef struct {
  SignalHandler handler;
  unsigned long flags;
  void (*restorer)(void);
  uint32_t mask[2];
} SignalAction;

__attribute__((naked)) static void machine_return_from_signal(void) {
  __asm__(MACHINE_SIGNAL_RETURN);
}

// Returns the earlier handler.
static inline SignalHandler machine_handle_signal(int signal, SignalHandler handler) {
  SignalAction action = {handler, HANDLER_FLAGS, machine_return_from_signal, {0}}, earlier = {0};
  machine_call(CALL_RT_SIGACTION, signal, (long)&action, (long)&earlier, sizeof action.mask);
  return earlier.handler;
}

#define MACHINE_ENTRY_NAME _start

// Each frame pointer points to the caller's, beside the return address, even past a signal.
typedef void *const *MachineFrame;

__attribute__((always_inline)) static inline MachineFrame machine_first_frame(const void *fault) {
  (void)fault;
  return __builtin_frame_address(0);
}

// Moves to the caller's frame, and returns the address in its code, or NULL. C need not keep the
// chain, so each link is checked.
static inline const char *machine_unwind(MachineFrame *frame, bool (*is_on_stack)(const void *)) {
  MachineFrame own = *frame;
  if (!own || !is_on_stack(own))
    return NULL;
  *frame = own[0] > (const void *)own ? own[0] : NULL;
  return own[1];
}
