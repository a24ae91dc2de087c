// Prints UPP in the course's notation. The text reads back as the same program.
#pragma once

#include "frontend/support/listing.h"
#include "irgen/upp/upp.h"

Listing *upp_print(const UppProgram *program);

// Appends an expression. What lies deep inside a large one is left as "...".
void upp_print_briefly(GString *out, const UppProgram *program, const UppExpr *expr);
// Likewise for a statement that is no block. Of an `if` or a loop, only the test.
void upp_print_step(GString *out, const UppProgram *program, UppStmt *stmt);
