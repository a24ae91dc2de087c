// LLVM keeps a temporary value in the lowest free register: $at, which the simulators need for
// their pseudo-instructions, then $v0, $v1 and $a0 to $a3. This moves each such value to one of $t0
// to $t9, unless a convention says where it must be.
//
// When all those are in use, another register stands in for $at: $k1 in optimised code, and
// otherwise $fp, which LLVM is then told not to allocate, and must be asked to save.
//
// A web is a connected run of the points at which a register holds a value. There are two points to
// a node: 2n is just before node n, and 2n + 1 just after it.
#include "irgen/target/mips/simulator/flow.h"

#include "frontend/support/graph.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
  Arena *arena;
  const Flow *flow;
  Graph *jumps;          // from each node to the label that it may jump to
  RegisterSet *occupied; // by point
  RegisterSet *seen;     // by point: the registers whose web there was dealt with
  int number;            // of the register whose web is being followed
  GArray *web;           // of int
  int spare;
  bool uses_spare;
} Renamer;

static void reach(Renamer *renamer, int point) {
  RegisterSet bit = MIPS_BIT(renamer->number);
  if (!(renamer->occupied[point] & bit) || renamer->seen[point] & bit)
    return;
  renamer->seen[point] |= bit;
  g_array_append_val(renamer->web, point);
}

// Returns whether the register may be another at this point.
static bool follow(Renamer *renamer, int point) {
  int index = point / 2;
  const FlowNode *node = &renamer->flow->nodes[index];
  RegisterSet bit = MIPS_BIT(renamer->number);
  if (!(node->writes & bit) || asm_line_is_among(node->line, " movn movz lwl lwr "))
    reach(renamer, point ^ 1);
  if (point % 2) {
    if (node->falls_through && index + 1 < renamer->flow->count)
      reach(renamer, point + 1);
    if (node->target >= 0)
      reach(renamer, 2 * node->target);
    return !(node->fixed & node->writes & bit);
  }
  if (index > 0 && node[-1].falls_through)
    reach(renamer, point - 1);
  FOR_EACH_NODE (source, renamer->jumps->predecessors[index])
    reach(renamer, 2 * source + 1);
  return !(node->fixed & node->reads & bit) && (index > 0 || renamer->number == MIPS_AT);
}

// The notes after a node say which variables the registers hold there.
static void move_notes(const FlowNode *node, RegisterSet from, const char *place) {
  for (AsmLine *line = node->line->next; line && line != node[1].line; line = line->next) {
    int number = line->note ? mips_register_number(line->note->place) : -1;
    if (number >= 0 && from & MIPS_BIT(number))
      line->note->place = place;
  }
}

static void rename_at(const Renamer *renamer, int point, int number) {
  const AsmLine *line = renamer->flow->nodes[point / 2].line;
  const char *name = mips_register_name(number);
  for (int i = 0; i < line->operand_count; i++) {
    AsmOperand *operand = &line->operands[i];
    bool is_set = i == 0 && flow_only_computes(line);
    if (is_set == point % 2 && mips_register_number(operand->reg) == renamer->number)
      *operand = operand->is_address
                     ? asm_operand(renamer->arena, "%" PRId64 "(%s)", operand->number, name)
                     : (AsmOperand){.text = name, .reg = name};
  }
  if (point % 2)
    move_notes(&renamer->flow->nodes[point / 2], MIPS_BIT(renamer->number), name);
  renamer->occupied[point] ^= MIPS_BIT(renamer->number) | MIPS_BIT(number);
  renamer->seen[point] |= MIPS_BIT(number);
}

static int choose(const Renamer *renamer, RegisterSet taken) {
  RegisterSet others = MIPS_CALLER_SAVED & ~MIPS_BIT(MIPS_AT) & ~taken;
  if (others & MIPS_TEMPORARIES)
    return __builtin_ctz(others & MIPS_TEMPORARIES);
  if (renamer->number != MIPS_AT)
    return renamer->number;
  return others ? __builtin_ctz(others) : renamer->spare;
}

static void rename_web(Renamer *renamer, int start) {
  g_array_set_size(renamer->web, 0);
  reach(renamer, start);
  RegisterSet taken = 0;
  bool is_free = true;
  for (guint i = 0; i < renamer->web->len; i++) {
    int point = g_array_index(renamer->web, int, i);
    is_free &= follow(renamer, point);
    taken |= renamer->occupied[point];
  }
  int number = is_free ? choose(renamer, taken) : renamer->number;
  renamer->uses_spare |= number == renamer->spare;
  for (guint i = 0; number != renamer->number && i < renamer->web->len; i++)
    rename_at(renamer, g_array_index(renamer->web, int, i), number);
}

static bool has_directive(const AsmPart *function, const char *word, int number) {
  const AsmLine *line = function->lines;
  while (line && !(asm_line_is(line, word) && line->operands[0].number == number))
    line = line->next;
  return line;
}

bool adapter_rename_temporaries(const Build *build, AsmPart *function) {
  g_auto(Flow) flow = flow_analyse(build, function);
  g_autofree RegisterSet *occupied = g_new0(RegisterSet, 2 * (gsize)flow.count);
  g_autofree RegisterSet *seen = g_new0(RegisterSet, 2 * (gsize)flow.count);
  g_autoptr(GArray) web = g_array_new(false, false, sizeof(int));
  bool spares_fp = build->settings.level <= LEVEL_G &&
                   !has_directive(function, ".cfi_def_cfa_register", MIPS_FP);
  Renamer renamer = {build->arena, &flow,      graph_new(build->arena, flow.count),   occupied,
                     seen,         .web = web, .spare = spares_fp ? MIPS_FP : MIPS_K1};
  for (int point = 0; point < 2 * flow.count; point += 2) {
    const FlowNode *node = &flow.nodes[point / 2];
    occupied[point] = node->live_before;
    occupied[point + 1] = node->live_after | node->writes;
    move_notes(node, ~node->live_after, NULL);
    if (node->target >= 0)
      graph_add_edge(renamer.jumps, point / 2, node->target);
  }
  // $at goes first, since it must move. A second sweep takes the rest in the order of the text.
  for (int last = MIPS_AT; last < MIPS_T0; last += MIPS_T0 - 1 - MIPS_AT)
    for (int point = 0; point < 2 * flow.count; point++)
      for (renamer.number = MIPS_AT; renamer.number <= last; renamer.number++)
        if (occupied[point] & ~seen[point] & MIPS_BIT(renamer.number))
          rename_web(&renamer, point);
  return !spares_fp || !renamer.uses_spare || has_directive(function, ".cfi_offset", MIPS_FP) ||
         strcmp(function->function, "main") == 0;
}
