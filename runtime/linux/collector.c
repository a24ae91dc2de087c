// Finds the reachable arrays. It is conservative: any word on the stack, in a register or in an
// array-typed global that points into an array, or just past it, keeps that array.
#include "runtime/linux/heap.h"
#include "runtime/linux/system.h"

PpcVisit *ppc_visits;

// The compiler puts array-typed globals in one section, and the linker names its ends.
extern void *roots_start[] __asm__("__start_ppc_roots") __attribute__((weak));
extern void *roots_end[] __asm__("__stop_ppc_roots") __attribute__((weak));

#define READS_ANY_WORD __attribute__((no_sanitize("address")))

static bool is_in_heap(const char *address) {
  return (uintptr_t)address - (uintptr_t)ppc_heap.base < (uintptr_t)(ppc_heap.top - ppc_heap.base);
}

// Array types form no cycle, so this recurses only as deep as the deepest type.
static void mark(const PpcHeader *header) {
  if (!is_in_heap((const char *)header)) // nil
    return;
  size_t granule = granule_of(header);
  size_t *marks = &ppc_heap.bits[granule / WORD_BITS].marks;
  if (*marks & granule_bit(granule))
    return;
  *marks |= granule_bit(granule);
  void *const *elements = (void *const *)(header + 1);
  for (int32_t i = 0; header->element == PPC_ARRAYS && i < header->length; i++)
    mark(ppc_header(elements[i]));
}

static void mark_cell_around(const char *address) {
  size_t granule = granule_of(address), word = granule / WORD_BITS;
  size_t starts = ppc_heap.bits[word].starts & (2 * granule_bit(granule) - 1);
  if (!starts && word > 0) {
    word = ppc_heap.bits[word].last_before;
    starts = ppc_heap.bits[word].starts;
  }
  if (!starts)
    return;
  const PpcHeader *header = lowest_cell(word, granule_bit(WORD_BITS - 1) >> __builtin_clzl(starts));
  if (address < (const char *)header + cell_size(header))
    mark(header);
}

// No pointer is to a cell's first byte, so stepping back gives an array its past-the-end address.
READS_ANY_WORD static size_t mark_words(const void *start, const void *end) {
  for (const uintptr_t *word = start; word < (const uintptr_t *)end; word++) {
    const char *inside = (const char *)(*word - 1); // NOLINT(performance-no-int-to-ptr)
    if (is_in_heap(inside))
      mark_cell_around(inside);
  }
  return (uintptr_t)end - (uintptr_t)start;
}

// Another thread's stack pointer is unknown. But each frame holds a return address, so its stack is
// in use only down to the first run of zeros that is longer than any frame.
READS_ANY_WORD static const void *deepest_use(const PpcVisit *visit) {
  const uintptr_t *floor = visit->floor ? visit->floor : ppc_system_stack_floor(visit->thread);
  const uintptr_t *deepest = (const uintptr_t *)visit;
  for (const uintptr_t *word = deepest; word-- > floor;)
    if (*word)
      deepest = word;
    else if ((size_t)(deepest - word) > LARGEST_FRAME / sizeof *word)
      break;
  return deepest;
}

NOINLINE static size_t mark_stacks(void) {
  const void *reached = __builtin_frame_address(0);
  size_t bytes = 0;
  for (const PpcVisit *visit = ppc_visits; visit; visit = visit->earlier) {
    bool is_here = visit->thread == ppc_system_thread();
    bytes += mark_words(is_here ? reached : deepest_use(visit), visit);
    reached = is_here ? visit : reached;
  }
  return bytes;
}

static void mark_pinned(size_t word) {
  for (size_t starts = ppc_heap.bits[word].starts; starts; starts &= starts - 1)
    if (lowest_cell(word, starts)->pins)
      mark(lowest_cell(word, starts));
}

NOINLINE size_t ppc_heap_mark(void) {
  __builtin_unwind_init(); // saves on the stack the registers that callers keep values in
  for (size_t word = 0, last = 0, count = heap_word_count(); word < count; word++) {
    ppc_heap.bits[word].last_before = last;
    last = ppc_heap.bits[word].starts ? word : last;
    if (ppc_heap.pinned_count)
      mark_pinned(word);
  }
  return mark_stacks() + mark_words(roots_start, roots_end);
}

// An array that was pinned too often to count stays for good.
void ppc_heap_pin(void *array, int change) {
  if (!array || !is_in_heap((const char *)ppc_header(array)))
    return;
  PpcHeader *header = ppc_header(array);
  if (header->pins == UINT16_MAX || header->pins + change < 0)
    return;
  header->pins = (uint16_t)(header->pins + change);
  ppc_heap.pinned_count += (size_t)change;
}
