// Reads UPP's text: what ppc prints, or what the course's compiler does.
#pragma once

#include "frontend/support/diagnostics.h"
#include "irgen/upp/upp.h"

// Returns a verified program, or NULL if it reported an error. It has no main block if it lacks
// `_main`. Its machine is `machine`, unless the text gives another size of address.
UppProgram *upp_parse(Arena *arena, const Source *source, UppMachine machine,
                      Diagnostics *diagnostics);
