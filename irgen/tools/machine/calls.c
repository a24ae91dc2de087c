// Keeps the stack of calls, and holds hand-written routines to the calling convention. It looks at
// where control has gone, so an indirect call is watched like any other.
#include "irgen/tools/machine/state.h"

#include <inttypes.h>

enum { MOST_WATCHED_CALLS = 100000, MOST_SKIPPED_CALLS = 16, GLOBAL_POINTER = 28 };

int machine_depth(const Machine *machine) {
  return (int)machine->calls->len;
}

const MachineCall *machine_call_at(const Machine *machine, int index) {
  return &g_array_index(machine->calls, Call, index).facts;
}

static Registers all_registers(const Cpu *cpu) {
  return cpu->kept | cpu->temporaries | (cpu->link < 0 ? 0 : REGISTER_BIT(cpu->link));
}

// Those that hold an address in memory from the start.
static Registers pointers(const Cpu *cpu) {
  return REGISTER_BIT(cpu->stack_pointer) | (cpu == &CPU_MIPS ? REGISTER_BIT(GLOBAL_POINTER) : 0);
}

// Of a routine with that many formals.
static Registers argument_registers(const Machine *machine, int count) {
  const Target *target = machine->image->target;
  Registers set = 0;
  for (int i = 0; i < count && target->convention->argument_registers[i]; i++)
    set |= REGISTER_BIT(machine_register_named(target, target->convention->argument_registers[i]));
  return set;
}

const Signature *machine_signature_of(const Machine *machine, const char *name) {
  const Signature *signature = NULL;
  for (guint i = 0; name && !signature && i < machine->image->units->len; i++) {
    const Unit *unit = machine->image->units->pdata[i];
    signature = unit->signatures ? g_hash_table_lookup(unit->signatures, name) : NULL;
  }
  return signature;
}

static void save(const Machine *machine, Call *call, Registers set) {
  FOR_EACH_REGISTER(reg, set)
  call->saved[reg] = machine_register(machine, (int)reg);
}

static void put_back(Machine *machine, const Call *call, Registers set) {
  FOR_EACH_REGISTER(reg, set)
  machine_set(machine, (int)reg, call->saved[reg]);
}

// A value that no routine would leave in a register by chance.
static int64_t marker_for(Registers reg) {
  return 0x5bad0000 + 0x100 * (int64_t)reg;
}

static Registers marked_registers(const Machine *machine) {
  return machine->kept & machine->cpu->kept & ~pointers(machine->cpu);
}

// ppc's code enters a hand-written routine, which may count only on its arguments.
static void hand_over(Machine *machine, uint64_t address) {
  const Cpu *cpu = machine->cpu;
  Call *call = machine_innermost(machine);
  call->facts.name = machine_name_at(machine, address);
  call->is_handwritten = true;
  call->signature = machine_signature_of(machine, call->facts.name);
  save(machine, call, all_registers(cpu));
  Registers given =
      pointers(cpu) | (cpu->link < 0 ? 0 : REGISTER_BIT(cpu->link)) |
      argument_registers(machine, call->signature ? call->signature->formal_count : 0);
  values_doubt(machine, all_registers(cpu), NULL, NULL);
  machine->doubtful &= ~given;
  call->has_markers = machine->course.is_forgiving;
  FOR_EACH_REGISTER(reg, call->has_markers ? marked_registers(machine) : 0)
  machine_set(machine, (int)reg, marker_for(reg));
}

// Compilers leave the stack misaligned for their own leaf routines, which is harmless.
static void check_leaving_call(Machine *machine, const Call *call) {
  const Signature *signature = machine_signature_of(machine, call->facts.name);
  if (machine->cpu == &CPU_X86_64 && call->facts.top % 16)
    report_warning(machine, FINDING_CONVENTION,
                   "calls '%s' with a misaligned stack: %%rsp must be a multiple of 16 at a call, "
                   "and is %d bytes off",
                   call->facts.name, (int)(call->facts.top % 16));
  if (signature)
    values_use(machine, argument_registers(machine, signature->formal_count));
}

