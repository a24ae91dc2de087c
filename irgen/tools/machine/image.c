// Each instruction of the listing gets a label, and a table of those labels is made the entry
// point. LLVM assembles the text and lld links it, so the table then gives every address.
#include "irgen/tools/machine/recorder.h"

#include "frontend/support/process.h"
#include "irgen/config.h"

#include <elf.h>
#include <llvm-c/Core.h>

typedef struct {
  Recorder *recorder;
  GString *text, *table;
  GPtrArray *places;              // in the order of the table
  GHashTable *routines, *globals; // by symbol
  Place next;
} Image;

static void add_place(Image *image) {
  g_string_append_printf(image->text, "ppc.place.%u:\n", image->places->len);
  g_string_append_printf(image->table, ".long ppc.place.%u\n", image->places->len);
  g_ptr_array_add(image->places,
                  arena_copy(image->recorder->compilation->arena, &image->next, sizeof(Place)));
  image->next.routine = NULL;
  image->next.symbol = NULL;
}

// The simulators' dialect has two things of its own, and no delay slots.
static void add_statement(const Image *image, const char *line) {
  const char *bytes = strstr(line, ".byte\t1:");
  if (bytes)
    g_string_append_printf(image->text, "%.*s .fill %s, 1, 1\n", (int)(bytes - line), line,
                           bytes + strlen(".byte\t1:"));
  else if (g_str_has_prefix(line, "\tdiv\t$") || g_str_has_prefix(line, "\tdivu\t$"))
    g_string_append_printf(image->text, "%.*s $zero, %s\n", (int)strcspn(line, "$"), line,
                           strchr(line, '$'));
  else
    g_string_append_printf(image->text, "%s\n", line);
  if (!target_links(image->recorder->target) && line[0] == '\t' &&
      (line[1] == 'b' || line[1] == 'j' || strstr(line, "li\t$t0, 0x10000")))
    g_string_append(image->text, "nop\n");
}

static void add_listing(Image *image, const Listing *listing) {
  g_auto(GStrv) lines = g_strsplit_set(listing->text->str, "\n", -1);
  bool is_runtime = false;
  for (int row = 0; lines[row]; row++) {
    const char *line = lines[row];
    is_runtime |= strcmp(line, "# The runtime.") == 0;
    char *label = g_ascii_isalpha(*line) || *line == '_'
                      ? arena_string(image->recorder->compilation->arena, line, strcspn(line, ":"))
                      : NULL;
    const UppVariable *global = label ? g_hash_table_lookup(image->globals, label) : NULL;
    if (global)
      g_array_append_val(image->recorder->moment.globals, ((RecordedGlobal){.variable = global}));
    if (label && g_hash_table_contains(image->routines, label))
      image->next.routine = g_hash_table_lookup(image->routines, label);
    image->next.symbol = label && is_runtime ? label : image->next.symbol;
    image->next.row = is_runtime ? -1 : row;
    if (line[0] == '\t' && g_ascii_isalpha(line[1]))
      add_place(image);
    add_statement(image, line);
  }
}

// A datum of zeros is only announced, as `.comm NAME`.
static void add_common_globals(const Image *image, const Listing *listing) {
  for (const char *at = listing->text->str; (at = strstr(at, "\t.comm\t"));) {
    at += strlen("\t.comm\t");
    g_autofree char *symbol = g_strndup(at, strcspn(at, ","));
    const UppVariable *global = g_hash_table_lookup(image->globals, symbol);
    if (global)
      g_array_append_val(image->recorder->moment.globals, ((RecordedGlobal){.variable = global}));
  }
}

static void add_services(Image *image) {
  g_string_append(image->text, ".text\n");
  for (const char *const *name = SERVICES; *name; name++) {
    g_string_append_printf(image->text, "%s:\n", *name);
    image->next = (Place){-1, NULL, *name};
    add_place(image);
    g_string_append(image->text, "nop\nret\n");
  }
  g_string_append(image->text, ".data\n.balign 8\nppc_nil_header: .quad 0\nppc_nil:\n");
}

static void find_routines(const Image *image) {
  const Compilation *compilation = image->recorder->compilation;
  GArray *routines = image->recorder->routines;
  Build build = compilation_build(compilation);
  g_autoptr(GHashTable) functions = assembly_functions(compilation->assembly);
  for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next) {
    const char *symbol = compilation_symbol(compilation, routine);
    const AsmPart *code = g_hash_table_lookup(functions, symbol);
    if (!code)
      continue;
    g_array_append_val(
        routines,
        ((RecordedRoutine){routine,
                           frame_read(&build, routine, code,
                                      g_hash_table_lookup(compilation->frame_layouts, symbol))}));
    g_hash_table_insert(image->routines, (char *)symbol,
                        &g_array_index(routines, RecordedRoutine, routines->len - 1));
  }
  for (UppVariable *global = compilation->upp->globals; global; global = global->next)
    g_hash_table_insert(image->globals, (char *)ir_global_symbol(compilation->arena, global),
                        global);
}

