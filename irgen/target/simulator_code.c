// Rewrites instructions into the dialect that SPIM and MARS share.
#include "irgen/target/simulator_parts.h"

#include <stdlib.h>
#include <string.h>

// SPIM sends a longer conditional branch to the wrong place. This limit, in bytes, holds even if
// every branch in between has to be lengthened too.
enum { LONGEST_BRANCH = 4 * 4000 };

// LLVM allocates $1, which the simulators keep for their pseudo-instructions; $k1 takes its place.
const char *mips_register_name(int number) {
  static const char *const NAMES[] = {"zero", "k1", "v0", "v1", "a0", "a1", "a2", "a3",
                                      "t0",   "t1", "t2", "t3", "t4", "t5", "t6", "t7",
                                      "s0",   "s1", "s2", "s3", "s4", "s5", "s6", "s7",
                                      "t8",   "t9", "k0", "k1", "gp", "sp", "fp", "ra"};
  return NAMES[number];
}

static const char *const OPPOSITE_BRANCHES[][2] = {
    {"beq", "bne"}, {"beqz", "bnez"}, {"bltz", "bgez"}, {"bgtz", "blez"}, {"bltu", "bgeu"}};

static const char *opposite_branch(const AsmLine *line) {
  for (size_t i = 0; i < G_N_ELEMENTS(OPPOSITE_BRANCHES); i++)
    for (int side = 0; side < 2; side++)
      if (asm_line_is(line, OPPOSITE_BRANCHES[i][side]))
        return OPPOSITE_BRANCHES[i][!side];
  return NULL;
}

// Block $BB0_7, which LLVM says is %while.body12, becomes FUNCTION.while_body.7.
static const char *block_label(const Adapter *adapter, const char *function, const AsmLine *label) {
  static const char *const KINDS[] = {"if.",      "while.", "index.", "divide.",
                                      "divisor.", "and.",   "or."};
  const char *number = strchr(label->word, '_') + 1;
  for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
    const char *name = label->comment + (label->comment[0] == '%');
    if (!g_str_has_prefix(name, KINDS[i]))
      continue;
    const char *role = name + strlen(KINDS[i]);
    return arena_printf(adapter->arena, "%s.%.*s_%.*s.%s", function, (int)strlen(KINDS[i]) - 1,
                        name, (int)strspn(role, "abcdefghijklmnopqrstuvwxyz"), role, number);
  }
  return arena_printf(adapter->arena, "%s.L%s", function, number);
}

static const char *rewrite_operands(const Adapter *adapter, const char *text, GHashTable *labels) {
  g_autoptr(GString) out = g_string_new("");
  while (*text) {
    size_t length = *text == '$' ? strcspn(text, ",)") : 1;
    g_autofree char *token = g_strndup(text, length);
    const char *label = g_hash_table_lookup(labels, token);
    if (*text == '$' && g_ascii_isdigit(text[1]))
      g_string_append_printf(out, "$%s", mips_register_name((int)strtol(text + 1, NULL, 10)));
    else
      g_string_append(out, label ? label : token);
    text += length;
  }
  return arena_string(adapter->arena, out->str, out->len);
}

static void simplify_instruction(const Adapter *adapter, AsmLine *line) {
  const char *constant = strstr(line->operands, ", $zero, ");
  if (asm_line_is(line, "b")) {
    line->word = "j";
  } else if (g_str_has_prefix(line->word, "div")) { // with three operands it would add a check
    line->operands += strlen("$zero, ");
  } else if (constant && (asm_line_is(line, "addiu") || asm_line_is(line, "ori"))) {
    line->word = "li";
    line->operands = arena_printf(adapter->arena, "%.*s%s", (int)(constant - line->operands),
                                  line->operands, constant + strlen(", $zero"));
  }
}

