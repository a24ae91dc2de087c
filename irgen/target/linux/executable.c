// Writes a linked image as an ELF executable. The file is laid out as memory is, from ELF_BASE.
// Section headers and symbols follow, for objdump, gdb and perf.
#include "irgen/target/linux/elf.h"

#include <elf.h>

// Appends a structure of ELF's, in the image's size.
#define APPEND(image, out, Type, ...)                                                              \
  ((image)->is_64 ? g_byte_array_append(out, (const guint8 *)&(Elf64_##Type){__VA_ARGS__},         \
                                        sizeof(Elf64_##Type))                                      \
                  : g_byte_array_append(out, (const guint8 *)&(Elf32_##Type){__VA_ARGS__},         \
                                        sizeof(Elf32_##Type)))
#define SIZE_OF(image, Type) ((image)->is_64 ? sizeof(Elf64_##Type) : sizeof(Elf32_##Type))

enum { SEGMENT_COUNT = 3, TABLE_COUNT = 2 };

static uint32_t add_name(GString *names, const char *name) {
  return (uint32_t)(g_string_append_len(names, name, (gssize)strlen(name) + 1)->len - strlen(name) -
                    1);
}

static void pad_to(GByteArray *file, uint64_t size) {
  guint old = file->len;
  memset(g_byte_array_set_size(file, (guint)size)->data + old, 0, size - old);
}

// Local symbols must come first. Returns how many entries there now are.
static uint32_t add_symbols(const ElfImage *image, bool are_local, GString *names,
                            GByteArray *table) {
  for (guint i = 0, section; i < image->symbols->len; i++) {
    const ElfSymbol *symbol = image->symbols->pdata[i];
    if ((ELF64_ST_BIND(symbol->info) == STB_LOCAL) != are_local ||
        !g_ptr_array_find(image->sections, symbol->section, &section))
      continue;
    uint32_t name = add_name(names, symbol->name);
    APPEND(image, table, Sym, .st_name = name, .st_value = symbol->address, .st_size = symbol->size,
           .st_info = symbol->info, .st_shndx = section + 1);
  }
  return (uint32_t)(table->len / SIZE_OF(image, Sym));
}

// Returns the offset of the section headers.
static uint64_t add_tables(const ElfImage *image, GByteArray *file) {
  g_autoptr(GString) names = g_string_new_len("", 1);
  g_autoptr(GByteArray) symbols = g_byte_array_new(), headers = g_byte_array_new();
  APPEND(image, headers, Shdr, 0);
  for (guint i = 0; i < image->sections->len; i++) {
    const ElfSection *section = image->sections->pdata[i];
    uint32_t name = add_name(names, section->name);
    APPEND(image, headers, Shdr, .sh_name = name,
           .sh_type = section->bytes ? SHT_PROGBITS : SHT_NOBITS,
           .sh_flags = section->flags | SHF_ALLOC, .sh_addr = section->address,
           .sh_offset = section->address - ELF_BASE, .sh_size = section->size,
           .sh_addralign = section->alignment);
  }
  APPEND(image, symbols, Sym, 0);
  uint32_t local_count = add_symbols(image, true, names, symbols);
  add_symbols(image, false, names, symbols);
  uint32_t symtab = add_name(names, ".symtab"), strtab = add_name(names, ".strtab");
  pad_to(file, elf_align(file->len, sizeof(uint64_t)));
  APPEND(image, headers, Shdr, .sh_name = symtab, .sh_type = SHT_SYMTAB, .sh_offset = file->len,
         .sh_size = symbols->len, .sh_link = image->sections->len + TABLE_COUNT,
         .sh_info = local_count, .sh_entsize = SIZE_OF(image, Sym));
  g_byte_array_append(file, symbols->data, symbols->len);
  APPEND(image, headers, Shdr, .sh_name = strtab, .sh_type = SHT_STRTAB, .sh_offset = file->len,
         .sh_size = names->len);
  g_byte_array_append(file, (const guint8 *)names->str, (guint)names->len);
  pad_to(file, elf_align(file->len, sizeof(uint64_t)));
  return g_byte_array_append(file, headers->data, headers->len)->len - headers->len;
}

static void add_segment(const ElfImage *image, uint64_t writable, GByteArray *headers) {
  uint64_t start = writable ? UINT64_MAX : ELF_BASE, stored_end = 0, end = 0;
  for (guint i = 0; i < image->sections->len; i++) {
    const ElfSection *section = image->sections->pdata[i];
    if ((section->flags & SHF_WRITE) != writable)
      continue;
    start = MIN(start, section->address);
    end = section->address + section->size;
    stored_end = section->bytes ? end : stored_end;
  }
  APPEND(image, headers, Phdr, .p_type = PT_LOAD, .p_flags = PF_R | (writable ? PF_W : PF_X),
         .p_offset = start - ELF_BASE, .p_vaddr = start, .p_paddr = start,
         .p_filesz = stored_end - start, .p_memsz = end - start, .p_align = elf_page_size(image));
}

GBytes *elf_write_executable(const ElfImage *image) {
  GByteArray *file = g_byte_array_new();
  for (guint i = 0; i < image->sections->len; i++) {
    const ElfSection *section = image->sections->pdata[i];
    if (!section->bytes)
      continue;
    pad_to(file, section->address - ELF_BASE);
    g_byte_array_append(file, section->bytes, (guint)section->size);
  }
  uint64_t section_headers = add_tables(image, file);
  const ElfSymbol *start = g_hash_table_lookup(image->globals, "_start");
  g_autoptr(GByteArray) headers = g_byte_array_new();
  APPEND(image, headers, Ehdr,
         .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, image->is_64 ? ELFCLASS64 : ELFCLASS32,
                     ELFDATA2LSB, EV_CURRENT},
         .e_type = ET_EXEC, .e_machine = image->machine, .e_version = EV_CURRENT,
         .e_entry = start->address, .e_phoff = SIZE_OF(image, Ehdr), .e_shoff = section_headers,
         .e_ehsize = SIZE_OF(image, Ehdr), .e_phentsize = SIZE_OF(image, Phdr),
         .e_phnum = SEGMENT_COUNT, .e_shentsize = SIZE_OF(image, Shdr),
         .e_shnum = 1 + image->sections->len + TABLE_COUNT,
         .e_shstrndx = image->sections->len + TABLE_COUNT);
  add_segment(image, 0, headers);
  add_segment(image, SHF_WRITE, headers);
  APPEND(image, headers, Phdr, .p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W);
  memcpy(file->data, headers->data, headers->len);
  return g_byte_array_free_to_bytes(file);
}
