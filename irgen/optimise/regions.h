// What the parts of the analysis of arrays share.
#pragma once

#include "irgen/optimise/arrays.h"
#include "irgen/optimise/timeline.h"

typedef struct RegionNode {
  Region region;
  struct RegionNode *merged; // into that one, which now stands for both
  struct RegionNode *rows;   // the region of the arrays that its arrays hold
  bool may_hold_nil;
  int open_fills; // of its arrays, around the statement that is being walked

  int allocation_count;
  bool is_made_once;
  int first_load;
  GPtrArray *constant_stores; // by milestones
  int last_store;             // INT_MAX if any other store is made
} RegionNode;

struct Arrays {
  Arena *arena;
  const Facts *facts;
  GHashTable *nodes;     // by variable, and by allocation
  GHashTable *allocated; // from an expression to whether it is past the array's allocation
  Timeline *timeline;
  GPtrArray *all;      // of RegionNode
  RegionNode *foreign; // of the arrays that C can reach
};

// regions.c
void regions_find(Arrays *arrays);
// Returns NULL for an expression that was not in the program.
RegionNode *regions_of(const Arrays *arrays, const UppExpr *array);
RegionNode *regions_of_variable(const Arrays *arrays, const UppVariable *variable);
// NULL if no array is shared with C.
RegionNode *regions_foreign(const Arrays *arrays);
RegionNode *regions_rows(const RegionNode *node);

// nil.c. Sets `may_hold_nil` and `allocated`.
void regions_find_nil(Arrays *arrays);

// fill.c. The statement at `rank` in a block allocates an array of arrays. Returns the rank of the
// loop that then assigns each of its rows, or 0. No routine that is called meanwhile reads a row.
enum { FARTHEST_FILL = 48 }; // in statements
int regions_find_fill(const Arrays *arrays, const UppStmt *block, int rank);
