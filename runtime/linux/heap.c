// The allocator. Small cells bump a pointer through a run that was zeroed in one go; a larger cell
// takes a run of its own. Runs come from the holes that the last collection left, or from the top.
#include "runtime/linux/heap.h"

#include "runtime/linux/system.h"

enum { LARGEST_SMALL = 512, SMALL_RUN = 32 << 10, CACHE_LINE = 64 };

// Between collections the heap hands out a budget: enough to pay for marking, but no more than is
// live. Marking costs by the cell and by the address, so large arrays of integers count for less.
enum { LEAST_BUDGET = 4 << 20, INTEGER_DISCOUNT = 4 };
enum { LARGE_PAGE = 2 << 20, SMALL_PAGED_SIZE = 256 << 10 };

Heap ppc_heap;
static Span small_run;
static char *untouched; // from here on, the pages are still zero
static size_t spent, budget = LEAST_BUDGET, most_live;
static bool has_released; // the holes, since the last collection
static PpcCollecting collecting;

static size_t bits_size_for(size_t size) {
  return (size / GRANULE / WORD_BITS + 1) * sizeof(Bits);
}

// Under a limit on address space, what was mapped beyond the heap's own needs is left to others.
static Span map_for(size_t size) {
  size_t whole = bits_size_for(size) + SMALL_PAGED_SIZE + LARGE_PAGE + size;
  whole += -whole % PAGE_BYTES;
  char *region = ppc_system_map(whole + ppc_room_for_others);
  if (!region)
    return (Span){NULL, NULL};
  ppc_system_unmap(region + whole, region + whole + ppc_room_for_others);
  return (Span){region, region + whole};
}

// A binary search, since an emulator takes long to refuse.
static size_t largest_size_below(size_t too_large) {
  size_t fits = 0;
  while (too_large - fits > LARGE_PAGE) {
    size_t size = fits + (too_large - fits) / LARGE_PAGE / 2 * LARGE_PAGE;
    Span trial = map_for(size);
    ppc_system_unmap(trial.start, trial.end);
    *(trial.start ? &fits : &too_large) = size;
  }
  return fits;
}

// Reserving no more than the machine has makes running out an error of ours, not a killed process.
static bool reserve(void) {
  uint64_t memory = ppc_system_memory_size(), limit = ppc_system_address_limit();
  memory = memory < limit ? memory : limit;
  size_t size = (memory < SIZE_MAX / 2 ? (size_t)memory : SIZE_MAX / 2) & ~(size_t)(LARGE_PAGE - 1);
  char *region = map_for(size).start;
  if (!region)
    region = map_for(size = largest_size_below(size)).start;
  if (!region || size == 0)
    return false;
  // A program with few arrays should not pay for zeroing a large page.
  char *large_pages = region + bits_size_for(size) + SMALL_PAGED_SIZE;
  large_pages += -(uintptr_t)large_pages % LARGE_PAGE;
  ppc_system_prefer_large_pages(large_pages, size);
  untouched = large_pages - SMALL_PAGED_SIZE + CACHE_LINE - sizeof(PpcHeader);
  ppc_heap = (Heap){untouched, untouched, untouched + size, (Bits *)region, 0};
  return true;
}

// Holes that fit nothing would count against the program for ever. So once the heap spreads well
// beyond what the budget accounts for, they give their pages back.
static void release_if_fragmented(void) {
  size_t spread = (uintptr_t)untouched - (uintptr_t)ppc_heap.base;
  if (has_released || spread <= most_live + budget + LEAST_BUDGET)
    return;
  ppc_holes_release();
  has_released = true;
}

// Makes a use of an array that was wrongly freed show at once.
static void spoil_dead_cells(size_t word) {
  const Bits *bits = &ppc_heap.bits[word];
  for (size_t dead = bits->starts & ~bits->marks; dead; dead &= dead - 1) {
    PpcHeader *header = lowest_cell(word, dead);
    __builtin_memset(header + 1, 0xA5, cell_size(header) - sizeof *header);
    header->length = 0;
  }
}

