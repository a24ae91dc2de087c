// Sizes of code, and the branches that would be too long.
#include "irgen/target/mips/simulator/flow.h"

#include "frontend/support/messages.h"

// SPIM sends a longer conditional branch to the wrong place. This limit, in bytes, holds even if
// every branch in between has to be lengthened too.
enum { LONGEST_BRANCH = 4 * 4000 };

// A pseudo-instruction takes one more to compare, and two more for a wide constant or an address.
static int size_of(const AsmLine *line) {
  if (line->kind != ASM_INSTRUCTION)
    return 0;
  bool is_branch = flow_opposite_branch(line);
  int count = 1 + asm_line_is_among(line, " blt bge bltu bgeu bgt bgtu ble bleu seq ");
  for (int i = 0; i < line->operand_count - is_branch && *line->word != 'j'; i++) {
    const AsmOperand *operand = &line->operands[i];
    if (operand->symbol || (!operand->reg && ABS(operand->number) > INT16_MAX))
      count += asm_line_is_among(line, " li la lw sw lb lbu sb lui ") ? 1 : 2;
    else if (!operand->reg && asm_line_is_among(line, " beq bne mul seq "))
      count++;
  }
  return 4 * count;
}

int adapter_code_size(const AsmLine *lines) {
  int size = 0;
  for (; lines; lines = lines->next)
    size += size_of(lines);
  return size;
}

// Turns each into a short branch around a jump. The runtime counts as far away.
void adapter_lengthen_branches(const Build *build, AsmPart *function, int text_size) {
  if (text_size <= LONGEST_BRANCH)
    return;
  g_autoptr(GHashTable) addresses = g_hash_table_new(g_str_hash, g_str_equal);
  int address = 2 * LONGEST_BRANCH;
  for (const AsmLine *line = function->lines; line; address += size_of(line), line = line->next)
    if (line->kind == ASM_LABEL)
      g_hash_table_insert(addresses, (char *)line->word, GINT_TO_POINTER(address));
  address = 2 * LONGEST_BRANCH;
  for (AsmLine *line = function->lines; line; address += size_of(line), line = line->next) {
    const char *opposite = flow_opposite_branch(line);
    const char *target = opposite ? asm_last_operand(line)->text : NULL;
    if (!target ||
        ABS(GPOINTER_TO_INT(g_hash_table_lookup(addresses, target)) - address) <= LONGEST_BRANCH)
      continue;
    const char *past = arena_printf(build->arena, "%s.near_%d", function->function, address);
    line->word = opposite;
    *asm_last_operand(line) = asm_operand(build->arena, "%s", past);
    asm_insert(&line->next, asm_lines(build->arena, "j %s\n%s:", target, past));
    address += size_of(line) - size_of(line->next);
    line = line->next;
  }
}

static char *spim_options(const Assembly *assembly) {
  enum { UNIT = 1 << 16 };
  GString *options = g_string_new("");
  if (assembly->text_size > SPIM_TEXT_SIZE)
    g_string_append_printf(options, "-stext %d ", (assembly->text_size / UNIT + 2) * UNIT);
  if (assembly->has_large_stack)
    g_string_append_printf(options, "-lstack %d ", MARS_STACK_SIZE);
  if (assembly->data_size > SPIM_DATA_SIZE) // its data segment starts one unit before .data does
    g_string_append_printf(options, "-sdata %d ", (assembly->data_size / UNIT + 2) * UNIT);
  return g_strchomp(g_string_free(options, false));
}

void simulator_command(const Assembly *assembly, GPtrArray *command) {
  g_autofree char *options = spim_options(assembly);
  g_ptr_array_add(command, "spim");
  for (char *rest = arena_string(assembly->arena, options, strlen(options)); rest && *rest;)
    g_ptr_array_add(command, strsep(&rest, " "));
  g_ptr_array_add(command, "-file");
}

bool adapter_check_sizes(Assembly *assembly) {
  if (assembly->data_size > MARS_DATA_SIZE)
    return complain(
        "the program has %d KB of globals and strings; the limit for -target mips is %d KB",
        assembly->data_size >> 10, MARS_DATA_SIZE >> 10);
  g_autofree char *options = spim_options(assembly);
  const char *others = assembly->has_large_stack ? "QtSpim, and for " : "";
  if (*options)
    assembly->caution =
        arena_printf(assembly->arena,
                     "the program is too large for %s%sthe defaults of spim; start it with '%s'",
                     assembly->text_size > MARS_TEXT_SIZE ? "MARS, for " : "", others, options);
  return true;
}
