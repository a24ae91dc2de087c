// Changes how functions start and end: adds stack checks, and removes what need not be saved.
#include "irgen/target/simulator_parts.h"

#include <string.h>

static bool grows_stack(const AsmLine *line) {
  return g_str_has_prefix(line->operands, "$sp, $sp, -") ||
         (asm_line_is(line, "subu") && g_str_has_prefix(line->operands, "$sp, $sp, "));
}

// The failure routine may be too far for a branch, so each function gets its own way there.
void adapter_add_stack_check(const Adapter *adapter, AsmPart *function) {
  const char *overflow = arena_printf(adapter->arena, "%s.overflow", function->function);
  bool has_frame = false;
  AsmLine **link = &function->lines;
  for (; *link; link = &(*link)->next)
    if (grows_stack(*link)) {
      AsmLine check =
          INSTRUCTION("bltu", arena_printf(adapter->arena, "$sp, $k0, %s", overflow), "");
      adapter_insert(adapter, &(*link)->next, check);
      has_frame = true;
    }
  if (!has_frame)
    return;
  link = adapter_insert(adapter, link, LABEL(overflow));
  link = adapter_insert(adapter, link, INSTRUCTION("move", "$sp, $k0", ""));
  adapter_insert(adapter, link, INSTRUCTION("j", OVERFLOW, ""));
}

static bool is_saved_register(const char *operands) {
  return g_regex_match_simple("^\\$(1[6-9]|2[0-3]|fp|ra), [0-9]+\\(\\$sp\\)$", operands, 0, 0);
}

// `main` never returns: it exits, so it has no registers to preserve.
void adapter_turn_return_into_exit(const Adapter *adapter, AsmPart *main) {
  g_autoptr(GHashTable) saves = g_hash_table_new(g_str_hash, g_str_equal);
  bool is_in_prologue = true;
  for (AsmLine **link = &main->lines; *link;) {
    AsmLine *line = *link;
    is_in_prologue &= !asm_line_is(line, ".cfi_offset") && line->word[0] != 'j';
    bool is_save = is_in_prologue && asm_line_is(line, "sw") && is_saved_register(line->operands);
    if (is_save)
      g_hash_table_add(saves, (char *)line->operands);
    bool is_restore = asm_line_is(line, "lw") && g_hash_table_contains(saves, line->operands);
    bool pops_frame = g_str_has_prefix(line->operands, "$sp, $sp, ") && !grows_stack(line);
    if (is_save || is_restore || pops_frame || asm_line_is(line, ".cfi_offset")) {
      *link = line->next;
      continue;
    }
    if (asm_line_is(line, "jr")) {
      *line = (AsmLine){ASM_INSTRUCTION, "li", "$v0, 10", "", line->source_line, line->next};
      adapter_insert(adapter, &line->next, INSTRUCTION("syscall", "", ""));
    }
    link = &line->next;
  }
}

static bool only_keeps_return_address(const AsmLine *line) {
  bool is_transfer = asm_line_is(line, "sw") || asm_line_is(line, "lw");
  return (is_transfer && g_str_has_prefix(line->operands, "$ra, ") &&
          g_str_has_suffix(line->operands, "($sp)")) ||
         g_str_has_prefix(line->operands, "$sp, $sp, ") || g_str_has_prefix(line->word, ".cfi_");
}

static bool needs_frame(const AsmLine *line) {
  if (asm_line_is(line, "jal"))
    return !g_str_has_prefix(line->operands, "ppc_fail");
  return line->kind == ASM_INSTRUCTION && !asm_line_is(line, "jr") &&
         !only_keeps_return_address(line) &&
         (strstr(line->operands, "$sp") || strstr(line->operands, "$ra"));
}

// LLVM saves $ra in any function that calls, even if only to fail, from where nothing returns.
void adapter_drop_needless_frame(AsmPart *function) {
  for (const AsmLine *line = function->lines; line; line = line->next)
    if (needs_frame(line))
      return;
  for (AsmLine **link = &function->lines; *link;)
    if (only_keeps_return_address(*link))
      *link = (*link)->next;
    else
      link = &(*link)->next;
}
