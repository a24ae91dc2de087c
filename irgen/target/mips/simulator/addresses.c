// Neither simulator takes %hi, %lo or %gp_rel. So %hi stands for the whole address and %lo for what
// is added to it; the peephole pass then drops the moves that this leaves. A variable is named by
// its label until the data is laid out.
#include "irgen/target/mips/simulator/adapter.h"

#include "runtime/runtime.h"

#include <inttypes.h>
#include <string.h>

static void resolve(const Build *build, AsmLine *line, AsmOperand *reference) {
  Arena *arena = build->arena;
  const char *target = line->operands[0].text;
  bool is_nil = strcmp(reference->symbol, "ppc_nil_header") == 0;
  int64_t anchor = is_nil ? (int64_t)sizeof(PpcHeader) : 0, offset = reference->number - anchor;
  if (strcmp(reference->relocation, "gp_rel") == 0)
    *reference =
        asm_operand(arena, "%s", adapter_symbol(build, reference->symbol, reference->number));
  else if (strcmp(reference->relocation, "hi") == 0)
    asm_replace(line, asm_lines(arena, "la %s, %s", target,
                                adapter_symbol(build, reference->symbol, anchor)));
  else if (reference->is_address)
    *reference = asm_operand(arena, "%" PRId64 "(%s)", offset, reference->reg);
  else if (offset)
    *reference = asm_operand(arena, "%" PRId64, offset);
  else
    asm_replace(line, asm_lines(arena, "move %s, %s", target, line->operands[1].text));
}

void adapter_resolve_addresses(const Build *build, AsmPart *function) {
  for (AsmLine *line = function->lines; line; line = line->next)
    if (line->kind == ASM_INSTRUCTION && line->operand_count && asm_last_operand(line)->relocation)
      resolve(build, line, asm_last_operand(line));
}
