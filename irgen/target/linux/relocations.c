// The ways in which each processor's code holds an address, from the ELF supplement of its ABI.
#include "irgen/target/linux/elf.h"

#include <elf.h>

#define X86_64(name, ...) {EM_X86_64, R_X86_64_##name, __VA_ARGS__, FIELD_WHOLE, 0}
#define X86(name, ...) {EM_386, R_386_##name, 4, __VA_ARGS__, FIELD_WHOLE, 0}
#define ARM(name, ...) {EM_AARCH64, R_AARCH64_##name, __VA_ARGS__}

static const RelocationKind KINDS[] = {
    X86_64(PC32, 4, FROM_PLACE, false),
    X86_64(PLT32, 4, FROM_PLACE, false),
    X86_64(32S, 4, FROM_ZERO, false),
    X86_64(32, 4, FROM_ZERO, false),
    X86_64(64, 8, FROM_ZERO, false),
    X86_64(PC64, 8, FROM_PLACE, false),
    X86_64(GOTPCREL, 4, FROM_PLACE, true),
    X86_64(GOTPCRELX, 4, FROM_PLACE, true),
    X86_64(REX_GOTPCRELX, 4, FROM_PLACE, true),
    X86(32, FROM_ZERO, false),
    X86(PC32, FROM_PLACE, false),
    X86(PLT32, FROM_PLACE, false),
    X86(GOTPC, FROM_PLACE, false),
    X86(GOTOFF, FROM_GOT, false),
    X86(GOT32, FROM_GOT, true),
    X86(GOT32X, FROM_GOT, true),
    ARM(ABS64, 8, FROM_ZERO, false, FIELD_WHOLE, 0),
    ARM(PREL32, 4, FROM_PLACE, false, FIELD_WHOLE, 0),
    ARM(PREL64, 8, FROM_PLACE, false, FIELD_WHOLE, 0),
    ARM(CALL26, 4, FROM_PLACE, false, FIELD_BRANCH, 0),
    ARM(JUMP26, 4, FROM_PLACE, false, FIELD_BRANCH, 0),
    ARM(ADR_PREL_PG_HI21, 4, FROM_PLACE, false, FIELD_PAGE, 0),
    ARM(ADR_GOT_PAGE, 4, FROM_PLACE, true, FIELD_PAGE, 0),
    ARM(LD64_GOT_LO12_NC, 4, FROM_ZERO, true, FIELD_OFFSET, 3),
    ARM(ADD_ABS_LO12_NC, 4, FROM_ZERO, false, FIELD_OFFSET, 0),
    ARM(LDST8_ABS_LO12_NC, 4, FROM_ZERO, false, FIELD_OFFSET, 0),
    ARM(LDST16_ABS_LO12_NC, 4, FROM_ZERO, false, FIELD_OFFSET, 1),
    ARM(LDST32_ABS_LO12_NC, 4, FROM_ZERO, false, FIELD_OFFSET, 2),
    ARM(LDST64_ABS_LO12_NC, 4, FROM_ZERO, false, FIELD_OFFSET, 3),
    ARM(LDST128_ABS_LO12_NC, 4, FROM_ZERO, false, FIELD_OFFSET, 4),
};

const RelocationKind *relocation_kind(uint16_t machine, uint64_t type) {
  for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
    if (KINDS[i].type == type && KINDS[i].machine == machine)
      return &KINDS[i];
  return NULL;
}

// Arm takes an address in two instructions: its page of 4 KB, then its offset in that page.
void relocation_store(const RelocationKind *kind, uint64_t address, uint64_t base, uint8_t *code) {
  uint64_t value = address - base, pages = (address >> 12) - (base >> 12), word = 0;
  memcpy(&word, code, kind->size);
  switch (kind->field) {
  case FIELD_WHOLE:
    word = value;
    break;
  case FIELD_BRANCH:
    word |= value >> 2 & 0x3FFFFFF;
    break;
  case FIELD_PAGE:
    word |= (pages & 3) << 29 | (pages >> 2 & 0x7FFFF) << 5;
    break;
  case FIELD_OFFSET:
    word |= (value & 0xFFF) >> kind->scale << 10;
    break;
  }
  memcpy(code, &word, kind->size);
}
