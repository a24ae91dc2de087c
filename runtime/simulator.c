// The platform layer for SPIM and MARS. Their system calls print integers and text in one
// instruction, so output needs no buffer; and memory is never collected.
#include "runtime/platform.h"

enum {
  PRINT_INTEGER = 1,
  SBRK = 9,
  PRINT_CHARACTER = 11,
  READ = 14,
  WRITE = 15,
  EXIT_WITH_STATUS = 17,
};

// Asking either simulator for more than it has by default ends the program with status 0.
enum { SPIM_HEAP_END = 0x10100000, MARS_HEAP_START = 0x10040000, MARS_HEAP_END = 0x10400000 - 4 };

#define INLINE __attribute__((always_inline))

// Printing leaves all registers as they were.
INLINE static inline void print(int service, intptr_t argument) {
  register int v0 __asm__("$2") = service;
  register intptr_t a0 __asm__("$4") = argument;
  __asm__ volatile("syscall" : : "r"(v0), "r"(a0) : "memory");
}

INLINE static inline intptr_t grow_heap(size_t size) {
  register intptr_t v0 __asm__("$2") = SBRK;
  register size_t a0 __asm__("$4") = size;
  __asm__ volatile("syscall" : "+r"(v0) : "r"(a0) : "memory");
  return v0;
}

INLINE static inline intptr_t transfer(int service, int descriptor, const char *bytes,
                                       size_t count) {
  register intptr_t v0 __asm__("$2") = service;
  register int a0 __asm__("$4") = descriptor;
  register const char *a1 __asm__("$5") = bytes;
  register size_t a2 __asm__("$6") = count;
  __asm__ volatile("syscall" : "+r"(v0) : "r"(a0), "r"(a1), "r"(a2) : "memory");
  return v0;
}

INLINE void ppc_write_integer(int32_t value) {
  print(PRINT_INTEGER, value);
}

// MARS would re-encode a byte beyond ASCII if it were printed as a character or in a string.
INLINE void ppc_write_text(const char *text, int32_t length) {
  transfer(WRITE, STANDARD_OUTPUT, text, (size_t)length);
}

INLINE void ppc_write_char(int32_t code) {
  static char byte;
  if ((uint32_t)code < 0x80) {
    print(PRINT_CHARACTER, code);
  } else {
    byte = (char)code;
    ppc_write_text(&byte, 1);
  }
}

INLINE void ppc_writeln_integer(int32_t value) {
  ppc_write_integer(value);
  ppc_write_char('\n');
}

INLINE void ppc_flush(void) {}

INLINE void ppc_collect_always(void) {}

bool ppc_platform_write(int descriptor, const char *bytes, size_t count) {
  return transfer(WRITE, descriptor, bytes, count) >= 0;
}

size_t ppc_platform_read(char *bytes, size_t capacity) {
  intptr_t count = transfer(READ, 0, bytes, capacity);
  return count > 0 ? (size_t)count : 0;
}

_Noreturn void ppc_platform_exit(int status) {
  print(EXIT_WITH_STATUS, status);
  __builtin_unreachable();
}

PpcHeader *ppc_platform_allocate(size_t size) {
  static size_t room = SIZE_MAX;
  if (room == SIZE_MAX) {
    intptr_t start = grow_heap(0);
    room = (size_t)((start < MARS_HEAP_START ? SPIM_HEAP_END : MARS_HEAP_END) - start);
  }
  size = (size + 3) & ~(size_t)3;
  if (size > room)
    return NULL;
  room -= size;
  return (PpcHeader *)grow_heap(size); // NOLINT(performance-no-int-to-ptr)
}
