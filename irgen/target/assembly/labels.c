// Gives a function's blocks labels that say what they are for, such as `gcd.end_while`.
#include "irgen/target/assembly/assembly.h"

#include <string.h>

// LLVM's comment names the block of the IR, as in `%while.body12`, unless the back end made it.
static const char *role_of(const AsmLine *label) {
  static const char *const ROLES[][2] = {{"%if.then", "then"},
                                         {"%if.else", "else"},
                                         {"%if.end", "end_if"},
                                         {"%while.test", "while"},
                                         {"%while.body", "do"},
                                         {"%while.end", "end_while"},
                                         {"%for.test", "for"},
                                         {"%for.body", "do"},
                                         {"%for.end", "end_for"},
                                         {"%write.test", "write"},
                                         {"%write.body", "do"},
                                         {"%write.end", "end_write"},
                                         {"%repeat.body", "loop"},
                                         {"%repeat.step", "step"},
                                         {"%repeat.end", "end_loop"},
                                         {"%index.fail", "bad_index"},
                                         {"%divisor.fail", "by_zero"},
                                         {"%divide.by", "special_divisor"},
                                         {"%divide.end", "divided"},
                                         {"%and.", "and"},
                                         {"%or.", "or"},
                                         {"%tailrecurse", "again"}};
  for (size_t i = 0; i < G_N_ELEMENTS(ROLES); i++)
    if (g_str_has_prefix(label->comment, ROLES[i][0]))
      return ROLES[i][1];
  return "next";
}

bool asm_is_block_label(const char *name) {
  return g_str_has_prefix(name, "$BB") || g_str_has_prefix(name, ".LBB");
}

void assembly_name_blocks(Arena *arena, AsmPart *function, const char *prefix) {
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  for (AsmLine *line = function->lines; line; line = line->next) {
    if (line->kind != ASM_LABEL || !asm_is_block_label(line->word))
      continue;
    char *stem = arena_printf(arena, "%s%s.%s", prefix, function->function, role_of(line));
    int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, stem)) + 1;
    char *label = count == 1 ? stem : arena_printf(arena, "%s_%d", stem, count);
    g_hash_table_insert(counts, stem, GINT_TO_POINTER(count));
    g_hash_table_insert(labels, (char *)line->word, label);
    line->word = label;
    line->comment = "";
  }
  for (AsmLine *line = function->lines; line; line = line->next) {
    const char *old = line->kind == ASM_INSTRUCTION && line->operand_count
                          ? asm_last_operand(line)->symbol
                          : NULL;
    const char *label = old ? g_hash_table_lookup(labels, old) : NULL;
    if (label)
      *asm_last_operand(line) = (AsmOperand){.text = label, .symbol = label};
  }
}
