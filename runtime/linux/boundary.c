// Calls from C, and the arrays that cross.
#include "runtime/linux/heap.h"

static int call_depth;

// Inside a PP program, or inside another call from C, the collector knows its stack already.
void ppc_enter(void *stack_top) {
  if (ppc_stack_top && call_depth == 0)
    return;
  if (call_depth++ == 0)
    ppc_stack_top = stack_top;
}

void ppc_leave(void) {
  if (call_depth == 1)
    ppc_stack_top = NULL;
  call_depth -= call_depth > 0;
  ppc_yield();
}

void *ppc_accept(void *array) {
  return array ? array : PPC_NIL;
}

void ppc_retain(void *array) {
  ppc_heap_pin(array, 1);
}

void ppc_release(void *array) {
  ppc_heap_pin(array, -1);
}

void *ppc_new_array(int32_t length, PpcElement element) {
  ppc_enter(__builtin_frame_address(0));
  void *array = ppc_alloc(length, element, NULL, 0);
  ppc_retain(array);
  ppc_leave();
  return array;
}