static GBytes *assemble_and_link(const Compilation *compilation, const GString *text) {
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("image", compilation->context);
  LLVMSetTarget(module, LLVMGetTarget(compilation->module));
  LLVMSetDataLayout(module, LLVMGetDataLayoutStr(compilation->module));
  LLVMSetModuleInlineAsm2(module, text->str, text->len);
  g_autoptr(GBytes) object = machine_generate(compilation->machine, module, LLVMObjectFile);
  LLVMDisposeModule(module);
  g_autofree char *layout =
      g_strdup_printf("ENTRY(ppc.table) SECTIONS { .text %#x : { *(.text*) } .data %#x : { "
                      "*(.data*) *(.rodata*) *(ppc_roots) *(.bss*) *(COMMON) *(.got*) } /DISCARD/ "
                      ": { *(.MIPS.*) *(.reginfo) *(.eh_frame) } }",
                      TEXT_START, DATA_START);
  g_auto(Scratch) scratch = {0};
  const char *script =
      scratch_open(&scratch) ? scratch_write(&scratch, "layout", layout, strlen(layout)) : NULL;
  const char *input = script ? scratch_write(&scratch, "image.o", g_bytes_get_data(object, NULL),
                                             g_bytes_get_size(object))
                             : NULL;
  if (!input)
    return NULL;
  const char *output = scratch_path(&scratch, "image");
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, PPC_LLD, "--threads=1", "--nmagic", "-T", script, "-o", output, input, NULL);
  return command_run(command, "the linker", &scratch) ? file_read(output, SIZE_MAX) : NULL;
}

#define LOAD_SEGMENTS(bits)                                                                        \
  static uint64_t load_##bits(const Emulator *emulator, const char *file) {                        \
    const Elf##bits##_Ehdr *header = (const void *)file;                                           \
    const Elf##bits##_Phdr *segments = (const void *)(file + header->e_phoff);                     \
    for (int i = 0; i < header->e_phnum; i++)                                                      \
      if (segments[i].p_type == PT_LOAD)                                                           \
        emulator->mem_write(emulator->engine, segments[i].p_vaddr, file + segments[i].p_offset,    \
                            segments[i].p_filesz);                                                 \
    return header->e_entry;                                                                        \
  }
LOAD_SEGMENTS(32)
LOAD_SEGMENTS(64)

static void read_table(const Image *image, uint64_t table) {
  Recorder *recorder = image->recorder;
  for (guint i = 0; i < image->places->len; i++, table += 4) {
    const Place *place = image->places->pdata[i];
    uint64_t address = (uint64_t)emulator_read(&recorder->emulator, table, 4);
    g_hash_table_insert(recorder->places, GSIZE_TO_POINTER(address), (void *)place);
    if (place->routine && place->routine->routine == recorder->compilation->upp->main)
      recorder->start = address;
    if (g_strcmp0(place->symbol, "ppc_exit") == 0)
      recorder->exit = address;
  }
  for (guint i = 0; i < recorder->moment.globals->len; i++, table += 4)
    g_array_index(recorder->moment.globals, RecordedGlobal, i).address =
        (uint64_t)emulator_read(&recorder->emulator, table, 4);
  recorder->nil = (uint64_t)emulator_read(&recorder->emulator, table, 4);
  recorder->heap_top = MAX(HEAP_START, (table + 4096) / 4096 * 4096);
}

bool image_load(Recorder *recorder, const Listing *listing) {
  bool is_simulated = !target_links(recorder->target);
  g_autoptr(GString) text =
      g_string_new(is_simulated ? ".set noreorder\n.set at\n.set macro\n" : "");
  g_autoptr(GString) table = g_string_new(".data\n.balign 4\n.globl ppc.table\nppc.table:\n");
  g_autoptr(GPtrArray) places = g_ptr_array_new();
  g_autoptr(GHashTable) routines = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) globals = g_hash_table_new(g_str_hash, g_str_equal);
  Image image = {recorder, text, table, places, routines, .globals = globals};
  find_routines(&image);
  add_listing(&image, listing);
  add_common_globals(&image, listing);
  if (!is_simulated)
    add_services(&image);
  for (guint i = 0; i < recorder->moment.globals->len; i++)
    g_string_append_printf(
        table, ".long %s\n",
        ir_global_symbol(recorder->compilation->arena,
                         g_array_index(recorder->moment.globals, RecordedGlobal, i).variable));
  g_string_append_printf(text, "%s.long %s\n", table->str, is_simulated ? "0" : "ppc_nil");
  g_autoptr(GBytes) file = assemble_and_link(recorder->compilation, text);
  if (file)
    read_table(&image, (recorder->emulator.word == 4 ? load_32 : load_64)(
                           &recorder->emulator, g_bytes_get_data(file, NULL)));
  return file;
}
