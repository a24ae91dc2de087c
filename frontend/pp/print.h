// Prints PP that parses back to the same tree.
#pragma once

#include "frontend/pp/pp.h"
#include "frontend/support/listing.h"

Listing *pp_print(const PpProgram *program);
