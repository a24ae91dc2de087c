// For Linux's targets, in the GNU assembler's syntax. Has LLVM assemble each unit, and links the
// objects. LLVM does not say which line an instruction came from, so a label is put before each
// line; that changes no byte of the code.
#include "irgen/tools/machine/assembler/assembler.h"

#include "irgen/target/linux/elf.h"
#include "irgen/tools/machine/assembler/x86_respell.h"

#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>

#define LINE_LABEL "ppc.line."
#define LINE_PREFIX LINE_LABEL "%07u:;"
enum { PREFIX_LENGTH = sizeof LINE_LABEL "0000000:;" - 1, MOST_LINES = 1000000 };

typedef struct {
  Place place;    // of its statement
  int suffix_at;  // the column of a mnemonic that needs the suffix `l`, or 0
  bool is_marked; // it has its label
} Line;

typedef struct {
  Image *image;
  const Unit *unit;
  GArray *lines; // of all the units, with the files that they include
  guint first_line;
  int nesting;   // of macros and repetitions, in which a label would be defined twice
  char *pending; // an error inside a macro, whose use the next note gives
  bool needs_suffixes;
  const char *const *library;
  GHashTable *missing;
} GnuAssembler;

static Place place_within(const Source *source, int line, size_t from, size_t to) {
  int length;
  const char *text = source_line(source, line, &length);
  Position start = {source->line_offsets[line - 1], line, 1};
  return (Place){source,
                 {position_advance(start, text, MIN((int)from, length)),
                  position_advance(start, text, MIN((int)to, length))}};
}

static size_t name_length(const char *text) {
  return strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.");
}

// The line without its labels and its comment.
static Place statement_on(const Source *source, int line) {
  int length;
  const char *text = source_line(source, line, &length), *start = text + strspn(text, " \t");
  while (name_length(start) && start[name_length(start)] == ':')
    start += name_length(start) + 1 + strspn(start + name_length(start) + 1, " \t");
  const char *end = start + strcspn(start, "#\n");
  while (end > start && g_ascii_isspace(end[-1]))
    end--;
  return place_within(source, line, (size_t)(start - text), (size_t)(end - text));
}

static bool starts_with_any(const char *text, const char *const *words) {
  g_autofree char *word = g_ascii_strdown(text, (gssize)name_length(text));
  return g_strv_contains(words, word);
}

static void add_lines(GnuAssembler *assembler, const Source *source, int depth) {
  for (int number = 1; source && number <= source->line_count; number++) {
    Line line = {statement_on(source, number), .is_marked = assembler->nesting == 0};
    const char *text = source->text + line.place.range.begin.offset;
    const char *quote = memchr(text, '"', strcspn(text, "\n"));
    if (depth > DEEPEST_INCLUSION || assembler->lines->len > MOST_LINES) {
      image_error(assembler->image, (Place){.source = source},
                  "the file includes itself, or passes the limit of %d lines", MOST_LINES);
    } else if (starts_with_any(text, (const char *[]){".include", NULL}) && quote) {
      char *name = arena_string(assembler->image->arena, quote + 1, strcspn(quote + 1, "\"\n"));
      add_lines(assembler, image_include(assembler->image, assembler->unit, line.place, name),
                depth + 1);
    } else {
      assembler->nesting +=
          starts_with_any(text, (const char *[]){".macro", ".rept", ".irp", ".irpc", NULL}) -
          starts_with_any(text, (const char *[]){".endm", ".endmacro", ".endr", NULL});
      g_array_append_val(assembler->lines, line);
    }
    if (assembler->image->error_count)
      return;
  }
}

// The unit ends with one more label, on an instruction that never runs.
static GString *text_of(const GnuAssembler *assembler) {
  GString *out = g_string_new("");
  Respeller respeller =
      respeller_new(assembler->unit->source->text, assembler->image->target->machine.address_size);
  for (guint i = assembler->first_line; i < assembler->lines->len; i++) {
    const Line *line = &g_array_index(assembler->lines, Line, i);
    int length;
    const char *text = source_line(line->place.source, line->place.range.begin.line, &length);
    g_autoptr(GString) copy = g_string_new_len(text, length);
    if (line->suffix_at)
      g_string_insert_c(copy, line->suffix_at - 1 + (gssize)name_length(text + line->suffix_at - 1),
                        'l');
    respell(&respeller, copy);
    if (line->is_marked)
      g_string_append_printf(out, LINE_PREFIX, i);
    g_string_append_printf(out, "%s\n", copy->str);
  }
  g_string_append_printf(out, ".text\n" LINE_PREFIX "%s\n", assembler->lines->len,
                         assembler->image->target->processor->syntax.has_brackets ? "hlt #0"
                                                                                  : "hlt");
  g_hash_table_unref(respeller.lengths);
  return out;
}

