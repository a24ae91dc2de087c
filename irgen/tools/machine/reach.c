// Questions about where control can go, whatever the input.
#include "irgen/tools/machine/state.h"

static void add_once(Machine *machine, GPtrArray *found, GHashTable *seen, uint64_t address) {
  Instruction *instruction = machine_instruction_at(machine, address);
  if (instruction && instruction->span->place.source && g_hash_table_add(seen, instruction))
    g_ptr_array_add(found, instruction);
}

// A system call may be an exit. Control is taken to go past one only if no label follows it.
static bool goes_on(const Machine *machine, const Instruction *instruction) {
  bool may_exit = instruction->calls_system ||
                  (instruction->flow == FLOW_CALL && library_function_at(instruction->target));
  return instruction->flow != FLOW_JUMP && instruction->flow != FLOW_RETURN &&
         !(may_exit &&
           machine_name_at(machine, instruction->address + (uint64_t)instruction->size));
}

// Adds all that `found` leads to.
static void walk(Machine *machine, GPtrArray *found, GHashTable *seen, bool enters_calls) {
  for (guint i = 0; i < found->len; i++) {
    const Instruction *instruction = found->pdata[i];
    if (instruction->target && (instruction->flow != FLOW_CALL || enters_calls))
      add_once(machine, found, seen, instruction->target);
    if (goes_on(machine, instruction))
      add_once(machine, found, seen, instruction->address + (uint64_t)instruction->size);
  }
}

bool machine_can_return(Machine *machine, uint64_t address) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  add_once(machine, found, seen, address);
  walk(machine, found, seen, false);
  for (guint i = 0; i < found->len; i++)
    if (((const Instruction *)found->pdata[i])->flow == FLOW_RETURN)
      return true;
  return false;
}

const Label *machine_unused_label(Machine *machine, const Unit *unit) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0, count = machine->decoded->len; i < count; i++) {
    const Instruction *instruction = machine->decoded->pdata[i];
    if (instruction->has_run)
      add_once(machine, found, seen, instruction->address);
  }
  walk(machine, found, seen, true);
  for (guint i = 0; i < machine->image->labels->len; i++) {
    const Label *label = machine->image->labels->pdata[i];
    const Instruction *first = label->unit == unit && label->is_code
                                   ? machine_instruction_at(machine, label->address)
                                   : NULL;
    if (first && !g_hash_table_contains(seen, first) && machine_can_return(machine, label->address))
      return label;
  }
  return NULL;
}

Prologue machine_prologue_part(Machine *machine, uint64_t address) {
  const Instruction *instruction = machine_instruction_at(machine, address);
  const Cpu *cpu = machine->cpu;
  bool moves_pointer =
      instruction->sets & (REGISTER_BIT(cpu->stack_pointer) | REGISTER_BIT(cpu->frame_pointer));
  if (instruction->flow > FLOW_BRANCH || (instruction->from == IN_MEMORY && moves_pointer))
    return PROLOGUE_NOT;
  return moves_pointer || instruction->to == IN_MEMORY ? PROLOGUE_SURELY : PROLOGUE_PERHAPS;
}
