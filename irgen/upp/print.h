// Prints UPP in the course's notation.
#pragma once

#include "frontend/listing.h"
#include "irgen/upp/upp.h"

Listing *upp_print(const UppProgram *program);

// Appends an expression of a folded program. What lies deep inside a large one is left as "...".
void upp_print_briefly(GString *out, UppMachine machine, const UppExpr *expr);
