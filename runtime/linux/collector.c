// Finds the reachable arrays. It is conservative: any word on the stack, in a register or in an
// array-typed global that points into an array, or just past it, keeps that array.
#include "runtime/linux/heap.h"

char *ppc_stack_top;

// The compiler puts array-typed globals in one section, and the linker names its ends.
extern void *roots_start[] __asm__("__start_ppc_roots") __attribute__((weak));
extern void *roots_end[] __asm__("__stop_ppc_roots") __attribute__((weak));

// Returns the header of the array that `address` points into, or NULL.
static PpcHeader *find_array(const void *address, Chunk **chunk) {
  // No pointer is to a cell's first byte, and this gives an array its past-the-end address.
  uintptr_t inside = (uintptr_t)address - 1;
  size_t index = (inside - (uintptr_t)ppc_heap.base) / CHUNK_SIZE;
  if (index >= ppc_heap.chunk_count || !ppc_heap.chunks[index].first)
    return NULL;
  *chunk = ppc_heap.chunks[index].first;
  size_t cell = (inside - (uintptr_t)(*chunk)->cells) / (*chunk)->cell_size;
  if (cell >= (*chunk)->cell_count)
    return NULL;
  return (PpcHeader *)((*chunk)->cells + cell * (*chunk)->cell_size);
}

// Array types form no cycle, so this recurses only as deep as the deepest type.
__attribute__((no_sanitize("address"))) static size_t mark_words(void *const *word,
                                                                 void *const *end) {
  size_t bytes = 0;
  for (; word < end; word++) {
    Chunk *chunk;
    PpcHeader *header = find_array(*word, &chunk);
    if (!header || header->mark == ppc_heap.mark)
      continue;
    header->mark = ppc_heap.mark;
    chunk->is_live = true;
    bytes += chunk->cell_size;
    void *const *elements = (void *const *)(header + 1);
    if (header->element == PPC_ARRAYS)
      bytes += mark_words(elements, elements + header->length);
  }
  return bytes;
}

static size_t mark_pinned(const Chunk *chunk) {
  size_t bytes = 0;
  for (size_t cell = 0; cell < chunk->cell_count; cell++) {
    PpcHeader *header = (PpcHeader *)(chunk->cells + cell * chunk->cell_size);
    void *array = header + 1;
    if (header->pins)
      bytes += mark_words(&array, &array + 1);
  }
  return bytes;
}

NOINLINE static size_t mark_stack(void) {
  void *const *bottom = (void *const *)__builtin_frame_address(0);
  return mark_words(bottom, (void *const *)ppc_stack_top) +
         (size_t)(ppc_stack_top - (const char *)bottom);
}

NOINLINE size_t ppc_heap_mark(void) {
  __builtin_unwind_init(); // saves on the stack the registers that callers keep values in
  ppc_heap.mark = ppc_heap.mark % UINT8_MAX + 1;
  for (size_t i = 0; i < ppc_heap.chunk_count; i++)
    ppc_heap.chunks[i].is_live = false;
  size_t bytes = mark_stack() + mark_words(roots_start, roots_end);
  for (size_t i = 0; i < ppc_heap.chunk_count; i++)
    if (ppc_heap.chunks[i].pinned_count)
      bytes += mark_pinned(&ppc_heap.chunks[i]);
  return bytes;
}

// An array that was pinned too often to count stays for good.
void ppc_heap_pin(void *array, int change) {
  Chunk *chunk;
  PpcHeader *header = find_array(array, &chunk);
  if (!header || header->pins == UINT16_MAX || header->pins + change < 0)
    return;
  header->pins = (uint16_t)(header->pins + change);
  chunk->pinned_count += (uint32_t)change;
}
