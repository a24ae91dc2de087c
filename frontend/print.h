// Prints PP that parses back to the same tree.
#pragma once

#include "frontend/listing.h"
#include "frontend/pp.h"

Listing *pp_print(const PpProgram *program);

// Appends `text` as a string literal.
void pp_print_string(GString *out, const char *text);
