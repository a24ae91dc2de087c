// The interpreter's memory for the course's dialect, in which an address is any 32-bit word. It
// reports a run-time error for any access that misses its allocation.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct FlatMemory FlatMemory;

// The address `base + offset`. If the base lies in an allocation, so must the sum.
typedef struct {
  int32_t base, offset;
} FlatAddress;

FlatMemory *flat_memory_new(const char *file);
void flat_memory_free(FlatMemory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlatMemory, flat_memory_free)

// Returns the address of `size` bytes of zeros.
int32_t flat_memory_allocate(FlatMemory *memory, int32_t size, int line);
int32_t *flat_memory_find(const FlatMemory *memory, FlatAddress address, int line);