// The gaps between marked cells become holes. Returns the size of the cells, and sets the budget.
static size_t sweep(void) {
  size_t live = 0, word_count = heap_word_count();
  char *reached = ppc_heap.base;
  ppc_holes_forget();
  budget = 0;
  for (size_t word = 0; word < word_count; word++) {
    Bits *bits = &ppc_heap.bits[word];
    if (collecting == PPC_COLLECT_ALWAYS)
      spoil_dead_cells(word);
    for (size_t marks = bits->marks; marks; marks &= marks - 1) {
      PpcHeader *header = lowest_cell(word, marks);
      ppc_holes_add((Span){reached, (char *)header});
      size_t size = cell_size(header);
      reached = (char *)header + size;
      live += size;
      budget +=
          size > LARGEST_SMALL && header->element != PPC_ARRAYS ? size / INTEGER_DISCOUNT : size;
    }
    *bits = (Bits){.starts = bits->marks};
  }
  ppc_heap.top = reached;
  return live;
}

static void collect(size_t wanted) {
  size_t scanned = ppc_heap_mark(), live = sweep();
  most_live = live + wanted > most_live ? live + wanted : most_live;
  budget = budget + scanned > LEAST_BUDGET ? budget + scanned : LEAST_BUDGET;
  spent = 0;
  small_run = (Span){NULL, NULL};
  has_released = false;
  release_if_fragmented();
  if (has_released)
    ppc_system_release(ppc_heap.top, untouched);
}

static Span take_from_top(size_t least, size_t most) {
  size_t room = (size_t)(ppc_heap.end - ppc_heap.top);
  if (least > room)
    return (Span){NULL, NULL};
  Span run = {ppc_heap.top, ppc_heap.top + (most < room ? most : room)};
  ppc_heap.top = run.end;
  return run;
}

// Returns from `least` to `most` bytes of zeros, or an empty span.
static Span take_run(size_t least, size_t most) {
  Span run = ppc_holes_take(least, most);
  if (!run.start)
    run = take_from_top(least, most);
  if (run.start && run.start < untouched)
    __builtin_memset(run.start, 0,
                     (size_t)((run.end < untouched ? run.end : untouched) - run.start));
  if (run.end > untouched) {
    untouched = run.end;
    release_if_fragmented();
  }
  spent += (size_t)(run.end - run.start);
  return run;
}

static PpcHeader *start_cell(char *cell) {
  size_t granule = granule_of(cell);
  ppc_heap.bits[granule / WORD_BITS].starts |= granule_bit(granule);
  return (PpcHeader *)cell;
}

// A large cell's elements start on a cache line. It takes an odd number of lines, so that the rows
// of a matrix do not compete for the same cache sets.
static PpcHeader *allocate_without_collecting(size_t size) {
  if (size > LARGEST_SMALL) {
    size_t padded = ((size + 2 * (size_t)CACHE_LINE - GRANULE - 1) / CACHE_LINE | 1) * CACHE_LINE;
    char *start = take_run(padded, padded).start;
    return start ? start_cell(start + -(uintptr_t)(start + sizeof(PpcHeader)) % CACHE_LINE) : NULL;
  }
  Span run = take_run(size, collecting == PPC_COLLECT_ALWAYS ? size : SMALL_RUN);
  if (!run.start)
    return NULL;
  small_run = (Span){run.start + size, run.end};
  return start_cell(run.start);
}

NOINLINE static PpcHeader *allocate_slowly(size_t size) {
  if (!ppc_heap.base && !reserve())
    return NULL;
  if (collecting == PPC_COLLECT_NEVER)
    return allocate_without_collecting(size);
  bool can_wait = collecting == PPC_COLLECT_WHEN_NEEDED && spent + size <= budget;
  PpcHeader *cell = can_wait ? allocate_without_collecting(size) : NULL;
  if (cell)
    return cell;
  collect(size);
  return allocate_without_collecting(size);
}

PpcHeader *ppc_platform_allocate(size_t size) {
  size = (size + GRANULE - 1) & ~(size_t)(GRANULE - 1);
  char *cell = small_run.start;
  if (!LIKELY(size <= LARGEST_SMALL && size <= (size_t)(small_run.end - cell)))
    return allocate_slowly(size);
  small_run.start = cell + size;
  return start_cell(cell);
}

void ppc_set_collecting(PpcCollecting when) {
  collecting = when;
}
