// Finds the routines on which LLVM would take more than linear time. Only generated programs have
// them.
#pragma once

#include "irgen/upp/upp.h"

enum { UPP_LARGEST_ORDINARY = 12000 }; // in nodes

// Fills in each routine's `bulk`, and the program's.
void upp_find_bulk(UppProgram *program);
