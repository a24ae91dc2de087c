// Gives the program a large stack, and turns a fault at its end into a run-time error.
#include "runtime/linux/system.h"
#include "runtime/messages.h"

enum { SEGMENTATION_FAULT = 11, NO_ACCESS = 0 };

// No frame is large enough to step over the guard. The handler's own stack lies below it.
enum { HANDLER_STACK_SIZE = 1 << 20, GUARD_SIZE = LARGEST_FRAME, SMALLEST_SIZE = 1 << 20 };
#define STACK_SIZE ((size_t)(sizeof(void *) * 128) << 20)

typedef struct {
  int number, error, code;
  char *address;
} SignalFacts;

const void *ppc_fault_context;
static char *guard, *stack_end;
static void (*main_block)(void);

static void handle_fault(int number, SignalFacts *facts, void *context) {
  (void)number;
  ppc_fault_context = context;
  if ((uintptr_t)facts->address - (uintptr_t)guard < GUARD_SIZE)
    ppc_fail_stack();
  ppc_fail(PPC_MESSAGE_ACCESS, 0, 0, NULL, 0);
}

bool ppc_stack_holds(const void *address) {
  uintptr_t offset = (uintptr_t)address - (uintptr_t)guard;
  bool is_handlers = offset + HANDLER_STACK_SIZE < HANDLER_STACK_SIZE - 2 * sizeof address;
  bool is_programs = offset >= GUARD_SIZE && offset < (uintptr_t)(stack_end - guard);
  return offset % sizeof address == 0 && (is_handlers || is_programs);
}

// It has a public name and no caller, so that a debugger shows it as the outermost frame.
_Noreturn void ppc_run_main_block(void) {
  __asm__(".cfi_undefined " MACHINE_RETURN_REGISTER);
  main_block();
  ppc_flush();
  ppc_platform_exit(0);
}

// The stack and the heap each get a fixed share of a limit, so a higher one never takes from
// either.
_Noreturn void ppc_run(void (*program)(void)) {
  uint64_t share = ppc_system_address_limit() / PPC_STACK_SHARE / PAGE_BYTES * PAGE_BYTES;
  size_t size = share < STACK_SIZE ? (size_t)share : STACK_SIZE;
  char *memory;
  while (!(memory = ppc_system_map(HANDLER_STACK_SIZE + GUARD_SIZE + size))) {
    size /= 2; // an emulator may have less room than its limit says
    if (size < SMALLEST_SIZE)
      ppc_fail_stack();
  }

  guard = memory + HANDLER_STACK_SIZE;
  machine_call(CALL_MPROTECT, (long)guard, GUARD_SIZE, NO_ACCESS, 0);
  SignalStack handler_stack = {.base = memory, .size = HANDLER_STACK_SIZE};
  machine_call(CALL_SIGALTSTACK, (long)&handler_stack, 0, 0, 0);
  machine_handle_signal(SEGMENTATION_FAULT, (SignalHandler)(void (*)(void))handle_fault);
  ppc_catch_interruptions();

  main_block = program;
  char *floor = guard + GUARD_SIZE;
  stack_end = floor + size - 64;
  ppc_visits = (PpcVisit *)stack_end;
  *ppc_visits = (PpcVisit){NULL, ppc_system_thread(), floor};
  // A MIPS routine may write above its frame.
  machine_switch_stack((char *)ppc_visits - 64, ppc_run_main_block);
}
