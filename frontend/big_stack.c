// The big stack belongs to a thread of its own. Only the pages that get used take memory.
#include "frontend/big_stack.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

// What recursion leaves of the stack is enough for the deepest expression.
#define STACK_SIZE ((size_t)2 << 30)
#define RECURSION_SIZE ((size_t)1 << 30)

bool big_stack_run(void *(*function)(void *), void *argument) {
  void *stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED)
    return false;
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack, STACK_SIZE);
  int error = pthread_create(&thread, &attributes, function, argument);
  if (!error)
    pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
  munmap(stack, STACK_SIZE);
  errno = error;
  return !error;
}

const char *big_stack_recursion_limit(void) {
  return (const char *)__builtin_frame_address(0) - RECURSION_SIZE;
}
