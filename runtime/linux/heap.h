// The collected heap: one reserved region, cut into chunks. A chunk holds cells of one size, each
// a header and its elements; a large array is one cell over a run of chunks. Nothing ever moves.
#pragma once

#include "runtime/platform.h"

enum { CHUNK_SIZE = 1 << 16 };

typedef struct Chunk {
  char *cells;
  size_t cell_size;
  uint32_t cell_count; // 0 if the chunk is free
  uint32_t pinned_count;
  bool is_live;             // the last collection marked one of its cells
  struct Chunk *first;      // of its run, which the other fields describe; NULL if free
  struct Chunk *next_swept; // among the chunks of its cell size that may have free cells
} Chunk;

typedef struct {
  char *base;
  Chunk *chunks;
  size_t chunk_count;    // that were ever used
  size_t chunk_capacity; // that are reserved
  uint8_t mark;          // of the live arrays; never 0, which new arrays have
} Heap;

extern Heap ppc_heap;
extern char *ppc_stack_top;

// Marks every array that the program can reach. Returns the bytes that it had to keep or scan.
size_t ppc_heap_mark(void);
// Adds `change`, 1 or -1, to the number of times that C holds an array.
void ppc_heap_pin(void *array, int change);