static void enter(Machine *machine, const Instruction *from, const Instruction *to,
                  uint64_t address) {
  if (machine->calls->len == MOST_WATCHED_CALLS) {
    machine->unwatched_calls++;
    return;
  }
  const Cpu *cpu = machine->cpu;
  const char *name = machine_name_at(machine, address);
  name = name ? name : "a routine with no label";
  Call call = {{name, machine_stack_pointer(machine) + (cpu->link < 0 ? (uint64_t)cpu->word : 0),
                from->address + (uint64_t)from->size, machine->outcome.steps},
               from,
               !to->is_generated,
               g_str_has_prefix(name, "ppc_") || g_str_has_prefix(name, "__x86."),
               .written_before = machine->written};
  if (!from->is_generated && to->is_generated && !call.is_exempt)
    check_leaving_call(machine, &call);
  if (!from->is_generated)
    save(machine, &call, call.is_handwritten ? machine->kept : all_registers(cpu));
  if (call.is_handwritten)
    machine_instruction_at(machine, address)->is_routine = true;
  g_array_append_val(machine->calls, call);
  machine->written = 0;
}

static void check_stack_pointer(Machine *machine, const Call *call, int popped) {
  int64_t excess = (int64_t)(machine_stack_pointer(machine) - call->facts.top) - popped;
  if (excess)
    report_warning(machine, FINDING_CONVENTION,
                   "returns without restoring %s, which is %" PRId64 " bytes too %s",
                   machine->cpu->names[machine->cpu->stack_pointer], ABS(excess),
                   excess < 0 ? "low" : "high");
}

// A register that an inner routine spoilt has been reported there.
static void check_return(Machine *machine, const Call *call, int popped) {
  const Cpu *cpu = machine->cpu;
  if (call->signature && call->signature->has_result &&
      !machine_register_is_set(machine, cpu->result))
    report_warning(machine, FINDING_CONVENTION, "returns with no result in %s",
                   cpu->names[cpu->result]);
  if (machine->setters[cpu->stack_pointer].depth <= machine->calls->len || cpu->link < 0)
    check_stack_pointer(machine, call, popped);
  FOR_EACH_REGISTER(reg, machine->kept & ~REGISTER_BIT(cpu->stack_pointer)) {
    bool is_marked = call->has_markers && marked_registers(machine) & REGISTER_BIT(reg);
    const Instruction *setter = machine->setters[reg].instruction;
    if (machine_register(machine, (int)reg) != (is_marked ? marker_for(reg) : call->saved[reg]) &&
        setter && !setter->is_generated && machine->setters[reg].depth <= machine->calls->len)
      report_warning(machine, FINDING_CONVENTION,
                     "returns without restoring %s, which line %d sets", cpu->names[reg],
                     line_of(setter));
  }
}

// What a hand-written caller may count on once the call is over.
static void hand_back(Machine *machine, const Call *call) {
  const Cpu *cpu = machine->cpu;
  Registers results =
      call->is_handwritten ? cpu->results & machine->written : REGISTER_BIT(cpu->result);
  if (cpu == &CPU_X86) // compilers pass an argument there, which may also be the result
    results |= REGISTER_BIT(cpu->result);
  Registers lost = machine->temporaries & ~results;
  if (machine->course.is_forgiving && !call->is_handwritten)
    put_back(machine, call, (cpu->temporaries & ~results) | machine->course.restored);
  if (!call->is_exempt)
    values_doubt(machine, lost, call->site, call->facts.name);
  if (cpu->link >= 0)
    values_doubt(machine, REGISTER_BIT(cpu->link), call->site, call->facts.name);
}

static void leave(Machine *machine, const Instruction *from) {
  const Cpu *cpu = machine->cpu;
  const Call *call = machine_innermost(machine);
  bool is_for_ppc = call->site && call->site->is_generated;
  if (call->is_handwritten && !call->is_exempt && (call->site || cpu != &CPU_MIPS))
    check_return(machine, call, is_for_ppc ? 0 : from->popped);
  if (!call->site)
    return;
  if (!is_for_ppc) {
    hand_back(machine, call);
  } else if (call->has_markers) {
    put_back(machine, call, cpu->kept);
    machine_set(machine, cpu->stack_pointer, (int64_t)call->facts.top);
  }
  machine->written = call->written_before | (machine->written & ~machine->kept);
  g_array_set_size(machine->calls, machine->calls->len - 1);
}

