// The encodings, from "MIPS32 Architecture for Programmers", volume II.
#include "irgen/tools/machine/assembler/opcodes.h"

#define MAJOR(code) ((uint32_t)(code) << 26)
#define SPECIAL2(function) (MAJOR(0x1C) | (function))
#define REGIMM(code) (MAJOR(1) | (code) << 16)

const MipsOpcode MIPS_OPCODES[] = {{"nop", "", 0x00, MIPS_COMPUTES, 0},
                                   {"sll", "dth", 0x00, MIPS_COMPUTES, 0},
                                   {"srl", "dth", 0x02, MIPS_COMPUTES, 0},
                                   {"sra", "dth", 0x03, MIPS_COMPUTES, 0},
                                   {"sllv", "dts", 0x04, MIPS_COMPUTES, 0},
                                   {"srlv", "dts", 0x06, MIPS_COMPUTES, 0},
                                   {"srav", "dts", 0x07, MIPS_COMPUTES, 0},
                                   {"movz", "dst", 0x0A, MIPS_COMPUTES, 0},
                                   {"movn", "dst", 0x0B, MIPS_COMPUTES, 0},
                                   {"mfhi", "d", 0x10, MIPS_COMPUTES, 0},
                                   {"mflo", "d", 0x12, MIPS_COMPUTES, 0},
                                   {"add", "dsv", 0x20, MIPS_COMPUTES, 0},
                                   {"addu", "dst", 0x21, MIPS_COMPUTES, 0},
                                   {"sub", "dsv", 0x22, MIPS_COMPUTES, 0},
                                   {"subu", "dst", 0x23, MIPS_COMPUTES, 0},
                                   {"and", "dsv", 0x24, MIPS_COMPUTES, 0},
                                   {"or", "dsv", 0x25, MIPS_COMPUTES, 0},
                                   {"xor", "dsv", 0x26, MIPS_COMPUTES, 0},
                                   {"nor", "dsv", 0x27, MIPS_COMPUTES, 0},
                                   {"slt", "dsv", 0x2A, MIPS_COMPUTES, 0},
                                   {"sltu", "dsv", 0x2B, MIPS_COMPUTES, 0},
                                   {"addi", "tsi", MAJOR(0x08), MIPS_COMPUTES, 0},
                                   {"addiu", "tsi", MAJOR(0x09), MIPS_COMPUTES, 0},
                                   {"slti", "tsi", MAJOR(0x0A), MIPS_COMPUTES, 0},
                                   {"sltiu", "tsi", MAJOR(0x0B), MIPS_COMPUTES, 0},
                                   {"andi", "tsu", MAJOR(0x0C), MIPS_COMPUTES, 0},
                                   {"ori", "tsu", MAJOR(0x0D), MIPS_COMPUTES, 0},
                                   {"xori", "tsu", MAJOR(0x0E), MIPS_COMPUTES, 0},
                                   {"lui", "tu", MAJOR(0x0F), MIPS_COMPUTES, 0},
                                   {"mul", "dsv", SPECIAL2(0x02), MIPS_COMPUTES, 0},
                                   {"clz", "ds", SPECIAL2(0x20), MIPS_COMPUTES, 0},
                                   {"clo", "ds", SPECIAL2(0x21), MIPS_COMPUTES, 0},

                                   {"mthi", "s", 0x11, MIPS_MULTIPLIES, 0},
                                   {"mtlo", "s", 0x13, MIPS_MULTIPLIES, 0},
                                   {"mult", "st", 0x18, MIPS_MULTIPLIES, 0},
                                   {"multu", "st", 0x19, MIPS_MULTIPLIES, 0},
                                   {"madd", "st", SPECIAL2(0x00), MIPS_MULTIPLIES, 0},
                                   {"maddu", "st", SPECIAL2(0x01), MIPS_MULTIPLIES, 0},
                                   {"msub", "st", SPECIAL2(0x04), MIPS_MULTIPLIES, 0},
                                   {"msubu", "st", SPECIAL2(0x05), MIPS_MULTIPLIES, 0},
                                   {"div", "st", 0x1A, MIPS_DIVIDES, 0},
                                   {"divu", "st", 0x1B, MIPS_DIVIDES, 0},

                                   {"lb", "tm", MAJOR(0x20), MIPS_LOADS, 1},
                                   {"lh", "tm", MAJOR(0x21), MIPS_LOADS, 2},
                                   {"lwl", "tm", MAJOR(0x22), MIPS_LOADS, 1},
                                   {"lw", "tm", MAJOR(0x23), MIPS_LOADS, 4},
                                   {"lbu", "tm", MAJOR(0x24), MIPS_LOADS, 1},
                                   {"lhu", "tm", MAJOR(0x25), MIPS_LOADS, 2},
                                   {"lwr", "tm", MAJOR(0x26), MIPS_LOADS, 1},
                                   {"sb", "tm", MAJOR(0x28), MIPS_STORES, 1},
                                   {"sh", "tm", MAJOR(0x29), MIPS_STORES, 2},
                                   {"swl", "tm", MAJOR(0x2A), MIPS_STORES, 1},
                                   {"sw", "tm", MAJOR(0x2B), MIPS_STORES, 4},
                                   {"swr", "tm", MAJOR(0x2E), MIPS_STORES, 1},

                                   {"beq", "svb", MAJOR(0x04), MIPS_BRANCHES, 0},
                                   {"bne", "svb", MAJOR(0x05), MIPS_BRANCHES, 0},
                                   {"blez", "sb", MAJOR(0x06), MIPS_BRANCHES, 0},
                                   {"bgtz", "sb", MAJOR(0x07), MIPS_BRANCHES, 0},
                                   {"bltz", "sb", REGIMM(0x00), MIPS_BRANCHES, 0},
                                   {"bgez", "sb", REGIMM(0x01), MIPS_BRANCHES, 0},
                                   {"j", "j", MAJOR(0x02), MIPS_JUMPS, 0},
                                   {"jr", "s", 0x08, MIPS_JUMPS, 0},
                                   {"jal", "j", MAJOR(0x03), MIPS_CALLS, 0},
                                   {"jalr", "ds", 0x09, MIPS_CALLS, 0},
                                   {"bltzal", "sb", REGIMM(0x10), MIPS_CALLS, 0},
                                   {"bgezal", "sb", REGIMM(0x11), MIPS_CALLS, 0},

                                   {"syscall", "", 0x0C, MIPS_CALLS_SYSTEM, 0},
                                   {"break", "", 0x0D, MIPS_TRAPS, 0},
                                   {"tge", "st", 0x30, MIPS_TRAPS, 0},
                                   {"tgeu", "st", 0x31, MIPS_TRAPS, 0},
                                   {"tlt", "st", 0x32, MIPS_TRAPS, 0},
                                   {"tltu", "st", 0x33, MIPS_TRAPS, 0},
                                   {"teq", "st", 0x34, MIPS_TRAPS, 0},
                                   {"tne", "st", 0x36, MIPS_TRAPS, 0},
                                   {"tgei", "si", REGIMM(0x08), MIPS_TRAPS, 0},
                                   {"tgeiu", "si", REGIMM(0x09), MIPS_TRAPS, 0},
                                   {"tlti", "si", REGIMM(0x0A), MIPS_TRAPS, 0},
                                   {"tltiu", "si", REGIMM(0x0B), MIPS_TRAPS, 0},
                                   {"teqi", "si", REGIMM(0x0C), MIPS_TRAPS, 0},
                                   {"tnei", "si", REGIMM(0x0E), MIPS_TRAPS, 0},
                                   {0}};

int mips_field_shift(char letter) {
  switch (letter) {
  case 's':
    return 21;
  case 't':
  case 'v':
    return 16;
  case 'd':
    return 11;
  case 'h':
    return 6;
  default:
    return 0;
  }
}

uint32_t mips_field_mask(char letter) {
  if (mips_field_shift(letter))
    return (uint32_t)31 << mips_field_shift(letter);
  return letter == 'j' ? 0x3FFFFFF : letter == 'm' ? 0xFFFF | mips_field_mask('s') : 0xFFFF;
}

const MipsOpcode *mips_decode(uint32_t word) {
  for (const MipsOpcode *opcode = MIPS_OPCODES;; opcode++) {
    uint32_t rest = word;
    for (const char *letter = opcode->operands; *letter; letter++)
      rest &= ~mips_field_mask(*letter);
    if (rest == opcode->bits)
      return opcode;
  }
}
