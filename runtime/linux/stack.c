// Gives the program a large stack, and turns a fault at its end into a run-time error.
#include "runtime/linux/heap.h"
#include "runtime/linux/system.h"
#include "runtime/messages.h"

enum { SEGMENTATION_FAULT = 11, NO_ACCESS = 0 };

// No frame is large enough to step over the guard. The handler's own stack lies below it.
enum { HANDLER_STACK_SIZE = 1 << 20, GUARD_SIZE = 16 << 20, SMALLEST_SIZE = 32 << 20 };
#define STACK_SIZE ((size_t)(sizeof(void *) * 128) << 20)

typedef struct {
  int number, error, code;
  char *address;
} SignalFacts;

static char *guard;
static void (*main_block)(void);

static void handle_fault(int number, SignalFacts *facts, void *context) {
  (void)number;
  (void)context;
  if ((uintptr_t)facts->address - (uintptr_t)guard < GUARD_SIZE)
    ppc_fail_stack();
  ppc_fail(PPC_MESSAGE_ACCESS, 0, 0, NULL, 0);
}

// It has a public name and no caller, so that a debugger shows it as the outermost frame.
_Noreturn void ppc_run_main_block(void) {
  __asm__(".cfi_undefined " MACHINE_RETURN_REGISTER);
  main_block();
  ppc_flush();
  ppc_platform_exit(0);
}

_Noreturn void ppc_run(void (*program)(void)) {
  size_t size = STACK_SIZE;
  char *memory = ppc_system_map(size);
  while (!memory && size > SMALLEST_SIZE) // under `ulimit -v`
    memory = ppc_system_map(size /= 2);
  if (!memory)
    ppc_fail_stack();

  guard = memory + HANDLER_STACK_SIZE;
  machine_call(CALL_MPROTECT, (long)guard, GUARD_SIZE, NO_ACCESS, 0);
  SignalStack handler_stack = {.base = memory, .size = HANDLER_STACK_SIZE};
  machine_call(CALL_SIGALTSTACK, (long)&handler_stack, 0, 0, 0);
  SignalAction action = {.handler = (void (*)(void))handle_fault, .flags = HANDLER_FLAGS};
  machine_call(CALL_RT_SIGACTION, SEGMENTATION_FAULT, (long)&action, 0, sizeof action.mask);

  main_block = program;
  ppc_stack_top = memory + size - 64; // a MIPS routine may write above its frame
  machine_switch_stack(ppc_stack_top, ppc_run_main_block);
}