// Where the size of an operand is not said, the GNU assembler takes 32 bits, and LLVM refuses.
static void report(GnuAssembler *assembler, Line *line, int column, const char *message) {
  column = MAX(1, column - (line->is_marked ? PREFIX_LENGTH : 0));
  int length, number = line->place.range.begin.line;
  const char *text = source_line(line->place.source, number, &length);
  size_t start = (size_t)MIN(column - 1, length);
  while (start > 0 && (text[start] & 0xC0) == 0x80)
    start--;
  Place place = place_within(line->place.source, number, start, start + name_length(text + start));
  if (g_str_has_prefix(message, "ambiguous instructions") && !line->suffix_at) {
    line->suffix_at = (int)start + 1;
    assembler->needs_suffixes = true;
  } else if (g_str_has_prefix(message, "instruction requires: Not 64-bit")) {
    image_error(assembler->image, place, "this instruction is for 32 bits; use -target x86");
  } else if (g_str_has_prefix(message, "unknown use of instruction") && strstr(text, ", $") &&
             strstr(text, ", $") < text + length) {
    image_error(assembler->image, place,
                "a constant cannot be the destination; in AT&T syntax, the source comes first");
  } else if (memchr(text, ';', start)) {
    image_error(assembler->image, place, "%s; if this is a comment, start it with '#', not ';'",
                message);
  } else {
    image_error(assembler->image, place, "%s", message);
  }
}

// LLVM says "<inline asm>:7:5: message", and then shows the line.
static void hear_llvm(LLVMDiagnosticInfoRef diagnostic, void *context) {
  GnuAssembler *assembler = context;
  char *description = LLVMGetDiagInfoDescription(diagnostic);
  description[strcspn(description, "\n")] = '\0';
  const char *message = strstr(description, ": ") ? strstr(description, ": ") + 2 : description;
  if (g_str_has_prefix(message, "macros cannot be nested")) // LLVM would try each way down
    on_fatal_error("a macro uses itself without end");
  if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError && !assembler->pending)
    assembler->pending = g_strdup(message);
  char *rest = description + strcspn(description, ":");
  guint64 row = *rest ? g_ascii_strtoull(rest + 1, &rest, 10) : 0;
  if (assembler->pending && g_str_has_prefix(description, "<inline asm>") && row > 0 &&
      assembler->first_line + row <= assembler->lines->len) {
    g_autofree char *text = g_steal_pointer(&assembler->pending);
    report(assembler, &g_array_index(assembler->lines, Line, assembler->first_line + row - 1),
           (int)g_ascii_strtoll(rest + 1, NULL, 10), text);
  }
  LLVMDisposeMessage(description);
}

static void stop_for_llvm(const char *reason) {
  on_fatal_error(g_strconcat("LLVM cannot assemble this: ", reason, NULL));
}

static GBytes *assemble_text(GnuAssembler *assembler) {
  const Target *target = assembler->image->target;
  g_autoptr(GString) text = text_of(assembler);
  LLVMTargetMachineRef machine = machine_create_assembler(target);
  LLVMInstallFatalErrorHandler(stop_for_llvm);
  LLVMContextRef context = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(context, hear_llvm, assembler);
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
  LLVMSetTarget(module, target->triple);
  LLVMSetModuleInlineAsm2(module, text->str, text->len);
  GBytes *object = machine_generate(machine, module, LLVMObjectFile);
  LLVMContextDispose(context);
  LLVMDisposeTargetMachine(machine);
  g_autofree char *unplaced = g_steal_pointer(&assembler->pending);
  if (unplaced)
    image_error(assembler->image, (Place){.source = assembler->unit->source}, "%s", unplaced);
  return object;
}

