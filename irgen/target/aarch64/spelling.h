// How machine IR for 64-bit Arm is shown. See Processor, in target.h.
#pragma once

#include "irgen/target/assembly/mir.h"

// As the assembly spells a register of machine IR.
const char *aarch64_register(const char *llvm_name);
const char *aarch64_whole_register(Arena *arena, const char *llvm_name, int address_size);
void aarch64_spell(const char *opcode, const MirOperand *operands, int count, GString *out);
