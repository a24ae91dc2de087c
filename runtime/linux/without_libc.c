// The platform layer of a program that has no C library beside it, and so a single thread.
#include "runtime/linux/system.h"

const size_t ppc_room_for_others = 0;

long ppc_platform_write(int descriptor, const char *bytes, size_t count) {
  return ppc_system_write(descriptor, bytes, count);
}

size_t ppc_platform_read(char *bytes, size_t capacity) {
  long count = ppc_system_read(bytes, capacity);
  return count > 0 ? (size_t)count : 0;
}

_Noreturn void ppc_platform_exit(int status) {
  machine_call(CALL_EXIT_GROUP, status, 0, 0, 0);
  __builtin_unreachable();
}

void ppc_yield(void) {
  ppc_flush();
}

uintptr_t ppc_system_thread(void) {
  return 0;
}

const void *ppc_system_stack_floor(uintptr_t thread) {
  (void)thread;
  __builtin_unreachable();
}
