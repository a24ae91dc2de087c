// Finds the reading of a register that was never set, or that a call may have changed. A plain copy
// is no use of a value, so the doubt goes with it, to another register or through the stack. A
// routine can then save and restore any register.
#include "irgen/tools/machine/state.h"

void values_doubt(Machine *machine, Registers set, const Instruction *call, const char *callee) {
  machine->doubtful |= set;
  FOR_EACH_REGISTER(reg, set)
  machine->doubts[reg] = (Doubt){call, callee, (int)reg};
}

bool machine_register_is_set(const Machine *machine, int number) {
  return !(machine->doubtful & REGISTER_BIT(number));
}

// `place` is where the value is now.
static void report_doubt(Machine *machine, const char *place, Doubt doubt) {
  const char *origin = machine->cpu->names[doubt.reg];
  g_autofree char *what = g_str_equal(place, origin)
                              ? g_strdup_printf("%s, which", place)
                              : g_strdup_printf("%s, a copy of %s, which", place, origin);
  if (!doubt.call)
    report_warning(machine, FINDING_CONVENTION, "reads %s was never set", what);
  else if (doubt.call->calls_system)
    report_warning(machine, FINDING_CONVENTION, "reads %s the 'syscall' on line %d overwrites",
                   what, line_of(doubt.call));
  else if (doubt.reg == machine->cpu->result)
    report_warning(machine, FINDING_CONVENTION,
                   "reads %s is for a result, but the call of '%s' on line %d gave none", what,
                   doubt.callee, line_of(doubt.call));
  else
    report_warning(machine, FINDING_CONVENTION,
                   "reads %s the call of '%s' on line %d may have changed", what, doubt.callee,
                   line_of(doubt.call));
}

static void report_lost_link(Machine *machine, Doubt doubt) {
  const char *fallen_into = machine_innermost(machine)->fallen_into;
  if (fallen_into)
    report_fault(machine,
                 "runs on into '%s', which then has nowhere to return to; it lacks %s "
                 "before that label",
                 fallen_into, machine->calls->len == 1 ? "an exit" : "a return");
  else if (doubt.call)
    report_fault(machine,
                 "has lost its return address: its call of '%s' on line %d overwrote $ra, "
                 "which it must save and restore",
                 doubt.callee, line_of(doubt.call));
  else
    report_fault(machine, "returns, but nothing has called it; a program with no 'main' starts at "
                          "its first instruction");
}

void values_use(Machine *machine, Registers set) {
  const Instruction *instruction = machine->latest;
  if (instruction->is_generated && instruction->span)
    return;
  FOR_EACH_REGISTER(reg, set & machine->doubtful) {
    if (instruction->flow == FLOW_RETURN && machine->doubts[reg].reg == machine->cpu->link)
      report_lost_link(machine, machine->doubts[reg]);
    else
      report_doubt(machine, machine->cpu->names[reg], machine->doubts[reg]);
  }
  machine->doubtful &= ~set; // one warning is enough
}

void values_use_memory(Machine *machine, uint64_t address) {
  StackWord *word = memory_stack_word(machine, address);
  if (!word || !word->is_doubtful)
    return;
  report_doubt(machine, "a word of the stack", word->doubt);
  word->is_doubtful = false;
}

static void note_store(const Machine *machine, const Instruction *instruction, StackWord *word) {
  int from =
      instruction->to == IN_MEMORY && !instruction->is_generated ? instruction->from : NO_REGISTER;
  uint64_t last = MIN(machine->access.address + (uint64_t)machine->access.size, STACK_END) - 1;
  for (StackWord *rest = memory_stack_word(machine, last); rest > word; rest--)
    *rest = (StackWord){0};
  *word = (StackWord){.size = (uint8_t)machine->access.size, instruction, machine->outcome.steps};
  if (from < 0)
    return;
  word->doubt = machine->doubts[from];
  word->is_doubtful = machine->doubtful & REGISTER_BIT(from);
  word->is_untouched = !(machine->written & REGISTER_BIT(from));
}

// Returns the doubt about what the instruction copies into a register, or NULL.
static const Doubt *copied_doubt(const Machine *machine, const Instruction *instruction,
                                 const StackWord *word) {
  if (instruction->to < 0 || instruction->is_generated)
    return NULL;
  if (instruction->from == IN_MEMORY)
    return word && word->is_doubtful ? &word->doubt : NULL;
  return machine->doubtful & REGISTER_BIT(instruction->from) ? &machine->doubts[instruction->from]
                                                             : NULL;
}

void values_follow(Machine *machine, const Instruction *instruction) {
  StackWord *word =
      machine->access.size ? memory_stack_word(machine, machine->access.address) : NULL;
  if (word && machine->is_store)
    note_store(machine, instruction, word);
  else if (word && instruction->from != IN_MEMORY && !instruction->is_generated &&
           instruction->flow != FLOW_RETURN)
    values_use_memory(machine, machine->access.address);
  const Doubt *doubt = copied_doubt(machine, instruction, word);
  machine->doubtful &= ~instruction->sets;
  machine->written |= instruction->sets;
  if (doubt) {
    machine->doubts[instruction->to] = *doubt;
    machine->doubtful |= REGISTER_BIT(instruction->to);
  }
  FOR_EACH_REGISTER(reg, instruction->sets & machine->kept) {
    machine->setters[reg].instruction = instruction;
    machine->setters[reg].depth = machine->calls->len;
  }
}

char *machine_describe_slot(const Machine *machine, uint64_t address, int64_t first_step,
                            int *size) {
  const StackWord *word = memory_stack_word(machine, address);
  if (!word || word->size == 0 || word->step < first_step)
    return NULL;
  *size = MIN(word->size, machine->cpu->word);
  const Instruction *store = word->store;
  if (!store || store->flow == FLOW_CALL)
    return g_strdup(store || word->step == 0 ? "return address" : "written by a call");
  if (store->is_generated || store->to != IN_MEMORY || store->from < 0 ||
      (machine->cpu == &CPU_MIPS && store->from == 0))
    return store->is_generated ? g_strdup("written by a call")
                               : g_strdup_printf("stored on line %d", line_of(store));
  const char *name = machine->cpu->names[store->from];
  if (store->from == machine->cpu->link)
    return g_strdup_printf("return address, from %s", name);
  if (word->is_untouched)
    return g_strdup_printf(
        machine->kept & REGISTER_BIT(store->from) ? "saved %s" : "%s, as it arrived", name);
  return g_strdup_printf("%s, stored on line %d", name, line_of(store));
}
