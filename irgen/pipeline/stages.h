// The work of ppc's own stages, for the table.
#pragma once

#include "irgen/passes/passes.h"
#include "irgen/pipeline/pipeline.h"

// front.c
bool stage_parse(Compilation *compilation);
bool stage_check(Compilation *compilation);
bool stage_lower(Compilation *compilation);
bool stage_read_upp(Compilation *compilation);
// Prints what has been reported, and returns whether the compile can go on.
bool stage_report(Compilation *compilation);

// back.c
bool stage_generate_ir(Compilation *compilation);
bool stage_read_ir(Compilation *compilation);
bool stage_add_runtime(Compilation *compilation);
bool stage_generate_code(Compilation *compilation);

// halves.c. LLVM's assembly of a large module, for a platform whose adapter names each function's
// labels anew. Returns NULL if one process should make it.
Assembly *stage_assemble_in_halves(const Compilation *compilation);
