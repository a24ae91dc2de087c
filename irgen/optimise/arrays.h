// What the whole program shows of its arrays. They are sorted into regions, so that each variable
// and each element only ever holds arrays of one region.
#pragma once

#include "irgen/optimise/facts.h"

typedef struct {
  int number; // from 0
  UppSort element;
  UppExpr *length;   // of each of its arrays, or NULL; see arrays_length_in
  const char *name;  // of a variable that one of its arrays is made for
  bool is_single;    // it has one array, of a small constant length, that holds no arrays
  int32_t *contents; // of a single array that is filled with constants before it is read, or NULL
} Region;

typedef struct Arrays Arrays;

// Returns NULL if a word may be an address.
Arrays *arrays_find(Arena *arena, const Facts *facts);
// Fills in the regions, beyond their numbers. No pass may change the program afterwards.
void arrays_find_lengths(Arrays *arrays);
void arrays_free(Arrays *arrays);

// These two take NULL for `arrays`, and return NULL if they do not know.
const Region *arrays_region(const Arrays *arrays, const UppExpr *array);
// The same, but only if the array cannot be nil there.
const Region *arrays_region_if_allocated(const Arrays *arrays, const UppExpr *array);
// The region's length as the routine can say it, or NULL.
UppExpr *arrays_length_in(const Arrays *arrays, const Region *region, const UppRoutine *routine);
