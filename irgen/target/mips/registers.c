// The names of the o32 convention.
#include "irgen/target/mips/registers.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char NAMES[MIPS_REGISTER_COUNT][sizeof "$zero"] = {
    "$zero", "$at", "$v0", "$v1", "$a0", "$a1", "$a2", "$a3", "$t0", "$t1", "$t2",
    "$t3",   "$t4", "$t5", "$t6", "$t7", "$s0", "$s1", "$s2", "$s3", "$s4", "$s5",
    "$s6",   "$s7", "$t8", "$t9", "$k0", "$k1", "$gp", "$sp", "$fp", "$ra"};

const char *mips_register_name(int number) {
  return NAMES[number];
}

int mips_register_number(const char *name) {
  if (!name || name[0] != '$')
    return -1;
  if (g_ascii_isdigit(name[1]))
    return (int)strtol(name + 1, NULL, 10);
  for (int number = 0; number < MIPS_REGISTER_COUNT; number++)
    if (NAMES[number][1] == name[1] && strcmp(NAMES[number], name) == 0)
      return number;
  return -1;
}
