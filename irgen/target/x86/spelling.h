// The hooks of x86's Processor that are about machine IR.
#pragma once

#include "irgen/target/assembly/mir.h"

void x86_spell(const char *opcode, const MirOperand *operands, int count, GString *out);
const char *x86_whole_register(Arena *arena, const char *llvm_name, int address_size);
