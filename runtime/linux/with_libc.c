// The platform layer of a program that shares its input and output with C's stdio.
#include "runtime/linux/system.h"

// The runtime is built without any header of the C library.
int fflush(void *stream);
int getchar(void);
int ungetc(int byte, void *stream);
_Noreturn void exit(int status);
extern void *stdin;

void ppc_program(void);

bool ppc_platform_write(int descriptor, const char *bytes, size_t count) {
  fflush(NULL); // what C has printed comes first
  return ppc_system_write(descriptor, bytes, count);
}

// One byte at a time, so that the rest stays with stdio for C to read.
size_t ppc_platform_read(char *bytes, size_t capacity) {
  fflush(NULL);
  int byte = capacity ? getchar() : -1;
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

int main(void) {
  ppc_run(ppc_program);
}
