// For the simulators, ppc renames some of the registers that LLVM gave. This finds what became of
// each, by laying the instructions that write a register beside those of the assembly.
#include "irgen/tools/views/interference.h"

#define RENAMED_AWAY "merged"     // its instruction became part of another
#define RENAMED_UNKNOWN "renamed" // to several registers, or to one that cannot be told

// A move or a constant may have no source line, so those are told apart only by their order.
static char *key_of(const char *reg, bool is_move, bool is_constant, int line) {
  return g_strdup_printf("%s %d", reg, is_move ? -1 : is_constant ? -2 : line);
}

static void add_to(GHashTable *lists, char *key, const void *item) {
  GPtrArray *list = g_hash_table_lookup(lists, key);
  list = list ? g_ptr_array_ref(list) : g_ptr_array_new();
  g_ptr_array_add(list, (void *)item);
  g_hash_table_insert(lists, key, list);
}

static GHashTable *lists_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
}

// The register that each instruction writes in the end, or NULL if it is gone.
static GHashTable *final_results(const AsmPart *code) {
  GHashTable *results = lists_new();
  for (const AsmLine *line = code->lines; line; line = line->next)
    if (line->origin.result)
      add_to(results,
             key_of(line->origin.result, line->origin.is_move, line->origin.is_constant,
                    line->origin.line),
             line->kind == ASM_INSTRUCTION ? line->operands[0].reg : NULL);
  return results;
}

static const char *register_in(const MirOperand *operand, const char **given) {
  return operand->virtual_register >= 0 ? given[operand->virtual_register]
         : operand->is_physical         ? operand->text
                                        : NULL;
}

typedef struct {
  int number; // of the virtual register, or -1
  guint block;
} Write;

// What each instruction writes. A copy from a register to itself is no instruction.
static GHashTable *first_results(Arena *arena, const MirFunction *function, const char **given) {
  GHashTable *results = lists_new();
  for (guint i = 0; i < function->blocks->len; i++)
    for (guint j = 0; j < MIR_BLOCK(function, i)->instructions->len; j++) {
      const MirInstruction *instruction = MIR_INSTRUCTION(MIR_BLOCK(function, i), j);
      const MirOperand *operands = instruction->operands;
      if (instruction->operand_count < 2 || !operands->is_written || operands->is_implicit)
        continue;
      const char *result = register_in(operands, given), *source = register_in(&operands[1], given);
      bool is_copy = mir_is(instruction, "COPY"),
           is_constant = g_strcmp0(source, "$zero") == 0 &&
                         (is_copy || mir_is(instruction, "ADDiu") || mir_is(instruction, "ORi"));
      if (result && !(is_copy && g_strcmp0(result, source) == 0))
        add_to(results, key_of(result, is_copy && !is_constant, is_constant, instruction->line),
               ARENA_NEW(arena, Write, operands->virtual_register, i));
    }
  return results;
}

static bool are_alike(const GPtrArray *names) {
  bool are = true;
  for (guint i = 1; i < names->len; i++)
    are &= g_strcmp0(names->pdata[i], names->pdata[0]) == 0;
  return are;
}

// As temporaries.c has it: $at, $v0, $v1 and $a0 to $a3.
static bool may_be_renamed(const char *name) {
  return g_str_has_prefix(name, "$a") || g_str_has_prefix(name, "$v");
}

// Each write of a virtual register may have been renamed differently. A NULL `name` is a write that
// is gone.
static void note_write(const char **found, const char *name) {
  if (!*found || g_str_equal(*found, RENAMED_AWAY))
    *found = name ? name : RENAMED_AWAY;
  else if (name && !g_str_equal(*found, name))
    *found = RENAMED_UNKNOWN;
}

// A copy from a register to itself leaves the value wherever its source was moved to.
static void follow_copies(const MirFunction *function, const char **given, const char **found) {
  for (guint i = 0; i < function->blocks->len; i++)
    for (guint j = 0; j < MIR_BLOCK(function, i)->instructions->len; j++) {
      const MirInstruction *copy = MIR_INSTRUCTION(MIR_BLOCK(function, i), j);
      int to = mir_is(copy, "COPY") ? copy->operands[0].virtual_register : -1;
      if (to < 0 || g_strcmp0(given[to], register_in(&copy->operands[1], given)) != 0)
        continue;
      int from = copy->operands[1].virtual_register;
      const char *name = from >= 0 && found[from] ? found[from] : given[to];
      note_write(&found[to], g_strcmp0(name, RENAMED_AWAY) == 0 ? NULL : name);
    }
}

// Two neighbours can share a register once the peephole optimiser has changed their order. The
// graph is from before that, so it does not say so.
static bool joins_neighbour(const Interference *graph, const char **found, int node) {
  for (int other = 0; found[node] && *found[node] == '$' && other < graph->virtual_count; other++)
    if (*interference_edge(graph, node, other) == EDGE_INTERFERENCE &&
        g_strcmp0(found[node], found[other] ? found[other] : graph->given[other]) == 0)
      return g_strcmp0(found[node], graph->given[node]) != 0;
  return false;
}

void renaming_apply(Arena *arena, const MirFunction *function, const AsmPart *code,
                    bool keeps_order, const Interference *graph) {
  const char **given = graph->given;
  g_autoptr(GHashTable) firsts = first_results(arena, function, given),
                        finals = final_results(code);
  g_autofree const char **found = g_new0(const char *, function->variables->len + 1);
  GHashTableIter keys;
  g_hash_table_iter_init(&keys, firsts);
  for (void *key, *value; g_hash_table_iter_next(&keys, &key, &value);) {
    const GPtrArray *writes = value, *names = g_hash_table_lookup(finals, key);
    // LLVM may move blocks, but within one it keeps the writes of a register in order.
    const Write *first = writes->pdata[0], *last = writes->pdata[writes->len - 1];
    bool pairs_up = names && names->len == writes->len &&
                    (keeps_order || first->block == last->block || are_alike(names));
    for (guint i = 0; i < writes->len; i++) {
      int number = ((const Write *)writes->pdata[i])->number;
      if (number >= 0 && (pairs_up || may_be_renamed(given[number])))
        note_write(&found[number], pairs_up ? names->pdata[i] : RENAMED_UNKNOWN);
    }
  }
  follow_copies(function, given, found);
  for (int number = 0; number < graph->virtual_count; number++)
    found[number] = joins_neighbour(graph, found, number) ? RENAMED_UNKNOWN : found[number];
  for (int number = 0; number < graph->virtual_count; number++)
    if (g_strcmp0(found[number] ? found[number] : given[number], "$at") == 0)
      given[number] = RENAMED_UNKNOWN;
    else if (found[number])
      given[number] = found[number];
}
