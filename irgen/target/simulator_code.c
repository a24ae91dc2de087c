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
  g_autofree char *name = g_strdup(label->comment[0] == '%' ? label->comment + 1 : "");
  name[strspn(name, "abcdefghijklmnopqrstuvwxyz.")] = '\0';
  char *second_dot = strchr(name, '.') ? strchr(strchr(name, '.') + 1, '.') : NULL;
  if (second_dot)
    *second_dot = '\0';
  g_strstrip(g_strdelimit(name, ".", ' '));
  return arena_printf(adapter->arena, "%s.%s.%s", function,
                      *name ? g_strdelimit(name, " ", '_') : "block", strchr(label->word, '_') + 1);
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

// `lw r, %gp_rel(x)($gp)` and `addiu r, $gp, %gp_rel(x)` get x's offset, or its label if it is far.
static void resolve_data_reference(Adapter *adapter, AsmLine *line) {
  const char *reference = strstr(line->operands, "%gp_rel(");
  if (!reference)
    return;
  const char *start = reference + strlen("%gp_rel(");
  g_autofree char *expression = g_strndup(start, strcspn(start, ")"));
  g_autofree char *symbol = g_strndup(start, strcspn(start, "+-)"));
  int offset = GPOINTER_TO_INT(g_hash_table_lookup(adapter->data_offsets, symbol)) - 1 +
               (int)strtol(start + strlen(symbol), NULL, 10);
  int register_length = (int)strcspn(line->operands, ",");
  bool is_address = asm_line_is(line, "addiu");
  const char *name = adapter_symbol(adapter, expression);
  if (offset > INT16_MAX) {
    line->word = is_address ? "la" : line->word;
    line->operands =
        arena_printf(adapter->arena, "%.*s, %s", register_length, line->operands, name);
    return;
  }
  line->operands = arena_printf(adapter->arena, is_address ? "%.*s, $gp, %d" : "%.*s, %d($gp)",
                                register_length, line->operands, offset);
  line->comment = name;
  adapter->uses_gp = true;
}

static void rewrite_instruction(Adapter *adapter, AsmLine *line, GHashTable *labels) {
  line->comment = "";
  line->operands = rewrite_operands(adapter, line->operands, labels);
  resolve_data_reference(adapter, line);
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
static bool is_needed(const AsmLine *line, const AsmPart *function, GHashTable *labels) {
  if (line->kind == ASM_LABEL)
    return g_str_has_prefix(line->word, function->function) ||
           g_hash_table_contains(labels, line->word);
  return line->kind == ASM_INSTRUCTION ? !asm_line_is(line, "nop")
                                       : g_str_has_prefix(line->word, ".cfi_");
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

int adapter_rewrite_code(Adapter *adapter, AsmPart *function) {
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
  for (const AsmLine *line = function->lines; line; line = line->next)
    if (line->kind == ASM_LABEL && g_str_has_prefix(line->word, "$BB"))
      g_hash_table_insert(labels, (char *)line->word,
                          (char *)block_label(adapter, function->function, line));
  int size = 0;
  for (AsmLine **link = &function->lines; *link;) {
    AsmLine *line = *link;
    if (!is_needed(line, function, labels)) {
      *link = line->next;
      continue;
    }
    if (line->kind == ASM_INSTRUCTION)
      rewrite_instruction(adapter, line, labels);
    else if (line->kind == ASM_LABEL)
      *line = (AsmLine){ASM_LABEL, rewrite_operands(adapter, line->word, labels), "", "", 0,
                        line->next};
    size += size_of(line);
    link = &line->next;
  }
  return size + (size > LONGEST_BRANCH ? lengthen_branches(adapter, function) : 0);
}