// Returns NULL unless the file is plainly not for the GNU assembler.
static const char *foreign_syntax(const Source *source) {
  if (source->is_utf16 || memchr(source->text, '\0', (size_t)source->length))
    return source->is_utf16 ? "the file is in UTF-16; save it as UTF-8"
                            : "the file is binary, not assembly";
  if (g_regex_match_simple("^[ \\t]*((section|segment)[ \\t]+\\.|(global|extern|bits)[ \\t]+\\w)",
                           source->text, G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return "this is for NASM; ppc reads the GNU assembler's syntax, AT&T's or, after "
           "'.intel_syntax noprefix', Intel's";
  return NULL;
}

static GBytes *assemble_unit(GnuAssembler *assembler) {
  const Source *source = assembler->unit->source;
  if (!assembler->unit->is_generated && foreign_syntax(source))
    image_error(assembler->image, (Place){.source = source}, "%s", foreign_syntax(source));
  assembler->first_line = assembler->lines->len;
  assembler->nesting = 0;
  assembler->needs_suffixes = false;
  if (assembler->image->error_count == 0)
    add_lines(assembler, source, 0);
  GBytes *object = assembler->image->error_count ? NULL : assemble_text(assembler);
  if (assembler->needs_suffixes && assembler->image->error_count == 0) {
    g_bytes_unref(object);
    object = assemble_text(assembler);
  }
  g_array_append_val(assembler->lines, (Line){0});
  return object;
}

// Of the lines at one address, the last has the instruction.
static int compare_spans(const void *left, const void *right) {
  const Span *a = left, *b = right;
  return (a->address > b->address) - (a->address < b->address);
}

static void note_symbols(const GnuAssembler *assembler, const ElfImage *elf) {
  Image *image = assembler->image;
  for (guint i = 0; i < elf->symbols->len; i++) {
    const ElfSymbol *symbol = elf->symbols->pdata[i];
    const Unit *unit = image->units->pdata[symbol->object];
    bool is_code = g_str_equal(symbol->section->name, ".text");
    if (!g_str_has_prefix(symbol->name, LINE_LABEL)) {
      image_define(image, (Label){arena_string(image->arena, symbol->name, strlen(symbol->name)),
                                  unit, symbol->address, .is_code = is_code});
      continue;
    }
    guint64 index = g_ascii_strtoull(symbol->name + strlen(LINE_LABEL), NULL, 10);
    if (is_code && index < assembler->lines->len)
      g_array_append_val(
          image->spans,
          ((Span){symbol->address, unit, g_array_index(assembler->lines, Line, index).place}));
  }
  g_array_sort(image->spans, compare_spans);
}

static Place first_use(const GnuAssembler *assembler, const char *name) {
  for (guint i = 0; i < assembler->lines->len; i++) {
    Place place = g_array_index(assembler->lines, Line, i).place;
    const char *start = place.source ? place.source->text + place.range.begin.offset : NULL;
    if (!start || starts_with_any(start, (const char *[]){".globl", ".global", ".extern", NULL}))
      continue;
    const char *line = place.source->text + place.source->line_offsets[place.range.begin.line - 1];
    for (const char *at = start; at < place.source->text + place.range.end.offset;
         at += MAX(name_length(at), 1))
      if (name_length(at) == strlen(name) && strncmp(at, name, strlen(name)) == 0)
        return place_within(place.source, place.range.begin.line, (size_t)(at - line),
                            (size_t)(at - line) + strlen(name));
  }
  return (Place){.source = assembler->unit->source};
}

static void report_missing(const GnuAssembler *assembler, const char *name) {
  Image *image = assembler->image;
  Place place = first_use(assembler, name);
  bool is_ppcs = false;
  for (guint i = 0; i < image->units->len; i++) {
    const Unit *unit = image->units->pdata[i];
    is_ppcs |= unit->is_generated && unit->source == place.source;
  }
  bool is_register = g_regex_match_simple("^[er]([a-d]x|[sd]i|[sb]p)$", name, 0, 0);
  if (is_ppcs)
    image->error_count += !complain("no file of assembly has the label '%s'", name);
  else if (is_register)
    image_error(image, place,
                "a register is written '%%%s', unless the file starts with "
                "'.intel_syntax noprefix'",
                name);
  else
    image_report_unknown(image, place, name, assembler->library);
}

// A label need not be declared global. The runtime in a file that ppc once wrote asks for more than
// the library has, but never runs.
static uint64_t resolve(void *context, const ElfImage *elf, const char *name) {
  GnuAssembler *assembler = context;
  Image *image = assembler->image;
  if (image->spans->len == 0)
    note_symbols(assembler, elf);
  const Label *label = image_find_label(image, NULL, name);
  for (uint64_t i = 0; !label && assembler->library[i]; i++)
    if (g_str_equal(assembler->library[i], name))
      return LIBRARY_START + LIBRARY_ENTRY_SIZE * i;
  const Label *runtime = image_find_label(image, NULL, "ppc_run");
  if (!label && !runtime && g_hash_table_add(assembler->missing, (char *)name))
    report_missing(assembler, name);
  return label ? label->address : 1;
}

static void copy_sections(const Image *image, const ElfImage *elf) {
  for (guint i = 0; i < elf->sections->len; i++) {
    const ElfSection *section = elf->sections->pdata[i];
    bool is_data = section->address >= DATA_BASE;
    GByteArray *segment = is_data ? image->data : image->text;
    guint start = (guint)section->address - (is_data ? DATA_BASE : TEXT_START), old = segment->len;
    if (start + section->size == old)
      continue;
    g_byte_array_set_size(segment, start + (guint)section->size);
    memset(segment->data + old, 0, segment->len - old);
    if (section->bytes && section->size)
      memcpy(segment->data + start, section->bytes, section->size);
  }
}

void gnu_assemble(Image *image, const char *const *library) {
  g_autoptr(GArray) lines = g_array_new(false, false, sizeof(Line));
  g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GHashTable) missing = g_hash_table_new(g_str_hash, g_str_equal);
  GnuAssembler assembler = {image, .lines = lines, .library = library, .missing = missing};
  for (guint i = 0; i < image->units->len && image->error_count == 0; i++) {
    assembler.unit = image->units->pdata[i];
    g_ptr_array_add(objects, assemble_unit(&assembler));
  }
  if (image->error_count)
    return;
  g_autoptr(ElfImage) elf =
      elf_link(image->arena, objects,
               (ElfLayout){TEXT_START, DATA_START, TEXT_END - TEXT_START, resolve, &assembler});
  image->error_count += !elf;
  if (elf && image->spans->len == 0)
    note_symbols(&assembler, elf);
  if (elf)
    copy_sections(image, elf);
}
