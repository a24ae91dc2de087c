// Starts the runtime inside ppc itself, for the interpreters.
#include "runtime/linux/heap.h"

void ppc_host_start(void *stack_top) {
  ppc_stack_top = stack_top;
}