// A call that was only meant as a jump never returns, so a return may skip some. Returns whether
// the address is one that a call waits at.
static bool return_to(Machine *machine, const Instruction *from, uint64_t address) {
  if (machine->unwatched_calls > 0)
    return from->flow == FLOW_RETURN && machine->unwatched_calls--;
  int depth = machine_depth(machine);
  int least = from->flow == FLOW_RETURN ? MAX(0, depth - MOST_SKIPPED_CALLS) : depth - 1;
  for (int index = depth - 1; index >= least; index--)
    if (machine_call_at(machine, index)->return_address == address) {
      g_array_set_size(machine->calls, (guint)index + 1);
      leave(machine, from);
      return true;
    }
  return false;
}

static void report_wild_jump(Machine *machine, const Instruction *from, uint64_t address) {
  const Cpu *cpu = machine->cpu;
  const Call *call = machine_innermost(machine);
  int64_t excess = (int64_t)(machine_stack_pointer(machine) - call->facts.top) - from->popped;
  if (from->flow != FLOW_RETURN)
    report_fault(machine, "jumps to 0x%08" PRIx64 ", where there is no instruction", address);
  else if (call->facts.return_address == 0)
    report_fault(machine, "returns, but nothing has called it; it must end with an exit");
  else if (excess && cpu->link < 0)
    report_fault(machine,
                 "returns without restoring %s, which is %" PRId64 " bytes too %s, so it "
                 "takes the wrong word for its return address",
                 cpu->names[cpu->stack_pointer], ABS(excess), excess < 0 ? "low" : "high");
  else
    report_fault(machine,
                 "returns to 0x%08" PRIx64 ", where there is no instruction; its return "
                 "address was overwritten, or loaded from the wrong place",
                 address);
}

// MARS takes it for the end of the program.
static void run_off_end(Machine *machine) {
  const Call *outermost = &g_array_index(machine->calls, Call, 0);
  if (machine->cpu == &CPU_MIPS && outermost->is_handwritten) {
    report_warning(machine, FINDING_NOTICE,
                   "runs off the end of the code, which SPIM does not "
                   "allow; end with %ssystem call 10",
                   machine->calls->len > 1 ? "'jr $ra', or with " : "");
    machine_end(machine, RUN_ENDED, 0);
  } else {
    report_fault(machine, "runs off the end of the code; it lacks a return%s",
                 outermost->is_handwritten ? " or an exit" : "");
  }
}

// A return goes to just after a call that is over.
static void check_stale_return(Machine *machine, const Instruction *from, uint64_t address) {
  const Call *call = machine_innermost(machine);
  const Instruction *site = machine_instruction_at(machine, address - (uint64_t)from->size);
  if (from->has_warned || !call->site || machine->unwatched_calls || machine->cpu != &CPU_MIPS ||
      !site || site->flow != FLOW_CALL || site->is_generated)
    return;
  for (int index = 0; index < machine_depth(machine); index++)
    if (machine_call_at(machine, index)->return_address == address)
      return;
  report_warning(machine, FINDING_CONVENTION,
                 "returns to the call on line %d, which is over; the $ra that it saved was "
                 "overwritten, as when it takes no room from $sp",
                 line_of(site));
}

// In a recursion, the place after the call is also one of the routine's own.
static bool jumps_back_to_caller(const Machine *machine, const Instruction *from,
                                 uint64_t address) {
  const Call *call = machine_innermost(machine);
  return from->flow == FLOW_JUMP && from->target && !from->is_generated && call->site &&
         call->facts.return_address == address && machine->unwatched_calls == 0 &&
         g_strcmp0(call[-1].facts.name, call->facts.name) != 0 && machine->cpu->link >= 0;
}

static void note_jump(Machine *machine, const Instruction *from, uint64_t address) {
  if (from->flow == FLOW_RETURN)
    check_stale_return(machine, from, address);
  if (address > from->address)
    return;
  Instruction *jump = machine_instruction_at(machine, from->address);
  jump->loop_time = machine->time;
  jump->loop_depth = machine_depth(machine);
}