// Keeps labels that are jumped to, instructions, and the directives that describe the frame.
static bool is_needed(const AsmLine *line, const AsmPart *function, GHashTable *targets) {
  if (line->kind == ASM_LABEL)
    return asm_line_is(line, function->function) || g_hash_table_contains(targets, line->word);
  if (line->kind == ASM_DIRECTIVE)
    return g_str_has_prefix(line->word, ".cfi_");
  size_t length = strcspn(line->operands, ",");
  bool moves_nothing = asm_line_is(line, "move") && strlen(line->operands) == 2 * length + 2 &&
                       strncmp(line->operands, line->operands + length + 2, length) == 0;
  return !asm_line_is(line, "nop") && !moves_nothing;
}

static int size_of(const AsmLine *line) {
  if (line->kind != ASM_INSTRUCTION)
    return 0;
  bool names_data = line->word[0] != 'j' && line->word[0] != 'b' && strchr(line->operands, '.');
  return names_data || asm_line_is(line, "la") || asm_line_is(line, "bltu") ? 8 : 4;
}

// Turns each branch that may be too long into a short one around a jump. Returns the size added.
static int lengthen_branches(const Adapter *adapter, AsmPart *function) {
  g_autoptr(GHashTable) addresses = g_hash_table_new(g_str_hash, g_str_equal);
  int address = 0, added = 0;
  for (const AsmLine *line = function->lines; line; address += size_of(line), line = line->next)
    if (line->kind == ASM_LABEL)
      g_hash_table_insert(addresses, (char *)line->word, GINT_TO_POINTER(address));
  address = 0;
  for (AsmLine *line = function->lines; line; address += size_of(line), line = line->next) {
    const char *opposite = opposite_branch(line);
    const char *target = opposite ? strrchr(line->operands, ' ') + 1 : NULL;
    if (!target ||
        ABS(GPOINTER_TO_INT(g_hash_table_lookup(addresses, target)) - address) <= LONGEST_BRANCH)
      continue;
    const char *past = arena_printf(adapter->arena, "%s.near.%d", function->function, address);
    line->word = opposite;
    line->operands = arena_printf(adapter->arena, "%.*s%s", (int)(target - line->operands),
                                  line->operands, past);
    adapter_insert(adapter, adapter_insert(adapter, &line->next, INSTRUCTION("j", target, "")),
                   LABEL(past));
    line = line->next;
    added += 4;
  }
  return added;
}

// Gives registers and blocks their names. Returns the labels that are jumped to.
static GHashTable *rename_operands(const Adapter *adapter, AsmPart *function) {
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
  for (AsmLine *line = function->lines; line; line = line->next) {
    if (line->kind == ASM_LABEL && g_str_has_prefix(line->word, "$BB")) {
      const char *label = block_label(adapter, function->function, line);
      g_hash_table_insert(labels, (char *)line->word, (char *)label);
      line->word = label;
    }
    line->comment = "";
  }
  GHashTable *targets = g_hash_table_new(g_str_hash, g_str_equal);
  for (AsmLine *line = function->lines; line; line = line->next) {
    if (line->kind != ASM_INSTRUCTION)
      continue;
    line->operands = rewrite_operands(adapter, line->operands, labels);
    const char *space = strrchr(line->operands, ' ');
    g_hash_table_add(targets, (char *)(space ? space + 1 : line->operands));
  }
  return targets;
}

int adapter_rewrite_code(Adapter *adapter, AsmPart *function) {
  g_autoptr(GHashTable) targets = rename_operands(adapter, function);
  adapter_resolve_addresses(adapter, function);
  int size = 0;
  for (AsmLine **link = &function->lines; *link;) {
    AsmLine *line = *link;
    if (!is_needed(line, function, targets)) {
      *link = line->next;
      continue;
    }
    if (line->kind == ASM_INSTRUCTION)
      simplify_instruction(adapter, line);
    size += size_of(line);
    link = &line->next;
  }
  return size + (size > LONGEST_BRANCH ? lengthen_branches(adapter, function) : 0);
}
