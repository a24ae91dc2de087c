// Peephole optimisation: removes what a person would not write, and uses the pseudo-instructions
// that a person would. No rewrite makes the simulator execute more. Each relies only on liveness,
// which stays true or errs on the safe side until the next round finds it afresh.
#include "irgen/target/mips/simulator/flow.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_ROUNDS = 8, LONGEST_SEARCH = 8 };

typedef struct {
  Arena *arena;
  FlowNode *nodes, *end;
  bool has_changed;
} Peephole;

static void delete(Peephole *peephole, FlowNode *node) {
  node->line->kind = ASM_HIDDEN;
  peephole->has_changed = true;
}

static bool is_instruction(const FlowNode *node, const char *words) {
  return node->line && node->line->kind == ASM_INSTRUCTION && asm_line_is_among(node->line, words);
}

static bool same_register(const AsmOperand *a, const AsmOperand *b) {
  return a->reg && b->reg && !a->is_address && !b->is_address && strcmp(a->reg, b->reg) == 0;
}

static RegisterSet set_of(const AsmOperand *operand) {
  return MIPS_BIT(mips_register_number(operand->reg));
}

// The first instruction from `node` on, or the end.
static FlowNode *next_instruction(const Peephole *peephole, FlowNode *node) {
  while (node < peephole->end && node->line->kind != ASM_INSTRUCTION)
    node++;
  return node;
}

static bool leads_to(const Peephole *peephole, FlowNode *from, int target) {
  return target >= 0 && peephole->nodes + target >= from &&
         next_instruction(peephole, from) > peephole->nodes + target;
}

static bool simplify_jump(Peephole *peephole, FlowNode *node) {
  const char *opposite = flow_opposite_branch(node->line);
  FlowNode *landing = next_instruction(peephole, peephole->nodes + node->target);
  if (leads_to(peephole, node + 1, node->target)) {
    delete(peephole, node);
    node->falls_through = true;
  } else if (is_instruction(landing, " j ") && landing->target >= 0 && landing != node &&
             !is_instruction(next_instruction(peephole, peephole->nodes + landing->target),
                             " j ")) {
    *asm_last_operand(node->line) = landing->line->operands[0];
    node->target = landing->target;
  } else if (opposite && is_instruction(node + 1, " j ") && node[1].target >= 0 &&
             leads_to(peephole, node + 2, node->target)) {
    node->line->word = opposite;
    *asm_last_operand(node->line) = node[1].line->operands[0];
    node->target = node[1].target;
    delete(peephole, node + 1);
  } else {
    return false;
  }
  return peephole->has_changed = true;
}

// `addu $t0, ...; move $a0, $t0` becomes `addu $a0, ...`, over instructions that touch neither.
static bool compute_in_place(Peephole *peephole, FlowNode *move) {
  AsmOperand *operands = move->line->operands;
  RegisterSet source = set_of(&operands[1]), both = source | set_of(&operands[0]);
  if (move->live_after & source)
    return false;
  for (FlowNode *node = move - 1; node > peephole->nodes && move - node <= LONGEST_SEARCH; node--) {
    if (node->line->kind == ASM_LABEL || node->target >= 0 || node->fixed)
      return false;
    if (node->line->kind == ASM_HIDDEN || !((node->reads | node->writes) & both))
      continue;
    if (node->writes != source || asm_line_is_among(node->line, " movn movz lwl lwr "))
      return false;
    node->line->operands[0] = operands[0];
    for (node->writes = set_of(&operands[0]); node < move; node++)
      node->live_after |= both;
    delete(peephole, move);
    return true;
  }
  return false;
}

// In `addiu $t0, $a0, -1; move $s0, $a0; move $a0, $t0`, the save goes first, so that the next
// round can compute in place.
static bool save_first(Peephole *peephole, FlowNode *move) {
  FlowNode *save = move - 1, *compute = move - 2;
  if (move - peephole->nodes <= 2 || !is_instruction(save, " move ") ||
      save->reads != move->writes || !flow_only_computes(compute->line) ||
      compute->writes != move->reads || compute->fixed || compute->writes == save->reads ||
      (compute->reads | compute->writes) & save->writes || move->live_after & move->reads)
    return false;
  AsmLine computation = *compute->line;
  asm_replace(compute->line, save->line);
  asm_replace(save->line, &computation);
  compute->line->origin = save->line->origin;
  save->line->origin = computation.origin;
  compute->reads = save->reads = compute->reads | save->reads;
  compute->writes = save->writes = compute->writes | save->writes;
  return peephole->has_changed = true;
}

