// The collected heap: one reserved region in which nothing ever moves. It is counted in granules of
// 16 bytes. A cell is a header and its elements, and takes a whole number of granules.
#pragma once

#include "runtime/platform.h"

enum { GRANULE = 16, WORD_BITS = 8 * sizeof(size_t) };

// A bit for each of WORD_BITS granules in a row.
typedef struct {
  size_t starts;      // a cell starts there
  size_t marks;       // the collection in progress has reached that cell
  size_t last_before; // during a collection: the nearest earlier Bits with a start, or else 0
} Bits;

typedef struct {
  char *base; // the first cell's header
  char *top;  // no cell lies above it
  char *end;  // of the region
  Bits *bits;
  size_t pinned_count;
} Heap;

extern Heap ppc_heap;

static inline size_t granule_of(const void *address) {
  return (size_t)((const char *)address - ppc_heap.base) / GRANULE;
}

static inline size_t granule_bit(size_t granule) {
  return (size_t)1 << granule % WORD_BITS;
}

// The cell of the lowest bit that is set among `bits`, which are those of ppc_heap.bits[word].
static inline PpcHeader *lowest_cell(size_t word, size_t bits) {
  return (PpcHeader *)(ppc_heap.base + (word * WORD_BITS + (size_t)__builtin_ctzl(bits)) * GRANULE);
}

static inline size_t heap_word_count(void) {
  return (granule_of(ppc_heap.top) + WORD_BITS - 1) / WORD_BITS;
}

static inline size_t cell_size(const PpcHeader *header) {
  size_t size = ppc_array_size(header->length, header->element);
  return (size + GRANULE - 1) & ~(size_t)(GRANULE - 1);
}

// collector.c
// Marks every array that the program can reach. Returns the bytes of stack that it had to scan.
size_t ppc_heap_mark(void);
// Adds `change`, 1 or -1, to the number of times that C holds an array.
void ppc_heap_pin(void *array, int change);

// holes.c: the free runs between cells.
typedef struct {
  char *start, *end;
} Span;

void ppc_holes_forget(void);
// Holes of one size are taken in the order in which they were added.
void ppc_holes_add(Span span);
// Takes the first `most` bytes, or else all, of one of the smallest holes that hold `least` bytes.
// The span is empty if there is none.
Span ppc_holes_take(size_t least, size_t most);
// Gives the holes' pages back to the system.
void ppc_holes_release(void);
