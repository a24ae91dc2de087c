// The hooks of MIPS's Processor that are about machine IR.
#pragma once

#include "irgen/target/assembly/mir.h"

void mips_spell(const char *opcode, const MirOperand *operands, int count, GString *out);
const char *mips_whole_register(Arena *arena, const char *llvm_name, int address_size);
