// Liveness analysis, by iterating backwards to a fixed point. What a call reads is known from the
// callee's signature in the module.
#include "irgen/target/mips/simulator/flow.h"

#include <llvm-c/Core.h>

// The stack pointer and the base of the data always matter.
#define ALWAYS_LIVE (MIPS_BIT(MIPS_SP) | MIPS_BIT(MIPS_GP))

const char *flow_opposite_branch(const AsmLine *line) {
  static const char *const PAIRS[][2] = {{"beq", "bne"},   {"beqz", "bnez"}, {"bltz", "bgez"},
                                         {"bgtz", "blez"}, {"blt", "bge"},   {"bltu", "bgeu"},
                                         {"bgt", "ble"}};
  for (size_t i = 0; line->kind == ASM_INSTRUCTION && *line->word == 'b' && i < G_N_ELEMENTS(PAIRS);
       i++)
    for (int side = 0; side < 2; side++)
      if (asm_line_is(line, PAIRS[i][side]))
        return PAIRS[i][!side];
  return NULL;
}

bool flow_only_computes(const AsmLine *line) {
  return line->kind == ASM_INSTRUCTION && line->operand_count > 0 && !flow_opposite_branch(line) &&
         !asm_line_is_among(line, " sw sh sb swl swr j jal jr jalr div divu mult multu madd maddu "
                                  "msub msubu mthi mtlo teq break ");
}

static RegisterSet arguments_of(const Build *build, const char *symbol) {
  LLVMValueRef callee = LLVMGetNamedFunction(build->module, symbol);
  unsigned count = callee ? LLVMCountParams(callee) : 0;
  return (MIPS_BIT(MIN(count, 4)) - 1) << MIPS_A0;
}

static RegisterSet result_of(const Build *build, const char *symbol) {
  LLVMValueRef function = LLVMGetNamedFunction(build->module, symbol);
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  return LLVMGetTypeKind(result) == LLVMVoidTypeKind ? 0 : MIPS_BIT(MIPS_V0);
}

static void note_operands(FlowNode *node) {
  const AsmLine *line = node->line;
  for (int i = 0; i < line->operand_count; i++) {
    int number = mips_register_number(line->operands[i].reg);
    bool is_set = i == 0 && flow_only_computes(line);
    if (number > 0 && is_set)
      node->writes |= MIPS_BIT(number);
    if (number > 0 && (!is_set || asm_line_is_among(line, " movn movz lwl lwr ")))
      node->reads |= MIPS_BIT(number);
  }
}

static void note_conventions(const Build *build, const AsmPart *function, FlowNode *node) {
  const AsmLine *line = node->line;
  RegisterSet reads = 0, writes = 0, preserved = MIPS_SAVED | MIPS_BIT(MIPS_RA);
  if (asm_line_is(line, "jal")) {
    reads = arguments_of(build, line->operands->text);
    writes = MIPS_CALLER_SAVED | MIPS_BIT(MIPS_RA);
  } else if (asm_line_is(line, "j") && node->target < 0) { // a tail call, or a failure
    bool fails = g_str_has_prefix(line->operands->text, "ppc_fail");
    reads = arguments_of(build, line->operands->text) | (fails ? 0 : preserved);
  } else if (asm_line_is(line, "jr")) {
    reads = result_of(build, function->function) | preserved;
  } else if (asm_line_is(line, "syscall")) {
    bool exits = node[-1].line->operand_count == 2 && node[-1].line->operands[1].number == 10;
    reads = MIPS_BIT(MIPS_V0) | (exits ? 0 : MIPS_BIT(MIPS_A0));
    node->falls_through = !exits;
  }
  node->reads |= reads;
  node->writes |= writes;
  node->fixed = reads | writes;
}

static void find_live_registers(const Flow *flow) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (FlowNode *node = flow->nodes + flow->count; node-- > flow->nodes;) {
      node->live_after = ALWAYS_LIVE | (node->falls_through ? node[1].live_before : 0) |
                         (node->target >= 0 ? flow->nodes[node->target].live_before : 0);
      RegisterSet live = node->reads | (node->live_after & ~node->writes);
      has_changed |= live != node->live_before && node->line->kind == ASM_LABEL;
      node->live_before = live;
    }
  }
}

Flow flow_analyse(const Build *build, AsmPart *function) {
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal); // to 1 + their node
  GArray *nodes = g_array_new(true, true, sizeof(FlowNode));
  for (AsmLine *line = function->lines; line; line = line->next) {
    if (line->kind == ASM_LABEL || line->kind == ASM_INSTRUCTION)
      g_array_append_val(nodes, ((FlowNode){.line = line}));
    if (line->kind == ASM_LABEL && !asm_line_is(line, function->function))
      g_hash_table_insert(labels, (char *)line->word, GUINT_TO_POINTER(nodes->len));
  }
  Flow flow = {.count = (int)nodes->len};
  flow.nodes = (FlowNode *)g_array_free(nodes, false);
  for (FlowNode *node = flow.nodes; node < flow.nodes + flow.count; node++) {
    const AsmLine *line = node->line;
    bool is_jump = line->kind == ASM_INSTRUCTION && asm_line_is(line, "j");
    const char *target = is_jump || flow_opposite_branch(line) ? asm_last_operand(line)->text : "";
    node->target = GPOINTER_TO_INT(g_hash_table_lookup(labels, target)) - 1;
    node->falls_through = !is_jump && !asm_line_is(line, "jr");
    note_operands(node);
    if (line->kind == ASM_INSTRUCTION)
      note_conventions(build, function, node);
  }
  find_live_registers(&flow);
  return flow;
}

void flow_clear(Flow *flow) {
  g_free(flow->nodes);
}
