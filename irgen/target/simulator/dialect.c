// Rewrites a function in the dialect that SPIM and MARS share, with the names that students know.
#include "irgen/target/simulator/flow.h"

#include "runtime/runtime.h"

#include <inttypes.h>
#include <string.h>

const char *adapter_symbol(const Build *build, const char *symbol, int64_t offset) {
  if (strcmp(symbol, "ppc_nil_header") == 0) {
    symbol = NIL_LABEL;
    offset -= (int64_t)sizeof(PpcHeader);
  } else if (symbol[0] == '$') { // a private one
    symbol = arena_printf(build->arena, "string.%s", symbol + strspn(symbol, "$."));
  }
  return offset ? arena_printf(build->arena, "%s%+" PRId64, symbol, offset) : symbol;
}

// LLVM's comment names the block of the IR, as in `%while.body12`, unless the back end made it.
static const char *role_of(const AsmLine *label) {
  static const char *const ROLES[][2] = {{"%if.then", "then"},
                                         {"%if.else", "else"},
                                         {"%if.end", "end_if"},
                                         {"%while.test", "while"},
                                         {"%while.body", "do"},
                                         {"%while.end", "end_while"},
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

// Returns a table from LLVM's labels to the new ones, in which `@` stands for a number to come.
static GHashTable *rename_labels(const Build *build, const AsmPart *function) {
  GHashTable *labels = g_hash_table_new(g_str_hash, g_str_equal);
  for (AsmLine *line = function->lines; line; line = line->next) {
    if (line->kind != ASM_LABEL || !g_str_has_prefix(line->word, "$BB"))
      continue;
    const char *label = arena_printf(build->arena, "%s.%s@%u", function->function, role_of(line),
                                     g_hash_table_size(labels));
    g_hash_table_insert(labels, (char *)line->word, (char *)label);
    line->word = label;
  }
  return labels;
}

static void rename_operand(const Build *build, AsmOperand *operand, GHashTable *labels) {
  const char *label = operand->symbol ? g_hash_table_lookup(labels, operand->symbol) : NULL;
  int number = mips_register_number(operand->reg);
  const char *name = number < 0 ? NULL : mips_register_name(number);
  if (label)
    *operand = (AsmOperand){.text = label, .symbol = label};
  else if (name && operand->relocation)
    operand->reg = name;
  else if (name && operand->is_address)
    *operand = asm_operand(build->arena, "%" PRId64 "(%s)", operand->number, name);
  else if (name)
    *operand = (AsmOperand){.text = name, .reg = name};
}

static bool is_zero(const AsmOperand *operand) {
  return mips_register_number(operand->reg) == MIPS_ZERO;
}

static void respell(AsmLine *line) {
  AsmOperand *operands = line->operands;
  if (asm_line_is(line, "b")) {
    line->word = "j";
  } else if (asm_line_is(line, "nop")) { // the simulators have no delay slots
    line->kind = ASM_HIDDEN;
  } else if (asm_line_is_among(line, " div divu ")) { // with three operands it would add a check
    line->operands++;
    line->operand_count--;
  } else if (asm_line_is_among(line, " addiu ori ") && is_zero(&operands[1])) {
    line->word = "li";
    operands[1] = operands[--line->operand_count];
  } else if (asm_line_is(line, "move") && is_zero(&operands[1])) {
    line->word = "li";
    operands[1] = (AsmOperand){.text = "0"};
  }
}

void adapter_translate(const Build *build, AsmPart *function) {
  g_autoptr(GHashTable) labels = rename_labels(build, function);
  for (AsmLine *line = function->lines; line; line = line->next) {
    bool is_marker = line->kind == ASM_LABEL && *line->word == '$';
    if (is_marker || (line->kind == ASM_DIRECTIVE && !g_str_has_prefix(line->word, ".cfi_")))
      line->kind = ASM_HIDDEN;
    if (line->kind == ASM_LABEL || line->kind == ASM_INSTRUCTION)
      line->comment = "";
    if (line->kind != ASM_INSTRUCTION)
      continue;
    for (int i = 0; i < line->operand_count; i++)
      rename_operand(build, &line->operands[i], labels);
    respell(line);
  }
}

void adapter_number_labels(const Build *build, AsmPart *function) {
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  for (AsmLine *line = function->lines; line; line = line->next) {
    if (line->kind != ASM_LABEL || !strchr(line->word, '@'))
      continue;
    char *stem = arena_string(build->arena, line->word, strcspn(line->word, "@"));
    int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, stem)) + 1;
    char *label = count == 1 ? stem : arena_printf(build->arena, "%s_%d", stem, count);
    g_hash_table_insert(counts, stem, GINT_TO_POINTER(count));
    g_hash_table_insert(labels, (char *)line->word, label);
    line->word = label;
  }
  for (AsmLine *line = function->lines; line; line = line->next)
    if (line->kind == ASM_INSTRUCTION && line->operand_count && asm_last_operand(line)->symbol)
      rename_operand(build, asm_last_operand(line), labels);
}
