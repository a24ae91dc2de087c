// What a C library would otherwise provide: the entry point, and the functions that LLVM calls.
#include "runtime/linux/system.h"

void program(void) __asm__("main");

MACHINE_ENTRY _Noreturn void MACHINE_ENTRY_NAME(void) {
  ppc_run(program);
}

void *memset(void *target, int byte, size_t count) {
  machine_fill(target, (unsigned char)byte, count);
  return target;
}

void *memcpy(void *restrict target, const void *restrict source, size_t count) {
  for (size_t i = 0; i < count; i++)
    ((char *)target)[i] = ((const char *)source)[i];
  return target;
}

void *memmove(void *target, const void *source, size_t count) {
  if ((uintptr_t)target - (uintptr_t)source >= count)
    for (size_t i = 0; i < count; i++)
      ((char *)target)[i] = ((const char *)source)[i];
  else
    for (size_t i = count; i > 0; i--)
      ((char *)target)[i - 1] = ((const char *)source)[i - 1];
  return target;
}
