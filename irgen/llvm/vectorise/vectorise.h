// Speculation, for processors that have vectors and that mispredict branches. The passes on UPP
// only mark statements. When IR is generated, each marked statement is planned again and emitted by
// its plan, so a mark that was written by hand is safe.
#pragma once

#include "irgen/llvm/emit/ir.h"

// Marks the hot counting loops whose iterations can run side by side.
void vectorise_loops(Arena *arena, UppProgram *program, const Facts *facts);
// If-conversion: marks the hot `if`s that would run faster with no branch.
void vectorise_branches(Arena *arena, UppProgram *program, const Facts *facts);
extern const IrSpeculator VECTORISER;
