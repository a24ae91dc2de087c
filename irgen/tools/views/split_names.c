// LLVM drops the variables' names before it allocates, and then makes new registers as it splits
// and spills. Each gets the name of the one that it stands for.
#include "irgen/tools/views/registers.h"

// In the code before allocation, this many instructions in a row may have no counterpart.
enum { FARTHEST_MATCH = 8 };

static bool is_new(const MirOperand *operand, const MirFunction *earlier) {
  return operand->virtual_register >= (int)earlier->variables->len;
}

// Whether `now` is `then`, but for new registers.
static bool is_same(const MirInstruction *now, const MirInstruction *then,
                    const MirFunction *earlier) {
  bool is = g_str_equal(now->opcode, then->opcode) && now->operand_count == then->operand_count &&
            now->line == then->line;
  for (int i = 0; is && i < now->operand_count; i++) {
    const MirOperand *own = &now->operands[i], *old = &then->operands[i];
    is = is_new(own, earlier)
             ? old->virtual_register >= 0
             : own->virtual_register == old->virtual_register &&
                   (own->virtual_register >= 0 || g_str_equal(own->text, old->text));
  }
  return is;
}

// A copy between two new registers is LLVM's own, whatever it resembles.
static bool is_added_copy(const MirInstruction *instruction, const MirFunction *earlier) {
  return mir_is(instruction, "COPY") && is_new(&instruction->operands[0], earlier) &&
         is_new(&instruction->operands[1], earlier);
}

static void name_by_place(const MirBlock *block, const MirBlock *old_block,
                          const MirFunction *earlier, GPtrArray *variables) {
  for (guint i = 0, next = 0; i < block->instructions->len; i++) {
    const MirInstruction *now = MIR_INSTRUCTION(block, i);
    guint match = next, end = MIN(old_block->instructions->len, next + FARTHEST_MATCH);
    while (match < end && !is_same(now, MIR_INSTRUCTION(old_block, match), earlier))
      match++;
    if (match >= end || is_added_copy(now, earlier))
      continue;
    const MirOperand *old = MIR_INSTRUCTION(old_block, match)->operands;
    for (int j = 0; j < now->operand_count; j++)
      if (is_new(&now->operands[j], earlier))
        variables->pdata[now->operands[j].virtual_register] =
            earlier->variables->pdata[old[j].virtual_register];
    next = match + 1;
  }
}

static void name_by_copies(const MirBlock *block, const MirFunction *earlier,
                           GPtrArray *variables) {
  for (guint i = 0; i < block->instructions->len; i++) {
    const MirInstruction *copy = MIR_INSTRUCTION(block, i);
    if (is_added_copy(copy, earlier) && !variables->pdata[copy->operands[0].virtual_register])
      variables->pdata[copy->operands[0].virtual_register] =
          variables->pdata[copy->operands[1].virtual_register];
  }
}

GPtrArray *split_variables(const MirFunction *function, const MirFunction *earlier) {
  GPtrArray *variables = g_ptr_array_copy(earlier->variables, NULL, NULL);
  g_ptr_array_set_size(variables, (int)MAX(function->variables->len, variables->len));
  for (guint i = 0; i < MIN(function->blocks->len, earlier->blocks->len); i++)
    name_by_place(MIR_BLOCK(function, i), MIR_BLOCK(earlier, i), earlier, variables);
  for (guint i = 0; i < function->blocks->len; i++)
    name_by_copies(MIR_BLOCK(function, i), earlier, variables);
  return variables;
}
