// A static linker for x86, x86-64 and 64-bit Arm. It takes far less time than starting `ld` does.
#pragma once

#include "frontend/support/arena.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// The sections of all the objects that have one kind, such as .text, end to end.
typedef struct {
  const char *name;
  uint64_t flags; // ELF's SHF_WRITE and SHF_EXECINSTR
  uint64_t address, size, alignment;
  uint8_t *bytes; // NULL if they are all zero
} ElfSection;

typedef struct {
  const char *name;
  uint64_t address, size;
  const ElfSection *section;
  uint8_t info; // as ELF has it
  guint object; // the index of the one that defines it
} ElfSymbol;

typedef struct {
  Arena *arena;
  bool is_64;
  uint16_t machine;    // as ELF numbers it
  GPtrArray *sections; // by address: code, constants, then writable data
  GPtrArray *symbols;
  GHashTable *globals; // by name
} ElfImage;

typedef struct {
  uint64_t code_address;
  uint64_t data_address; // 0 for the first page after the constants
  uint64_t most_bytes;
  // Gives the address of a symbol that no object defines, or complains and gives 0. May be NULL.
  uint64_t (*resolve)(void *context, const ElfImage *image, const char *name);
  void *context;
} ElfLayout;

// Each object is a GBytes that LLVM wrote, and must outlast the image. Returns NULL after a
// complaint.
ElfImage *elf_link(Arena *arena, const GPtrArray *objects, ElfLayout layout);
void elf_image_free(ElfImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ElfImage, elf_image_free)

// The largest that the image's kernel may use.
uint64_t elf_page_size(const ElfImage *image);

// relocations.c. A relocation stores `symbol + addend - base`. The symbol may be replaced by its
// slot in the global offset table.
typedef enum { FROM_ZERO, FROM_PLACE, FROM_GOT } RelocationBase;
// Which bits of that value go into which bits of the code.
typedef enum { FIELD_WHOLE, FIELD_BRANCH, FIELD_PAGE, FIELD_OFFSET } RelocationField;
typedef struct {
  uint16_t machine;
  uint32_t type, size;
  RelocationBase base;
  bool uses_got;
  RelocationField field;
  int scale; // an offset counts in units of 2 to this power
} RelocationKind;

// Returns NULL for a kind that ppc does not know.
const RelocationKind *relocation_kind(uint16_t machine, uint64_t type);
void relocation_store(const RelocationKind *kind, uint64_t address, uint64_t base, uint8_t *code);

// executable.c
enum { ELF_BASE = 0x400000, ELF_FIRST_CODE = ELF_BASE + 0x1000 };
// The image's code must start at ELF_FIRST_CODE, and it must define `_start`.
GBytes *elf_write_executable(const ElfImage *image);

static inline uint64_t elf_align(uint64_t address, uint64_t alignment) {
  return alignment > 1 ? (address + alignment - 1) / alignment * alignment : address;
}
