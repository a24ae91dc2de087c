// The platform layer of a program that has no C library beside it.
#include "runtime/linux/system.h"

bool ppc_platform_write(int descriptor, const char *bytes, size_t count) {
  return ppc_system_write(descriptor, bytes, count);
}

size_t ppc_platform_read(char *bytes, size_t capacity) {
  long count = machine_call(CALL_READ, 0, (long)bytes, (long)capacity, 0);
  return count > 0 ? (size_t)count : 0;
}

_Noreturn void ppc_platform_exit(int status) {
  machine_call(CALL_EXIT_GROUP, status, 0, 0, 0);
  __builtin_unreachable();
}

void ppc_yield(void) {
  ppc_flush();
}
