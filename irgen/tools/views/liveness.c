// Liveness analysis: a register is live if some path reads it before writing it. The sets at the
// blocks' starts grow, going backwards, until none changes.
#include "irgen/tools/views/registers.h"

enum { WORD_BITS = 64 };

typedef struct {
  const MirFunction *function;
  Registers *live_in;      // by block number
  const MirBlock **blocks; // likewise
} Liveness;

static size_t bytes_of(Registers set) {
  return ((size_t)set.size / WORD_BITS + 1) * sizeof *set.words;
}

static Registers new_set(Arena *arena, int size) {
  Registers set = {.size = size};
  set.words = arena_allocate(arena, bytes_of(set));
  return set;
}

static void put(Registers set, int member, bool is_in) {
  uint64_t bit = (uint64_t)1 << member % WORD_BITS, *word = &set.words[member / WORD_BITS];
  *word = is_in ? *word | bit : *word & ~bit;
}

int registers_next(Registers set, int previous) {
  for (int member = previous + 1; member < set.size; member += WORD_BITS - member % WORD_BITS) {
    uint64_t rest = set.words[member / WORD_BITS] >> member % WORD_BITS;
    if (rest)
      return member + __builtin_ctzll(rest);
  }
  return -1;
}

// A phi node reads each operand at the end of the block that it comes from.
static void add_phi_reads(const MirBlock *successor, const MirBlock *block, Registers live) {
  for (guint i = 0;
       i < successor->instructions->len && mir_is(MIR_INSTRUCTION(successor, i), "PHI"); i++) {
    const MirInstruction *phi = MIR_INSTRUCTION(successor, i);
    for (int j = 1; j + 1 < phi->operand_count; j += 2)
      if (phi->operands[j].is_read &&
          g_ascii_strtoll(phi->operands[j + 1].text + strlen("%bb."), NULL, 10) == block->number)
        put(live, phi->operands[j].virtual_register, true);
  }
}

static void step_back(const MirInstruction *instruction, Registers live) {
  const MirOperand *operands = instruction->operands;
  for (int i = 0; i < instruction->operand_count; i++)
    if (operands[i].virtual_register >= 0 && operands[i].is_written)
      put(live, operands[i].virtual_register, false);
  for (int i = 0; i < instruction->operand_count && !mir_is(instruction, "PHI"); i++)
    if (operands[i].virtual_register >= 0 && operands[i].is_read)
      put(live, operands[i].virtual_register, true);
}

// Leaves in `live` what is live at the block's start.
static void go_through(const Liveness *liveness, const MirBlock *block, Registers live,
                       LivenessVisitor visit, void *context) {
  memset(live.words, 0, bytes_of(live));
  for (guint i = 0; i < block->successors->len; i++) {
    int successor = g_array_index(block->successors, int, i);
    for (size_t word = 0; word < bytes_of(live) / sizeof *live.words; word++)
      live.words[word] |= liveness->live_in[successor].words[word];
    add_phi_reads(liveness->blocks[successor], block, live);
  }
  for (guint i = block->instructions->len; i-- > 0;) {
    if (visit)
      visit(block, MIR_INSTRUCTION(block, i), live, context);
    step_back(MIR_INSTRUCTION(block, i), live);
  }
}

void liveness_visit(Arena *arena, const MirFunction *function, LivenessVisitor visit,
                    void *context) {
  size_t room = 0;
  for (guint i = 0; i < function->blocks->len; i++)
    room = MAX(room, (size_t)MIR_BLOCK(function, i)->number + 1);
  Liveness liveness = {function, ARENA_ARRAY(arena, Registers, room),
                       ARENA_ARRAY(arena, const MirBlock *, room)};
  Registers live = new_set(arena, (int)function->variables->len);
  for (guint i = 0; i < function->blocks->len; i++) {
    liveness.blocks[MIR_BLOCK(function, i)->number] = MIR_BLOCK(function, i);
    liveness.live_in[MIR_BLOCK(function, i)->number] = new_set(arena, live.size);
  }
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (guint i = function->blocks->len; i-- > 0;) {
      uint64_t *known = liveness.live_in[MIR_BLOCK(function, i)->number].words;
      go_through(&liveness, MIR_BLOCK(function, i), live, NULL, NULL);
      has_changed |= memcmp(known, live.words, bytes_of(live)) != 0;
      memcpy(known, live.words, bytes_of(live));
    }
  }
  for (guint i = 0; i < function->blocks->len; i++)
    go_through(&liveness, MIR_BLOCK(function, i), live, visit, context);
}
