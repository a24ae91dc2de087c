// The allocator. Each cell size bumps a pointer through a run of free cells, which was zeroed in
// one go. Sweeping is lazy: the next run is looked for only when this one is used up.
#include "runtime/linux/heap.h"

#include "runtime/linux/system.h"

// Small cells grow in steps of 16 bytes. Medium ones are odd multiples of a cache line, so that
// the rows of a matrix do not compete for the same cache sets.
enum {
  CACHE_LINE = 64,
  SMALL_STEP = 16,
  LARGEST_SMALL = 512,
  MEDIUM_STEP = 2 * CACHE_LINE,
  LARGEST_MEDIUM = CHUNK_SIZE / 4 - CACHE_LINE,
  FIRST_MEDIUM_CLASS = LARGEST_SMALL / SMALL_STEP,
  CLASS_COUNT = FIRST_MEDIUM_CLASS + LARGEST_MEDIUM / MEDIUM_STEP + 1,
};

// The heap grows by this much, or by as much as is live, between collections.
enum { LEAST_BUDGET = 4 << 20, LARGE_PAGE = 2 << 20, SMALL_PAGED_SIZE = 256 << 10 };

typedef struct {
  char *next, *limit; // the current run
  char *unswept;      // in `chunk`; NULL for its first cell
  Chunk *chunk;       // the head of the chunks that may have free cells
} SizeClass;

Heap ppc_heap;
static SizeClass classes[CLASS_COUNT];
static size_t first_candidate; // no chunk below it is considered until the next collection
static size_t spent, budget = LEAST_BUDGET;
static bool collects_always;

static size_t class_index(size_t size) {
  if (LIKELY(size <= LARGEST_SMALL))
    return (size - 1) / SMALL_STEP;
  return FIRST_MEDIUM_CLASS + (size + CACHE_LINE - 1) / MEDIUM_STEP;
}

static size_t cell_size_for(size_t size) {
  if (LIKELY(size <= LARGEST_SMALL))
    return (size + SMALL_STEP - 1) & ~(size_t)(SMALL_STEP - 1);
  return (size + CACHE_LINE - 1) / MEDIUM_STEP * MEDIUM_STEP + CACHE_LINE;
}

// Reserving no more than the machine has makes running out an error of ours, not a killed process.
static bool reserve(void) {
  uint64_t memory = ppc_system_memory_size();
  size_t size = memory < SIZE_MAX / 2 ? (size_t)memory : SIZE_MAX / 2;
  for (; size >= LEAST_BUDGET; size -= size / 8) {
    size_t capacity = size / CHUNK_SIZE;
    size_t table_size = capacity * sizeof(Chunk);
    char *region = ppc_system_map(table_size + SMALL_PAGED_SIZE + LARGE_PAGE + size);
    if (!region)
      continue;
    // A program with few arrays should not pay for zeroing a large page.
    char *large_pages = region + table_size + SMALL_PAGED_SIZE;
    large_pages += -(uintptr_t)large_pages % LARGE_PAGE;
    ppc_system_prefer_large_pages(large_pages, size - size % LARGE_PAGE);
    ppc_heap = (Heap){large_pages - SMALL_PAGED_SIZE, (Chunk *)region, 0, capacity, 1};
    return true;
  }
  return false;
}

static char *chunk_start(const Chunk *chunk) {
  return ppc_heap.base + (size_t)(chunk - ppc_heap.chunks) * CHUNK_SIZE;
}

// Makes a use of an array that was wrongly freed show at once.
static void spoil_dead_cells(const Chunk *chunk) {
  for (size_t i = 0; i < chunk->cell_count; i++) {
    PpcHeader *header = (PpcHeader *)(chunk->cells + i * chunk->cell_size);
    if (header->mark != ppc_heap.mark && header->length > 0) {
      __builtin_memset(header + 1, 0xA5, chunk->cell_size - sizeof *header);
      header->length = 0;
    }
  }
}

static void collect(void) {
  size_t live = ppc_heap_mark();
  budget = collects_always ? 0 : live > LEAST_BUDGET ? live : LEAST_BUDGET;
  spent = first_candidate = 0;
  __builtin_memset(classes, 0, sizeof classes);
  for (size_t i = ppc_heap.chunk_count; i-- > 0;) {
    Chunk *chunk = &ppc_heap.chunks[i];
    if (collects_always)
      spoil_dead_cells(chunk);
    if (chunk->first && !chunk->first->is_live) {
      *chunk = (Chunk){0};
    } else if (chunk->cell_count > 1) {
      SizeClass *class = &classes[class_index(chunk->cell_size)];
      chunk->next_swept = class->chunk;
      class->chunk = chunk;
    }
  }
}

