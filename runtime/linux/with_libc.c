// The platform layer of a program that shares its input and output with C's stdio.
#include "runtime/linux/system.h"

// The runtime is built without any header of the C library.
int fflush(void *stream);
int getchar(void);
int ungetc(int byte, void *stream);
_Noreturn void exit(int status);
int ferror(void *stream);
void clearerr(void *stream);
int *error_number(void) __asm__("__errno_location");
uintptr_t pthread_self(void);
int pthread_getattr_np(uintptr_t thread, void *attributes);
int pthread_attr_getstack(const void *attributes, void **floor, size_t *size);
int pthread_attr_destroy(void *attributes);
extern void *stdin;

// For malloc, and the stacks of a few threads.
const size_t ppc_room_for_others = 48 << 20;

void ppc_program(void);

long ppc_platform_write(int descriptor, const char *bytes, size_t count) {
  fflush(NULL); // what C has printed comes first
  return ppc_system_write(descriptor, bytes, count);
}

static bool should_read_again(void) {
  int error = *error_number();
  return ferror(stdin) && (error == ERROR_WOULD_BLOCK || error == ERROR_INTERRUPTED);
}

// One byte at a time, so that the rest stays with stdio for C to read.
size_t ppc_platform_read(char *bytes, size_t capacity) {
  fflush(NULL);
  int byte = capacity ? getchar() : -1;
  for (; byte < 0 && should_read_again(); byte = getchar()) {
    clearerr(stdin);
    ppc_system_wait(STANDARD_INPUT, WAIT_TO_READ, FOR_EVER);
  }
  *bytes = (char)byte;
  return byte >= 0;
}

_Noreturn void ppc_platform_exit(int status) {
  exit(status);
}

void ppc_yield(void) {
  ppc_flush();
  int lookahead = ppc_input_take_lookahead();
  if (lookahead >= 0)
    ungetc(lookahead, stdin);
}

uintptr_t ppc_system_thread(void) {
  return pthread_self();
}

const void *ppc_system_stack_floor(uintptr_t thread) {
  long attributes[16]; // more than a pthread_attr_t takes
  void *floor;
  size_t size;
  pthread_getattr_np(thread, attributes);
  pthread_attr_getstack(attributes, &floor, &size);
  pthread_attr_destroy(attributes);
  return floor;
}

int main(void) {
  ppc_run(ppc_program);
}
