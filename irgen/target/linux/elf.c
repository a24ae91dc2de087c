// Links in three passes: lay the sections out, give each symbol its address, and relocate.
#include "irgen/target/linux/elf.h"

#include "frontend/support/messages.h"

#include <elf.h>

// ELF's two sizes have the same fields.
#define GET(linker, Type, pointer, field)                                                          \
  ((linker)->image->is_64 ? (uint64_t)((const Elf64_##Type *)(pointer))->field                     \
                          : (uint64_t)((const Elf32_##Type *)(pointer))->field)

// A section of one object.
typedef struct {
  const char *name;
  const uint8_t *bytes;
  uint64_t type, flags, size, entry_size, link, info;
  ElfSection *output; // NULL if it is not loaded
  uint64_t offset;    // in that
} Piece;

typedef struct {
  Piece *pieces;
  size_t count;
  const Piece *table; // of symbols
  guint index;
} Object;

typedef struct {
  ElfImage *image;
  ElfLayout layout;
  ElfSection *got; // the global offset table, in which position-independent code finds addresses
  uint64_t got_used;
  GHashTable *commons; // from each name to its offset in .bss
} Linker;

static ElfSection *section_named(const Linker *linker, const char *name, uint64_t flags) {
  GPtrArray *sections = linker->image->sections;
  for (guint i = 0; i < sections->len; i++)
    if (strcmp(((ElfSection *)sections->pdata[i])->name, name) == 0)
      return sections->pdata[i];
  g_ptr_array_add(sections,
                  ARENA_NEW(linker->image->arena, ElfSection, name, flags, .alignment = 1));
  return sections->pdata[sections->len - 1];
}

// A section whose name has no dot keeps to itself, so that the program can find its two ends.
static ElfSection *section_for(const Linker *linker, const Piece *piece) {
  uint64_t flags = piece->flags & (SHF_WRITE | SHF_EXECINSTR);
  if (*piece->name != '.' || strcmp(piece->name, ".eh_frame") == 0)
    return section_named(linker, piece->name, flags);
  if (flags & SHF_WRITE)
    return section_named(linker, piece->type == SHT_NOBITS ? ".bss" : ".data", SHF_WRITE);
  return section_named(linker, flags ? ".text" : ".rodata", flags);
}

// Returns the offset of the new room.
static uint64_t make_room(ElfSection *section, uint64_t size, uint64_t alignment) {
  uint64_t offset = elf_align(section->size, alignment);
  section->size = offset + MIN(size, UINT32_MAX);
  section->alignment = MAX(section->alignment, alignment);
  return offset;
}

static Object read_object(const Linker *linker, const uint8_t *file, guint index) {
  const uint8_t *header = file + GET(linker, Ehdr, file, e_shoff);
  uint64_t header_size = GET(linker, Ehdr, file, e_shentsize);
  const uint8_t *names =
      file +
      GET(linker, Shdr, header + GET(linker, Ehdr, file, e_shstrndx) * header_size, sh_offset);
  Object object = {.count = GET(linker, Ehdr, file, e_shnum), .index = index};
  object.pieces = ARENA_ARRAY(linker->image->arena, Piece, object.count);
  for (Piece *piece = object.pieces; piece < object.pieces + object.count;
       piece++, header += header_size) {
#define FIELD(name) GET(linker, Shdr, header, sh_##name)
    *piece = (Piece){(const char *)names + FIELD(name),
                     file + FIELD(offset),
                     FIELD(type),
                     FIELD(flags),
                     FIELD(size),
                     FIELD(entsize),
                     FIELD(link),
                     FIELD(info),
                     NULL,
                     0};
    object.table = piece->type == SHT_SYMTAB ? piece : object.table;
    if (piece->flags & SHF_ALLOC) {
      piece->output = section_for(linker, piece);
      piece->offset = make_room(piece->output, piece->size, FIELD(addralign));
    }
  }
  return object;
}

static const char *name_of(const Linker *linker, const Object *object, const uint8_t *symbol) {
  return (const char *)object->pieces[object->table->link].bytes +
         GET(linker, Sym, symbol, st_name);
}

typedef struct {
  uint64_t offset, type;
  const uint8_t *symbol;
} Relocation;

static Relocation read_relocation(const Linker *linker, const Object *object,
                                  const uint8_t *entry) {
  uint64_t info = GET(linker, Rel, entry, r_info);
  bool is_64 = linker->image->is_64;
  return (Relocation){GET(linker, Rel, entry, r_offset),
                      is_64 ? ELF64_R_TYPE(info) : ELF32_R_TYPE(info),
                      object->table->bytes + (is_64 ? ELF64_R_SYM(info) : ELF32_R_SYM(info)) *
                                                 object->table->entry_size};
}

static bool relocates_output(const Object *object, const Piece *piece) {
  return (piece->type == SHT_REL || piece->type == SHT_RELA) && object->pieces[piece->info].output;
}

// For the table's slots, and for common symbols, which have a size but no section.
static void make_other_room(const Linker *linker, const Object *object) {
  for (const Piece *piece = object->pieces; piece < object->pieces + object->count; piece++)
    for (uint64_t at = 0; relocates_output(object, piece) && at < piece->size;
         at += piece->entry_size) {
      const RelocationKind *kind = relocation_kind(
          linker->image->machine, read_relocation(linker, object, piece->bytes + at).type);
      if (kind && kind->uses_got)
        make_room(linker->got, sizeof(uint64_t), sizeof(uint64_t));
    }
  for (uint64_t at = 0; object->table && at < object->table->size;
       at += object->table->entry_size) {
    const uint8_t *symbol = object->table->bytes + at;
    if (GET(linker, Sym, symbol, st_shndx) == SHN_COMMON)
      g_hash_table_insert(linker->commons, (char *)name_of(linker, object, symbol),
                          GSIZE_TO_POINTER(make_room(section_named(linker, ".bss", SHF_WRITE),
                                                     GET(linker, Sym, symbol, st_size),
                                                     GET(linker, Sym, symbol, st_value))));
  }
}

static int rank_of(const ElfSection *section) {
  if (section->flags & SHF_WRITE)
    return strcmp(section->name, ".bss") == 0 ? 3 : 2;
  return section->flags ? 0 : 1;
}

static int compare_ranks(const void *left, const void *right) {
  return rank_of(*(ElfSection *const *)left) - rank_of(*(ElfSection *const *)right);
}

uint64_t elf_page_size(const ElfImage *image) {
  return image->machine == EM_AARCH64 ? 0x10000 : 0x1000;
}

static bool lay_out(const Linker *linker) {
  GPtrArray *sections = linker->image->sections;
  g_ptr_array_sort(sections, compare_ranks);
  uint64_t address = linker->layout.code_address, total = 0;
  bool is_in_data = false;
  for (guint i = 0; i < sections->len; i++) {
    ElfSection *section = sections->pdata[i];
    if (section->flags & SHF_WRITE && !is_in_data)
      address = MAX(linker->layout.data_address, elf_align(address, elf_page_size(linker->image)));
    is_in_data = section->flags & SHF_WRITE;
    section->address = elf_align(address, section->alignment);
    total += section->address + section->size - address;
    address = section->address + section->size;
    if (total > linker->layout.most_bytes)
      return complain("the program's code and data take more than the limit of %d MB",
                      (int)(linker->layout.most_bytes >> 20));
    if (rank_of(section) < 3)
      section->bytes = arena_allocate(linker->image->arena, section->size);
  }
  return true;
}

// Its section is NULL if the object does not define it, or if it is a plain number.
static ElfSymbol read_symbol(const Linker *linker, const Object *object, const uint8_t *entry) {
  uint64_t index = GET(linker, Sym, entry, st_shndx);
  ElfSymbol symbol = {name_of(linker, object, entry),
                      GET(linker, Sym, entry, st_value),
                      GET(linker, Sym, entry, st_size),
                      NULL,
                      (uint8_t)GET(linker, Sym, entry, st_info),
                      object->index};
  if (index == SHN_COMMON) {
    symbol.section = section_named(linker, ".bss", SHF_WRITE);
    symbol.address = symbol.section->address +
                     GPOINTER_TO_SIZE(g_hash_table_lookup(linker->commons, symbol.name));
  } else if (index < object->count && object->pieces[index].output) {
    symbol.section = object->pieces[index].output;
    symbol.address += symbol.section->address + object->pieces[index].offset;
  }
  return symbol;
}

// A weak definition gives way to a strong one; otherwise the first stands.
static void load_object(const Linker *linker, const Object *object) {
  ElfImage *image = linker->image;
  for (const Piece *piece = object->pieces; piece < object->pieces + object->count; piece++)
    if (piece->output && piece->output->bytes && piece->type != SHT_NOBITS && piece->size > 0)
      memcpy(piece->output->bytes + piece->offset, piece->bytes, piece->size);
  for (uint64_t at = 0; object->table && at < object->table->size;
       at += object->table->entry_size) {
    ElfSymbol symbol = read_symbol(linker, object, object->table->bytes + at);
    const ElfSymbol *earlier = ELF64_ST_BIND(symbol.info) == STB_LOCAL
                                   ? NULL
                                   : g_hash_table_lookup(image->globals, symbol.name);
    bool marks_arm_code = *symbol.name == '$' && image->machine == EM_AARCH64;
    if (!symbol.section || !*symbol.name || marks_arm_code ||
        (earlier && ELF64_ST_BIND(symbol.info) == STB_WEAK))
      continue;
    ElfSymbol *kept = arena_copy(image->arena, &symbol, sizeof symbol);
    g_ptr_array_add(image->symbols, kept);
    if (ELF64_ST_BIND(symbol.info) != STB_LOCAL &&
        (!earlier || ELF64_ST_BIND(earlier->info) == STB_WEAK))
      g_hash_table_insert(image->globals, (char *)symbol.name, kept);
  }
}

// The linker itself defines these. Returns 0 for any other name.
static uint64_t own_symbol(const Linker *linker, const char *name) {
  bool is_start = g_str_has_prefix(name, "__start_"), is_stop = g_str_has_prefix(name, "__stop_");
  for (guint i = 0; (is_start || is_stop) && i < linker->image->sections->len; i++) {
    const ElfSection *section = linker->image->sections->pdata[i];
    if (strcmp(section->name, strchr(name + strlen("__"), '_') + 1) == 0)
      return section->address + (is_stop ? section->size : 0);
  }
  return strcmp(name, "_GLOBAL_OFFSET_TABLE_") == 0 ? linker->got->address : 0;
}

static bool find_address(const Linker *linker, const Object *object, const uint8_t *entry,
                         uint64_t *address) {
  ElfSymbol symbol = read_symbol(linker, object, entry);
  const ElfSymbol *global = ELF64_ST_BIND(symbol.info) == STB_LOCAL
                                ? &symbol
                                : g_hash_table_lookup(linker->image->globals, symbol.name);
  *address = global ? global->address : own_symbol(linker, symbol.name);
  if (global || *address || ELF64_ST_BIND(symbol.info) == STB_WEAK)
    return true;
  if (!linker->layout.resolve)
    return complain("nothing defines '%s'", symbol.name);
  *address = linker->layout.resolve(linker->layout.context, linker->image, symbol.name);
  return *address;
}

// An address has one slot, since two instructions of Arm's must agree on it.
static uint64_t slot_for(Linker *linker, uint64_t address) {
  uint64_t offset = 0;
  while (offset < linker->got_used &&
         memcmp(linker->got->bytes + offset, &address, sizeof address) != 0)
    offset += sizeof address;
  memcpy(linker->got->bytes + offset, &address, sizeof address);
  linker->got_used = MAX(linker->got_used, offset + sizeof address);
  return linker->got->address + offset;
}

// 32-bit x86 has its addends in the code, and the others in the entries.
static bool relocate(Linker *linker, const Object *object, const Piece *list,
                     const uint8_t *entry) {
  Relocation relocation = read_relocation(linker, object, entry);
  const Piece *piece = &object->pieces[list->info];
  const RelocationKind *kind = relocation_kind(linker->image->machine, relocation.type);
  uint64_t value, offset = piece->offset + relocation.offset, addend = 0;
  if (!kind || !piece->output->bytes || relocation.offset + kind->size > piece->size)
    return complain("the code uses an address in a way that ppc cannot link (relocation %d)",
                    (int)relocation.type);
  if (!find_address(linker, object, relocation.symbol, &value))
    return false;
  if (kind->uses_got)
    value = slot_for(linker, value);
  if (list->type == SHT_RELA)
    addend = GET(linker, Rela, entry, r_addend);
  else
    memcpy(&addend, piece->output->bytes + offset, kind->size);
  const uint64_t bases[] = {[FROM_ZERO] = 0,
                            [FROM_PLACE] = piece->output->address + offset,
                            [FROM_GOT] = linker->got->address};
  relocation_store(kind, value + addend, bases[kind->base], piece->output->bytes + offset);
  return true;
}

ElfImage *elf_link(Arena *arena, const GPtrArray *objects, ElfLayout layout) {
  const uint8_t *first = g_bytes_get_data(objects->pdata[0], NULL);
  g_autoptr(ElfImage) image = ARENA_NEW(
      arena, ElfImage, arena, first[EI_CLASS] == ELFCLASS64, ((const Elf32_Ehdr *)first)->e_machine,
      g_ptr_array_new(), g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal));
  g_autoptr(GHashTable) commons = g_hash_table_new(g_str_hash, g_str_equal);
  Linker linker = {image, layout, .commons = commons};
  Object *parsed = ARENA_ARRAY(arena, Object, objects->len);
  for (guint i = 0; i < objects->len; i++)
    parsed[i] = read_object(&linker, g_bytes_get_data(objects->pdata[i], NULL), i);
  linker.got = section_named(&linker, ".got", SHF_WRITE);
  for (guint i = 0; i < objects->len; i++)
    make_other_room(&linker, &parsed[i]);
  if (!lay_out(&linker))
    return NULL;
  for (guint i = 0; i < objects->len; i++)
    load_object(&linker, &parsed[i]);
  for (const Object *object = parsed; object < parsed + objects->len; object++)
    for (const Piece *list = object->pieces; list < object->pieces + object->count; list++)
      for (uint64_t at = 0; relocates_output(object, list) && at < list->size;
           at += list->entry_size)
        if (!relocate(&linker, object, list, list->bytes + at))
          return NULL;
  return g_steal_pointer(&image);
}

void elf_image_free(ElfImage *image) {
  g_ptr_array_unref(image->sections);
  g_ptr_array_unref(image->symbols);
  g_hash_table_unref(image->globals);
}
