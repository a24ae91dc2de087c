// From checked PP to UPP.
#pragma once

#include "irgen/upp/fold.h"

// A program that exports routines is a library: its main block is left out.
UppProgram *upp_lower(const PpProgram *program, const Folder *folder, bool has_checks);
