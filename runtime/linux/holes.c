// The heap's free runs, in segregated lists: eight for each power of two. Any size of cell can use
// any hole that is large enough, so arrays of one size never strand memory that another needs.
#include "runtime/linux/heap.h"
#include "runtime/linux/system.h"

enum { STEP_BITS = 3, STEPS = 1 << STEP_BITS, LIST_COUNT = STEPS * WORD_BITS };

// It stands in the hole's own first bytes.
typedef struct Hole {
  struct Hole *next;
  char *end;
} Hole;

static struct {
  Hole *first, *last;
} lists[LIST_COUNT];
static size_t lists_in_use; // the later ones are empty

static size_t list_for(size_t size) {
  size_t power = WORD_BITS - 1 - (size_t)__builtin_clzl(size);
  return power * STEPS + (size >> (power - STEP_BITS)) % STEPS;
}

static size_t size_of(const Hole *hole) {
  return hole ? (size_t)(hole->end - (const char *)hole) : 0;
}

void ppc_holes_forget(void) {
  for (; lists_in_use > 0; lists_in_use--)
    lists[lists_in_use - 1].first = NULL;
}

void ppc_holes_add(Span span) {
  if (span.start == span.end)
    return;
  Hole *hole = (Hole *)span.start;
  *hole = (Hole){NULL, span.end};
  size_t list = list_for(size_of(hole));
  *(lists[list].first ? &lists[list].last->next : &lists[list].first) = hole;
  lists[list].last = hole;
  if (list >= lists_in_use)
    lists_in_use = list + 1;
}

Span ppc_holes_take(size_t least, size_t most) {
  for (size_t list = list_for(least); list < lists_in_use; list++) {
    Hole *hole = lists[list].first;
    if (size_of(hole) < least)
      continue;
    lists[list].first = hole->next;
    Span taken = {(char *)hole, size_of(hole) > most ? (char *)hole + most : hole->end};
    ppc_holes_add((Span){taken.end, hole->end});
    return taken;
  }
  return (Span){NULL, NULL};
}

void ppc_holes_release(void) {
  for (size_t list = list_for(PAGE_BYTES); list < lists_in_use; list++)
    for (Hole *hole = lists[list].first; hole; hole = hole->next)
      ppc_system_release((char *)(hole + 1), hole->end);
}