void calls_follow(Machine *machine, const Instruction *from, const Instruction *to,
                  uint64_t address) {
  bool has_jumped = !from->span || address != from->address + (uint64_t)from->size;
  bool may_return = from->flow == FLOW_RETURN || (from->flow == FLOW_JUMP && !from->target);
  if (to && jumps_back_to_caller(machine, from, address)) {
    report_warning(machine, FINDING_CONVENTION,
                   "goes back to its caller with a jump, which serves only that one call; return "
                   "with 'jr $ra'");
    may_return = true;
  }
  bool has_returned = to && may_return && return_to(machine, from, address);
  if (!to && has_jumped)
    report_wild_jump(machine, from, address);
  else if (!to || (to->span && !to->span->place.source))
    run_off_end(machine);
  else if (has_jumped && from->flow == FLOW_CALL)
    enter(machine, from, to, address);
  else if (has_jumped && !has_returned && from->span)
    note_jump(machine, from, address);
  if (machine_has_ended(machine) || !to)
    return;
  if (from->is_generated && !to->is_generated && !has_returned && machine->unwatched_calls == 0)
    hand_over(machine, address);
  if ((!has_jumped || has_returned) && to->is_routine)
    machine_innermost(machine)->fallen_into = machine_name_at(machine, address);
}

// Linux gives `main` and `_start` one argument, the program's name.
static void pass_arguments(Machine *machine, uint64_t *pointer, bool can_return) {
  uint64_t word = (uint64_t)machine->cpu->word, name = STACK_TOP + 4, list = name + 16;
  uint64_t for_main[] = {library_address_of(LIBRARY_EXIT), 1, list}, for_start[] = {1, name, 0};
  memory_write(machine, name, "program", sizeof "program");
  memory_write(machine, list, &name, word);
  *pointer = STACK_TOP / 16 * 16 - 32 - (can_return ? word : 0);
  for (uint64_t i = 0; i < 3; i++)
    memory_write(machine, *pointer + i * word, can_return ? &for_main[i] : &for_start[i], word);
  if (word == 8) { // it is one slot
    memory_stack_word(machine, *pointer)->size = 8;
    memory_stack_word(machine, *pointer + 4)->size = 0;
  }
  FOR_EACH_REGISTER(reg, argument_registers(machine, can_return ? 2 : 0))
  machine_give(machine, (int)reg,
               REGISTER_BIT(reg) == argument_registers(machine, 1) ? 1 : (int64_t)list);
}

void calls_start(Machine *machine, uint64_t address, bool can_return) {
  const Cpu *cpu = machine->cpu;
  const Instruction *first = machine_instruction_at(machine, address);
  uint64_t pointer = cpu == &CPU_AARCH64 ? STACK_TOP & ~15U : STACK_TOP,
           end = can_return ? library_address_of(LIBRARY_EXIT) : 0;
  for (int reg = 0; cpu->names[reg]; reg++)
    machine_set(machine, reg, 0);
  memset(machine->setters, 0, sizeof machine->setters);
  machine->doubtful = 0;
  values_doubt(machine, all_registers(cpu), NULL, NULL);
  if (cpu->link < 0)
    pass_arguments(machine, &pointer, can_return);
  else if (can_return)
    machine_give(machine, cpu->link, (int64_t)end);
  FOR_EACH_REGISTER(reg, pointers(cpu))
  machine_give(machine, (int)reg, reg == GLOBAL_POINTER ? DATA_BASE + 0x8000 : (int64_t)pointer);
  Call call = {{machine_name_at(machine, address),
                pointer + (cpu->link < 0 && can_return ? (uint64_t)cpu->word : 0), end, 0},
               .is_handwritten = !first || !first->is_generated};
  g_array_append_val(g_array_set_size(machine->calls, 0), call);
  machine->written = 0;
  machine->unwatched_calls = 0;
  if (!first || !first->span->place.source)
    report_fault(machine, "has no instruction; code must stand after '.text'");
}
