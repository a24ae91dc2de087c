// The platform of SPIM and MARS. Its assembly is adapted from what LLVM writes for the GNU
// assembler.
#pragma once

#include "irgen/target/target.h"

extern const Platform SIMULATORS;
