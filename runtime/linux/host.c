// The platform layer inside ppc itself, for the interpreters.
#include "runtime/interpreter.h"
#include "runtime/linux/system.h"

#include <setjmp.h>
#include <stdlib.h>

const size_t ppc_room_for_others = 16 << 20;

static const PpcConsole *console; // NULL for the process's own streams
static jmp_buf ending;

long ppc_platform_write(int descriptor, const char *bytes, size_t count) {
  if (!console)
    return ppc_system_write(descriptor, bytes, count);
  (descriptor == STANDARD_OUTPUT ? console->write : console->report)(console->context, bytes,
                                                                     count);
  return (long)count;
}

size_t ppc_platform_read(char *bytes, size_t capacity) {
  long count = console ? (long)console->read(console->context, bytes, capacity)
                       : ppc_system_read(bytes, capacity);
  return count > 0 ? (size_t)count : 0;
}

_Noreturn void ppc_platform_exit(int status) {
  longjmp(ending, 1 + status);
}

uintptr_t ppc_system_thread(void) {
  return 0;
}

const void *ppc_system_stack_floor(uintptr_t thread) {
  (void)thread;
  abort(); // there is one thread
}

// This frame and the program's lie below the visit, wherever a sanitizer keeps variables.
NOINLINE static int run_until_exit(void (*program)(void *), void *argument) {
  int ended = setjmp(ending);
  if (ended)
    return ended - 1;
  program(argument);
  ppc_flush();
  return 0;
}

int ppc_interpreter_run(const PpcConsole *chosen, void (*program)(void *), void *argument) {
  ppc_visits = __builtin_alloca(sizeof(PpcVisit));
  *ppc_visits = (PpcVisit){0};
  console = chosen;
  if (!console)
    ppc_catch_interruptions();
  ppc_input_reset();
  int status = run_until_exit(program, argument);
  ppc_visits = NULL;
  return status;
}
