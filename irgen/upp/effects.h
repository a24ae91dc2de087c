// What code may do, beyond computing values.
#pragma once

#include "irgen/upp/upp.h"

#include <glib.h>

// Fills in each routine's `effects` and each global's `is_written_by_routines`.
void upp_find_effects(UppProgram *program);

// Returns the routines, each after all that it calls and that do not call it back.
GPtrArray *upp_routines_callees_first(const UppProgram *program);
// In that order, the routines that can call each other stand together. Returns the index just past
// those that start at `first`.
guint upp_cycle_end(const GPtrArray *order, guint first);
