// Weighs a routine by its nodes and by how deeply its statements nest.
#include "irgen/upp/bulk.h"

#include "irgen/upp/walk.h"

#include <glib.h>

enum { DEEPEST_ORDINARY = 200, LOOP_WEIGHT = 8 };
enum { HUGE_FACTOR = 5 }; // how far past either limit a routine is huge

typedef struct {
  int current, greatest;
} Nesting;

static void measure_nesting(UppStmt **place, void *context) {
  Nesting *nesting = context;
  int weight = (*place)->kind == UPP_WHILE ? LOOP_WEIGHT : (*place)->kind == UPP_IF;
  nesting->current += weight;
  nesting->greatest = MAX(nesting->greatest, nesting->current);
  upp_each_part(*place, NULL, measure_nesting, nesting);
  nesting->current -= weight;
}

static UppBulk bulk_of(UppStmt *body) {
  Nesting nesting = {0};
  measure_nesting(&body, &nesting);
  int excess =
      MAX(upp_node_count(body) / UPP_LARGEST_ORDINARY, nesting.greatest / DEEPEST_ORDINARY);
  if (excess >= HUGE_FACTOR)
    return UPP_BULK_HUGE;
  return excess ? UPP_BULK_LARGE : UPP_BULK_ORDINARY;
}

void upp_find_bulk(UppProgram *program) {
  for (UppRoutine *routine = program->routines; routine; routine = routine->next) {
    routine->bulk = routine->body ? bulk_of(routine->body) : UPP_BULK_ORDINARY;
    program->bulk = MAX(program->bulk, routine->bulk);
  }
}
