// The simulators have no linker, so the user's files are added to the program's own. A label that
// would clash gets a number, unless it is one that its file must supply.
#include "irgen/target/mips/simulator/adapter.h"

#include "frontend/support/messages.h"
#include "irgen/target/assembly/handwritten.h"

#include <llvm-c/Core.h>

typedef struct {
  const Build *build;
  GHashTable *taken;
  GHashTable *wanted; // from each name that a file must supply to its label; gone once supplied
} Joiner;

static void note_labels(const Joiner *joiner, const Assembly *assembly) {
  for (const AsmPart *part = assembly->parts; part; part = part->next)
    for (const AsmLine *line = part->lines; line; line = line->next) {
      if (line->kind == ASM_LABEL)
        g_hash_table_add(joiner->taken, (char *)line->word);
      char *callee = line->kind == ASM_INSTRUCTION && asm_line_is_among(line, " j jal ")
                         ? (char *)line->operands->text
                         : NULL;
      LLVMValueRef function = callee ? LLVMGetNamedFunction(joiner->build->module, callee) : NULL;
      if (function && LLVMIsDeclaration(function) && !g_str_has_prefix(callee, "ppc_"))
        g_hash_table_insert(joiner->wanted, callee, callee);
    }
  if (joiner->build->settings.is_for_c)
    g_hash_table_insert(joiner->wanted, "main", USER_MAIN_LABEL);
}

static void add_file(const Joiner *joiner, const Source *source, int number, Listing *listing) {
  Arena *arena = joiner->build->arena;
  g_autoptr(Handwritten) file = handwritten_read(arena, source, true);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  GHashTableIter labels;
  g_hash_table_iter_init(&labels, file->labels);
  for (void *name; g_hash_table_iter_next(&labels, &name, NULL);) {
    void *label = name;
    if (!g_hash_table_steal_extended(joiner->wanted, name, NULL, &label))
      label = name;
    while (!g_hash_table_add(joiner->taken, label))
      label = arena_printf(arena, "%s.%d", (char *)label, number);
    g_hash_table_insert(names, name, label);
  }
  handwritten_rename(file, names);
  g_autofree char *ascii = g_str_to_ascii(source->name, "C");
  g_autofree char *shown = g_strescape(ascii, NULL);
  listing_start_line(listing, 0, 0);
  listing_add_line(listing, 0, "# From %s.", shown);
  listing_add_line(listing, 0, "\t.data");
  listing_add_line(listing, 0, "\t.align\t2");
  listing_add_line(listing, 0, "\t.text");
  for (int i = 0; i < file->line_count; i++) {
    listing_start_line(listing, 0, 0);
    handwritten_print_line(&file->lines[i], listing->text);
  }
}

bool simulator_join(const Build *build, const Assembly *assembly, const GPtrArray *sources,
                    Listing *listing) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
  Joiner joiner = {build, taken, wanted};
  note_labels(&joiner, assembly);
  for (guint i = 0; i < sources->len; i++)
    add_file(&joiner, sources->pdata[i], (int)i + 1, listing);
  listing_finish(listing);
  GHashTableIter missing;
  g_hash_table_iter_init(&missing, wanted);
  void *name;
  return !g_hash_table_iter_next(&missing, &name, NULL) ||
         complain("no .s file has the label '%s'", (char *)name);
}
