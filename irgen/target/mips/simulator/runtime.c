// Picks the paragraphs of runtime/simulator/runtime.s that a program needs.
#include "irgen/target/mips/simulator/adapter.h"

#include "frontend/support/embed.h"
#include "frontend/support/template.h"
#include "irgen/config.h"
#include "runtime/messages.h"

#include <llvm-c/Core.h>

EMBED_FILE(runtime_text, PPC_SOURCE_DIR "/runtime/simulator/runtime.s");

#define STACK_TOP 0x80000000U

static const char *source_name(const Build *build) {
  size_t length;
  return LLVMGetSourceFileName(build->module, &length);
}

static void add_insert(GArray *inserts, const char *name, const char *text) {
  g_array_append_val(inserts, ((Insert){name, text}));
}

// The pieces of a message are what stands between its values.
static void add_message(Arena *arena, GArray *inserts, const char *name, const char *format) {
  for (int piece = 0; *format; piece++) {
    size_t length = strcspn(format, "%");
    add_insert(inserts, arena_printf(arena, "%s.%d", name, piece),
               arena_string(arena, format, length));
    format += length + (format[length] ? strlen("%d") : 0);
  }
}

static GString *filled_text(const Build *build, int spim_stack_size) {
  Arena *arena = build->arena;
  g_autoptr(GArray) inserts = g_array_new(false, false, sizeof(Insert));
#define ADD_MESSAGE(name) add_message(arena, inserts, #name, PPC_MESSAGE_##name);
  PPC_EACH_MESSAGE(ADD_MESSAGE)
  add_insert(inserts, "PREFIX", PPC_ERROR_PREFIX);
  add_insert(inserts, "RESERVE", arena_printf(arena, "%d", STACK_RESERVE - 16));
  add_insert(inserts, "SPIM_STACK_LIMIT",
             arena_printf(arena, "%#x", STACK_TOP - (unsigned)spim_stack_size + STACK_RESERVE));
  add_insert(inserts, "MARS_STACK_LIMIT",
             arena_printf(arena, "%#x", STACK_TOP - MARS_STACK_SIZE + STACK_RESERVE));
  add_insert(inserts, "PRINT_FILE",
             g_str_is_ascii(source_name(build))
                 ? "li $v0, 4 # print_string\nsyscall\n"
                 : "move $v1, $ra\njal ppc_write_text\nmove $ra, $v1\n");
  add_insert(inserts, "REDIRECT",
             build->settings.is_run ? "move $v1, $ra\njal ppc_redirect\nmove $ra, $v1\n" : "");
  GString *text = g_string_new("");
  template_fill(text, strstr(runtime_text.start, "\n\n") + 2, (const Insert *)inserts->data);
  return text;
}

typedef struct {
  GPtrArray *pieces;  // of AsmPart: routines, then data, in the order of the text
  GHashTable *owners; // from each label to its piece
  GHashTable *needed;
} Paragraphs;

static void add_piece(const Build *build, Paragraphs *runtime, AsmLine *lines, bool is_code) {
  AsmPart *piece = ARENA_NEW(build->arena, AsmPart, .is_runtime = true, .lines = lines);
  for (const AsmLine *line = lines; line; line = line->next)
    if (line->kind == ASM_LABEL) {
      piece->function = is_code && !piece->function ? line->word : piece->function;
      g_hash_table_insert(runtime->owners, (char *)line->word, piece);
    }
  g_ptr_array_add(runtime->pieces, piece);
}

static void read_runtime(const Build *build, Paragraphs *runtime, const char *text) {
  Arena *arena = build->arena;
  g_auto(GStrv) sections = g_strsplit(text, "\n\n\t.data\n", 2);
  g_auto(GStrv) routines = g_strsplit(sections[0], "\n\n", -1);
  g_auto(GStrv) data = g_strsplit(g_strchomp(sections[1]), "\n", -1);
  for (char **routine = routines; *routine; routine++)
    add_piece(build, runtime, asm_lines(arena, "%s", *routine), true);
  add_piece(build, runtime,
            asm_lines(arena, "ppc_nil_length: .word 0\n" NIL_LABEL ": # an array of length 0"),
            false);
  const char *place = arena_printf(arena, "%s:", source_name(build));
  add_piece(build, runtime, adapter_string(build, "ppc_file", place), false);
  for (char **datum = data; *datum; datum++)
    add_piece(build, runtime, asm_lines(arena, "%s", *datum), false);
}

static void note_needs(Paragraphs *runtime, const AsmLine *lines) {
  for (const AsmLine *line = lines; line; line = line->next) {
    const char *symbol =
        line->kind != ASM_HIDDEN && line->operand_count ? asm_last_operand(line)->symbol : NULL;
    AsmPart *piece = symbol ? g_hash_table_lookup(runtime->owners, symbol) : NULL;
    if (piece && g_hash_table_add(runtime->needed, piece))
      note_needs(runtime, piece->lines);
  }
}

// A routine that ends with a jump to the next one falls into it instead.
static void add_routine(GPtrArray *code, AsmPart *routine) {
  AsmLine *last = ((AsmPart *)code->pdata[code->len - 1])->lines;
  while (last->next)
    last = last->next;
  if (asm_line_is(last, "j") && strcmp(last->operands->text, routine->function) == 0)
    last->kind = ASM_HIDDEN;
  g_ptr_array_add(code, routine);
}

void adapter_add_runtime(const Build *build, GPtrArray *code, AsmPart *data, int spim_stack_size) {
  g_autoptr(GString) text = filled_text(build, spim_stack_size);
  g_autoptr(GPtrArray) pieces = g_ptr_array_new();
  g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
  Paragraphs runtime = {pieces, owners, needed};
  read_runtime(build, &runtime, text->str);
  note_needs(&runtime, data->lines);
  for (guint i = 0; i < code->len; i++)
    note_needs(&runtime, ((AsmPart *)code->pdata[i])->lines);
  AsmLine **next_datum = &data->lines;
  while (*next_datum)
    next_datum = &(*next_datum)->next;
  for (guint i = 0; i < pieces->len; i++) {
    AsmPart *piece = pieces->pdata[i];
    if (g_hash_table_contains(needed, piece) && piece->function)
      add_routine(code, piece);
    else if (g_hash_table_contains(needed, piece))
      next_datum = asm_insert(next_datum, piece->lines);
  }
}
