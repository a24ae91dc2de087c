// Allocations get rising addresses, with gaps between them that no access may touch.
#include "irgen/upp/flat_memory.h"

#include "runtime/messages.h"
#include "runtime/runtime.h"

enum { FIRST_ADDRESS = 0x10000000, GAP = 64, WORD = sizeof(int32_t) };

typedef struct {
  int32_t start, size;
  int32_t *words;
} Allocation;

struct FlatMemory {
  const char *file;
  GArray *allocations;
  int64_t next_address;
};

FlatMemory *flat_memory_new(const char *file) {
  return g_memdup2(
      &(FlatMemory){file, g_array_new(false, false, sizeof(Allocation)), FIRST_ADDRESS},
      sizeof(FlatMemory));
}

void flat_memory_free(FlatMemory *memory) {
  for (guint i = 0; i < memory->allocations->len; i++)
    g_free(g_array_index(memory->allocations, Allocation, i).words);
  g_array_unref(memory->allocations);
  g_free(memory);
}

int32_t flat_memory_allocate(FlatMemory *memory, int32_t size, int line) {
  if (size < 0)
    ppc_fail(PPC_MESSAGE_NEGATIVE_LENGTH, size, 0, memory->file, line);
  int64_t end = memory->next_address + size - size % WORD + GAP;
  int32_t *words = end <= INT32_MAX ? g_try_new0(int32_t, (gsize)size / WORD + 1) : NULL;
  if (!words)
    ppc_fail(PPC_MESSAGE_MEMORY, size, 0, memory->file, line);
  Allocation allocation = {(int32_t)memory->next_address, size, words};
  g_array_append_val(memory->allocations, allocation);
  memory->next_address = end;
  return allocation.start;
}

// An allocation's own end counts as inside it.
static const Allocation *allocation_around(const FlatMemory *memory, int32_t address) {
  const Allocation *all = (const Allocation *)memory->allocations->data;
  guint low = 0, high = memory->allocations->len;
  while (low < high) {
    guint middle = (low + high) / 2;
    if (address < all[middle].start)
      high = middle;
    else if (address - all[middle].start > all[middle].size)
      low = middle + 1;
    else
      return &all[middle];
  }
  return NULL;
}

int32_t *flat_memory_find(const FlatMemory *memory, FlatAddress address, int line) {
  int32_t sum = (int32_t)((uint32_t)address.base + (uint32_t)address.offset);
  const Allocation *allocation = allocation_around(memory, address.base);
  allocation = allocation ? allocation : allocation_around(memory, sum);
  if (!allocation)
    ppc_fail("access to the address %d, which is in no allocation", sum, 0, memory->file, line);
  int32_t byte = (int32_t)((uint32_t)sum - (uint32_t)allocation->start);
  if (byte < 0 || byte > allocation->size - WORD)
    ppc_fail("access to byte %d, outside an allocation of %d bytes", byte, allocation->size,
             memory->file, line);
  if (byte % WORD)
    ppc_fail("access to byte %d of an allocation, which is not a multiple of %d", byte, WORD,
             memory->file, line);
  return &allocation->words[byte / WORD];
}
