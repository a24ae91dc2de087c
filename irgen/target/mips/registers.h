// The registers of MIPS, by number and by name.
#pragma once

#include <stdint.h>

enum {
  MIPS_ZERO = 0,
  MIPS_AT = 1,
  MIPS_V0 = 2,
  MIPS_A0 = 4,
  MIPS_T0 = 8,
  MIPS_K1 = 27,
  MIPS_GP = 28,
  MIPS_SP = 29,
  MIPS_FP = 30,
  MIPS_RA = 31,
  MIPS_REGISTER_COUNT = 32,
};

// Bit n stands for register n.
typedef uint32_t RegisterSet;
#define MIPS_BIT(number) ((RegisterSet)1 << (number))
#define MIPS_TEMPORARIES ((RegisterSet)0x0300FF00) // $t0 to $t9
#define MIPS_SAVED ((RegisterSet)0x40FF0000)       // $s0 to $s7, and $fp
#define MIPS_CALLER_SAVED ((RegisterSet)0x0300FFFE)

// With its dollar sign.
const char *mips_register_name(int number);
// Takes `$t0` or `$8`. Returns -1 for NULL, or for any other text.
int mips_register_number(const char *name);
