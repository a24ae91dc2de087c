// The integer instructions of MIPS32 that the simulators have. The assembler encodes them by this
// table, and the machine decodes them by it.
#pragma once

#include <stdint.h>

typedef enum {
  MIPS_COMPUTES, // its first operand from the others
  MIPS_LOADS,
  MIPS_STORES,
  MIPS_MULTIPLIES, // into HI and LO
  MIPS_DIVIDES,
  MIPS_BRANCHES,
  MIPS_JUMPS,
  MIPS_CALLS,
  MIPS_TRAPS,
  MIPS_CALLS_SYSTEM,
} MipsRole;

// `operands` has a letter for each:
//   d s t  a register, in that field         v  as t, or a number that goes through $at
//   i u    16 bits, signed or unsigned       h  a shift
//   b j    a label to branch or jump to      m  an address: i(s)
typedef struct {
  const char *name, *operands;
  uint32_t bits; // with all operands 0
  MipsRole role;
  int size; // of what it loads or stores, and so its alignment
} MipsOpcode;

// Ends with one that has no name.
extern const MipsOpcode MIPS_OPCODES[];

// Where an operand's field starts in the word, and its bits there.
int mips_field_shift(char letter);
uint32_t mips_field_mask(char letter);

static inline uint32_t mips_field(uint32_t word, char letter) {
  return (word & mips_field_mask(letter)) >> mips_field_shift(letter);
}

// `word` must be one that the assembler wrote.
const MipsOpcode *mips_decode(uint32_t word);