// `li $t1, 10; beq $t0, $t1, label` becomes `beq $t0, 10, label`.
static bool fuse_equality(Peephole *peephole, FlowNode *load) {
  AsmLine *branch = load[1].line;
  const AsmOperand *operands = load->line->operands;
  if (!is_instruction(load + 1, " beq bne ") || !same_register(operands, &branch->operands[1]) ||
      same_register(operands, branch->operands) || load[1].live_after & load->writes ||
      operands[1].symbol || operands[1].number == 0 ||
      operands[1].number != (int16_t)operands[1].number)
    return false;
  branch->operands[1] = operands[1];
  load[1].reads &= ~load->writes;
  delete(peephole, load);
  return true;
}

// `slt $t0, a, b; bnez $t0, label` becomes `blt a, b, label`.
static bool fuse_comparison(Peephole *peephole, FlowNode *test) {
  AsmLine *branch = test[1].line;
  const AsmOperand *operands = test->line->operands;
  if (!is_instruction(test + 1, " beqz bnez ") || !same_register(operands, branch->operands) ||
      test[1].live_after & test->writes)
    return false;
  bool is_unsigned = g_str_has_suffix(test->line->word, "u");
  // SPIM subtracts 1 from the constant of a bgeu, and extends none with its sign.
  if (is_unsigned && !operands[2].reg && operands[2].number <= 0)
    return false;
  AsmOperand label = branch->operands[1];
  asm_replace(branch, asm_lines(peephole->arena, "%s%s %s, %s, label",
                                asm_line_is(branch, "bnez") ? "blt" : "bge", is_unsigned ? "u" : "",
                                operands[1].text, operands[2].text));
  branch->operands[2] = label;
  test[1].reads = test->reads;
  delete(peephole, test);
  return true;
}

// `lui $t0, high; ori $t1, $t0, low` becomes `li $t1, whole`.
static bool fuse_constant(Peephole *peephole, FlowNode *high) {
  AsmLine *low = high[1].line;
  const AsmOperand *operands = high->line->operands;
  if (!is_instruction(high + 1, " ori ") || !same_register(operands, &low->operands[1]) ||
      (high[1].live_after & high->writes & ~high[1].writes))
    return false;
  asm_replace(low, asm_lines(peephole->arena, "li %s, %d", low->operands[0].text,
                             (int32_t)(operands[1].number << 16 | low->operands[2].number)));
  high[1].reads = 0;
  delete(peephole, high);
  return true;
}

static bool simplify_node(Peephole *peephole, FlowNode *node) {
  AsmLine *line = node->line;
  bool is_move = is_instruction(node, " move ");
  if (flow_only_computes(line) &&
      (!(node->writes & node->live_after) ||
       (is_move && same_register(line->operands, line->operands + 1)))) {
    delete(peephole, node);
    return true;
  }
  if (node->target >= 0)
    return simplify_jump(peephole, node);
  if (is_instruction(node, " slt sltu slti sltiu "))
    return fuse_comparison(peephole, node);
  if (is_instruction(node, " lui "))
    return fuse_constant(peephole, node);
  if (is_instruction(node, " li "))
    return fuse_equality(peephole, node);
  return is_move && (compute_in_place(peephole, node) || save_first(peephole, node));
}

// A label that nothing jumps to goes, and so does code that nothing falls or jumps into.
static void delete_unreached(Peephole *peephole) {
  g_autofree bool *is_target = g_new0(bool, (gsize)(peephole->end - peephole->nodes));
  for (const FlowNode *node = peephole->nodes; node < peephole->end; node++)
    if (node->target >= 0 && node->line->kind != ASM_HIDDEN)
      is_target[node->target] = true;
  bool is_reached = true;
  for (FlowNode *node = peephole->nodes + 1; node < peephole->end; node++) {
    is_reached |= is_target[node - peephole->nodes];
    if (node->line->kind == ASM_HIDDEN)
      continue;
    if (node->line->kind == ASM_LABEL ? !is_target[node - peephole->nodes] : !is_reached)
      delete(peephole, node);
    is_reached &= node->falls_through;
  }
}

void adapter_simplify(const Build *build, AsmPart *function) {
  bool has_changed = true;
  for (int round = 0; has_changed && round < MOST_ROUNDS; round++) {
    g_auto(Flow) flow = flow_analyse(build, function);
    Peephole peephole = {build->arena, flow.nodes, flow.nodes + flow.count, false};
    for (FlowNode *node = flow.nodes; node < peephole.end; node++)
      if (node->line->kind == ASM_INSTRUCTION)
        simplify_node(&peephole, node);
    delete_unreached(&peephole);
    has_changed = peephole.has_changed;
  }
}
