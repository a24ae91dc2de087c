// Calls from C, and the arrays that cross.
#include "runtime/linux/heap.h"
#include "runtime/linux/system.h"

#include <stdatomic.h>

// Several threads may be inside ppc_new_array and ppc_release at once.
static atomic_flag is_busy;

static void wait_for_turn(void) {
  while (atomic_flag_test_and_set(&is_busy))
    machine_call(CALL_SCHED_YIELD, 0, 0, 0, 0);
}

void ppc_enter(PpcVisit *visit) {
  *visit = (PpcVisit){ppc_visits, ppc_system_thread(), NULL};
  ppc_visits = visit;
}

// Threads that take turns need not leave in the order in which they came.
void ppc_leave(PpcVisit *visit) {
  PpcVisit **link = &ppc_visits;
  while (*link != visit)
    link = &(*link)->earlier;
  *link = visit->earlier;
  ppc_yield();
}

void *ppc_accept(void *array) {
  return array ? array : PPC_NIL;
}

void ppc_retain(void *array) {
  ppc_heap_pin(array, 1);
}

FOR_C void ppc_release(void *array) {
  wait_for_turn();
  ppc_heap_pin(array, -1);
  atomic_flag_clear(&is_busy);
}

FOR_C void *ppc_new_array(int32_t length, PpcElement element) {
  wait_for_turn();
  void *array = ppc_alloc(length, element, NULL, 0);
  ppc_retain(array);
  atomic_flag_clear(&is_busy);
  return array;
}
