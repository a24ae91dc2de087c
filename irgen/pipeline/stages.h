// The work of ppc's own stages, for the table.
#pragma once

#include "irgen/llvm/passes/passes.h"
#include "irgen/pipeline/pipeline.h"

// front.c
bool stage_parse(Compilation *compilation);
bool stage_check(Compilation *compilation);
bool stage_lower(Compilation *compilation);
bool stage_read_upp(Compilation *compilation);

// back.c
bool stage_generate_ir(Compilation *compilation);
bool stage_read_ir(Compilation *compilation);
bool stage_add_runtime(Compilation *compilation);
bool stage_generate_code(Compilation *compilation);

// parallel.c. LLVM's assembly of a large module, for a platform whose adapter names each function's
// labels anew. Returns NULL if one process should make it.
Assembly *stage_assemble_in_parallel(const Compilation *compilation);