// Returns the first of `count` free chunks in a row, or NULL.
static Chunk *take_chunks(size_t count) {
  size_t start = first_candidate;
  for (size_t i = start; i < start + count && i < ppc_heap.chunk_count; i++)
    if (ppc_heap.chunks[i].first)
      start = i + 1;
  if (count > ppc_heap.chunk_capacity - start)
    return NULL;
  first_candidate = start + count;
  for (size_t i = start; i < start + count; i++)
    ppc_heap.chunks[i].first = &ppc_heap.chunks[start];
  return &ppc_heap.chunks[start];
}

// Returns a run of chunks with zeroed cells: as many as fit in one chunk, or one large one.
static Chunk *new_cells(size_t cell_size) {
  bool is_large = cell_size > LARGEST_MEDIUM;
  // Elements start on a cache line; large arrays on differing ones, again to spare the cache.
  size_t lines = is_large ? 1 + first_candidate * 5 % 61 : 1;
  size_t offset = lines * CACHE_LINE - sizeof(PpcHeader);
  size_t run_length = (offset + cell_size + CHUNK_SIZE - 1) / CHUNK_SIZE;
  Chunk *chunk = take_chunks(run_length);
  if (!chunk)
    return NULL;
  chunk->cells = chunk_start(chunk) + offset;
  chunk->cell_size = cell_size;
  chunk->cell_count = is_large ? 1 : (uint32_t)((CHUNK_SIZE - offset) / cell_size);

  // Pages that were never used are zero already.
  char *end = chunk->cells + chunk->cell_count * cell_size;
  char *untouched = ppc_heap.base + ppc_heap.chunk_count * CHUNK_SIZE;
  if (chunk->cells < untouched)
    __builtin_memset(chunk->cells, 0, (size_t)((end < untouched ? end : untouched) - chunk->cells));
  if (first_candidate > ppc_heap.chunk_count)
    ppc_heap.chunk_count = first_candidate;
  spent += run_length * CHUNK_SIZE;
  return chunk;
}

// Makes the next unmarked cells of `class` its current run. Returns false if there are none.
static bool sweep(SizeClass *class) {
  for (; class->chunk; class->chunk = class->chunk->next_swept, class->unswept = NULL) {
    const Chunk *chunk = class->chunk;
    char *end = chunk->cells + chunk->cell_count * chunk->cell_size;
    char *cell = class->unswept ? class->unswept : chunk->cells;
    while (cell < end && ((PpcHeader *)cell)->mark == ppc_heap.mark)
      cell += chunk->cell_size;
    class->next = cell;
    while (cell < end && ((PpcHeader *)cell)->mark != ppc_heap.mark)
      cell += chunk->cell_size;
    class->limit = class->unswept = cell;
    if (class->next < class->limit) {
      __builtin_memset(class->next, 0, (size_t)(class->limit - class->next));
      spent += (size_t)(class->limit - class->next);
      return true;
    }
  }
  return false;
}

static PpcHeader *allocate_without_collecting(size_t size) {
  if (size > LARGEST_MEDIUM) {
    const Chunk *chunk = new_cells(size);
    return chunk ? (PpcHeader *)chunk->cells : NULL;
  }
  SizeClass *class = &classes[class_index(size)];
  size_t cell_size = cell_size_for(size);
  if (!sweep(class)) {
    const Chunk *chunk = new_cells(cell_size);
    if (!chunk)
      return NULL;
    class->next = chunk->cells;
    class->limit = chunk->cells + chunk->cell_count * cell_size;
  }
  PpcHeader *cell = (PpcHeader *)class->next;
  class->next = collects_always ? class->limit : class->next + cell_size;
  return cell;
}

NOINLINE static PpcHeader *allocate_slowly(size_t size) {
  if (!ppc_heap.base && !reserve())
    return NULL;
  PpcHeader *cell = spent + size <= budget ? allocate_without_collecting(size) : NULL;
  if (cell)
    return cell;
  collect();
  return allocate_without_collecting(size);
}

PpcHeader *ppc_platform_allocate(size_t size) {
  if (LIKELY(size <= LARGEST_MEDIUM)) {
    SizeClass *class = &classes[class_index(size)];
    char *cell = class->next;
    if (LIKELY(cell != class->limit)) {
      class->next = cell + cell_size_for(size);
      return (PpcHeader *)cell;
    }
  }
  return allocate_slowly(size);
}

void ppc_collect_always(void) {
  collects_always = true;
  budget = 0;
}
