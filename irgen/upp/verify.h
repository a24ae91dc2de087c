// The verifier: checks that a program keeps the rules of upp.h.
#pragma once

#include "frontend/support/diagnostics.h"
#include "irgen/upp/upp.h"

// Reports what is wrong, in words for the author of a .upp file.
void upp_verify(const UppProgram *program, Diagnostics *diagnostics);
// Its last step, for a program whose sorts agree.
void upp_verify_elements(const UppProgram *program, Diagnostics *diagnostics);
