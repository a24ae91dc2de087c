// Rewrites a function in the dialect that SPIM and MARS share, with the names that students know.
#include "irgen/target/mips/simulator/flow.h"

#include "irgen/target/assembly/annotate.h"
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

static void rename_operand(const Build *build, AsmOperand *operand) {
  int number = mips_register_number(operand->reg);
  const char *name = number < 0 ? NULL : mips_register_name(number);
  if (operand->symbol && asm_is_block_label(operand->symbol))
    operand->text = operand->symbol;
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

// A system call's number is set by the line before it.
static void name_service(AsmLine *line) {
  static const char *const SERVICES[] = {
      [1] = "print_int", [4] = "print_string", [10] = "exit", [11] = "print_char"};
  if (asm_line_is(line, "li") && (uint64_t)line->operands[1].number < G_N_ELEMENTS(SERVICES) &&
      SERVICES[line->operands[1].number])
    line->comment = SERVICES[line->operands[1].number];
}

void adapter_translate(const Build *build, AsmPart *function) {
  AsmLine *previous = NULL;
  for (AsmLine *line = function->lines; line; line = line->next) {
    bool is_block = line->kind == ASM_LABEL && asm_is_block_label(line->word);
    bool is_marker = line->kind == ASM_LABEL && *line->word == '$' && !is_block;
    if (is_marker || (line->kind == ASM_DIRECTIVE && !g_str_has_prefix(line->word, ".cfi_")))
      line->kind = ASM_HIDDEN;
    if (!is_block)
      line->comment = "";
    if (line->kind != ASM_INSTRUCTION)
      continue;
    for (int i = 0; i < line->operand_count; i++)
      rename_operand(build, &line->operands[i]);
    respell(line);
    if (line->kind == ASM_INSTRUCTION && flow_only_computes(line) && line->operand_count)
      line->origin = (AsmOrigin){line->operands[0].reg, asm_line_is(line, "move"),
                                 asm_line_is(line, "li"), line->position.line};
    if (previous && asm_line_is(line, "syscall"))
      name_service(previous);
    previous = line;
  }
}

void adapter_name_arguments(AsmPart *function) {
  AsmLine *settings[3] = {NULL}; // the latest of $a0, $a1 and $a2
  for (AsmLine *line = function->lines; line; line = line->next) {
    int number = flow_only_computes(line) && line->operand_count
                     ? mips_register_number(line->operands->reg) - MIPS_A0
                     : -1;
    if (number >= 0 && number < 3)
      settings[number] = asm_line_is_among(line, " li move ") ? line : NULL;
    if (line->kind != ASM_LABEL && !asm_line_is_among(line, " j jal syscall "))
      continue;
    for (int rank = 0; line->operand_count && rank < 3; rank++) {
      const char *name = annotate_runtime_argument(line->operands->text, rank, false);
      if (settings[rank] && name)
        settings[rank]->comment = name;
    }
    memset((void *)settings, 0, sizeof settings);
  }
}
