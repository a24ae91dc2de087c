// Starts and ends runs, and takes the machine from one instruction to the next.
#include "irgen/tools/machine/state.h"

#include "frontend/support/messages.h"

#include <capstone.h>

static const Cpu *cpu_for(const Target *target) {
  static const Cpu *const CPUS[] = {&CPU_MIPS, &CPU_X86, &CPU_X86_64, &CPU_AARCH64};
  for (size_t i = 0; i < G_N_ELEMENTS(CPUS); i++)
    if (g_str_equal(CPUS[i]->target, target->name))
      return CPUS[i];
  return NULL;
}

bool machine_suits(const Target *target) {
  return cpu_for(target) ||
         complain("ppc's machine is for -target mips, x86, x86-64 or aarch64, not %s",
                  target->name);
}

const char *const *machine_register_names(const Target *target) {
  return cpu_for(target)->shown_names;
}

int machine_register_named(const Target *target, const char *name) {
  const char *const *names = cpu_for(target)->names;
  for (int reg = 0; names[reg]; reg++)
    if (g_str_equal(names[reg], name) || g_str_equal(names[reg] + 1, name))
      return reg;
  return -1;
}

int64_t machine_register(const Machine *machine, int number) {
  int32_t narrow = 0;
  int64_t wide = 0;
  bool is_narrow = machine->cpu->word == 4;
  uc_reg_read(machine->engine, machine->cpu->unicorn_number(number),
              is_narrow ? (void *)&narrow : &wide);
  return is_narrow ? narrow : wide;
}

uint64_t machine_stack_pointer(const Machine *machine) {
  int64_t value = machine_register(machine, machine->cpu->stack_pointer);
  return machine->cpu->word == 4 ? (uint32_t)value : (uint64_t)value;
}

void machine_set(Machine *machine, int reg, int64_t value) {
  uc_reg_write(machine->engine, machine->cpu->unicorn_number(reg), &value);
}

void machine_give(Machine *machine, int reg, int64_t value) {
  machine_set(machine, reg, value);
  machine->doubtful &= ~REGISTER_BIT(reg);
  machine->written |= REGISTER_BIT(reg);
}

void machine_end(Machine *machine, Ending ending, int status) {
  if (machine_has_ended(machine))
    return;
  machine->outcome.ending = ending;
  machine->outcome.status = status;
  uc_emu_stop(machine->engine);
}

const char *machine_name_at(const Machine *machine, uint64_t address) {
  const Instruction *known =
      address - TEXT_START < machine->image->text->len ? machine->code[address - TEXT_START] : NULL;
  if (known && known->name)
    return known->name;
  const Label *label = image_label_at(machine->image, address);
  const Function *function = library_function_at(address);
  return label ? label->name : function ? function->name : NULL;
}

static Instruction *decode(Machine *machine, uint64_t address, const Span *span) {
  Instruction *instruction =
      ARENA_NEW(machine->image->arena, Instruction, address, span, span->unit->is_generated,
                .from = NO_REGISTER, .to = NO_REGISTER);
  machine->cpu->decode(machine, instruction);
  g_ptr_array_add(machine->decoded, instruction);
  const char *name = machine_name_at(machine, address);
  if (!name || !g_str_has_prefix(name, "ppc_"))
    return instruction;
  instruction->function = machine->cpu == &CPU_MIPS ? NULL : library_function_named(name);
  instruction->starts_error =
      instruction->is_generated &&
      g_strv_contains((const char *[]){"ppc_start_message", "ppc_stop", NULL}, name);
  return instruction;
}

Instruction *machine_instruction_at(Machine *machine, uint64_t address) {
  uint64_t offset = address - TEXT_START;
  if (offset >= machine->image->text->len || (machine->cpu == &CPU_MIPS && offset % 4))
    return NULL;
  const Span *span = machine->code[offset] ? NULL : image_span_at(machine->image, address);
  if (span)
    machine->code[offset] = decode(machine, address, span);
  return machine->code[offset];
}

void machine_redirect(Machine *machine, const Label *from, const Label *to) {
  machine_instruction_at(machine, from->address)->replacement =
      machine_instruction_at(machine, to->address);
}

static bool observe(Machine *machine, uint64_t address) {
  if (machine->order.observe && !machine->order.observe(machine->order.context, address))
    machine_end(machine, RUN_STOPPED, 0);
  return !machine_has_ended(machine);
}

// A function of the library is one step, whose last act is to return.
static const Instruction LIBRARY_CODE = {.is_generated = true, .flow = FLOW_RETURN};

static uint64_t run_function(Machine *machine, const Function *function, uint64_t address) {
  const Cpu *cpu = machine->cpu;
  machine->next_argument = 0;
  machine->latest = &LIBRARY_CODE;
  if (!observe(machine, address))
    return 0;
  machine_give(machine, cpu->result, function->call(machine));
  if (cpu->link >= 0)
    return (uint64_t)machine_register(machine, cpu->link);
  uint64_t pointer = machine_stack_pointer(machine);
  machine_set(machine, cpu->stack_pointer, (int64_t)pointer + cpu->word);
  return (uint64_t)machine_read(machine, pointer, cpu->word);
}

// Deals with what the latest instruction did, and with any C functions that it leads to. Returns
// the instruction that comes next, or NULL if the run has ended.
static Instruction *arrive(Machine *machine, uint64_t address) {
  const Instruction *from = g_steal_pointer(&machine->current);
  if (from)
    values_follow(machine, from);
  while (!machine_has_ended(machine)) {
    Instruction *to = machine_instruction_at(machine, address);
    to = to && to->replacement ? to->replacement : to;
    const Function *function = to ? to->function : library_function_at(address);
    function = function && function->call ? function : NULL;
    if (from)
      calls_follow(machine, from, function ? &LIBRARY_CODE : to, to ? to->address : address);
    if (!function || machine_has_ended(machine))
      return machine_has_ended(machine) ? NULL : to;
    address = run_function(machine, function, address);
    from = &LIBRARY_CODE;
  }
  return NULL;
}

void machine_jump(Machine *machine, uint64_t address) {
  const Instruction *next = arrive(machine, address);
  if (next)
    uc_reg_write(machine->engine, machine->cpu->program_counter, &next->address);
}

static bool count_step(Machine *machine, const Instruction *instruction) {
  if (machine->cpu == &CPU_MIPS && instruction->address != instruction->span->address)
    return true;
  if (machine->outcome.steps >= machine->order.most_steps)
    report_endless(machine);
  if (!observe(machine, instruction->address))
    return false;
  machine->outcome.steps++;
  machine->time++;
  return true;
}

static void before_instruction(uc_engine *engine, uint64_t address, uint32_t size, void *context) {
  (void)size;
  Machine *machine = context;
  Instruction *instruction = arrive(machine, address);
  if (instruction && instruction->address != address) {
    uc_reg_write(engine, machine->cpu->program_counter, &instruction->address);
    return;
  }
  if (!instruction || !count_step(machine, instruction))
    return;
  machine->latest = machine->current = instruction;
  machine->access.size = 0;
  machine->writes_error |= instruction->starts_error;
  instruction->has_run = true;
  if (instruction->uses & machine->doubtful)
    values_use(machine, instruction->uses);
  if (!machine_has_ended(machine))
    machine->cpu->execute(machine, instruction);
}

static void on_interrupt(uc_engine *engine, uint32_t number, void *context) {
  (void)engine;
  ((Machine *)context)->cpu->interrupt(context, number);
}

// Unicorn takes any callback as a pointer to data.
void machine_add_hook(Machine *machine, int kind, void (*callback)(void)) {
  uc_hook hook;
  void *address;
  memcpy((void *)&address, (void *)&callback, sizeof address);
  uc_hook_add(machine->engine, &hook, kind, address, machine, 1, 0);
}

static void name_shared_routines(Machine *machine) {
  const GPtrArray *labels = machine->image->labels;
  for (guint i = 0; i < labels->len; i++) {
    const Label *label = labels->pdata[i];
    Instruction *first = machine_signature_of(machine, label->name)
                             ? machine_instruction_at(machine, label->address)
                             : NULL;
    if (first)
      first->name = label->name;
  }
}

Machine *machine_new(const Target *target, const GPtrArray *units, Course course) {
  bool suits = machine_suits(target);
  for (guint i = 0; suits && cpu_for(target) == &CPU_AARCH64 && i < units->len; i++)
    suits = ((const Unit *)units->pdata[i])->is_generated ||
            complain("ppc's machine takes hand-written assembly for mips, x86 and x86-64, but not "
                     "for aarch64");
  Image *image = suits ? image_build(target, units, library_names()) : NULL;
  if (!image)
    return NULL;
  const Cpu *cpu = cpu_for(target);
  g_autoptr(Machine) machine = ARENA_NEW(
      image->arena, Machine, cpu, image, course, (cpu->kept | course.restored) & ~course.free,
      (cpu->temporaries | course.free) & ~course.restored,
      .code = g_new0(Instruction *, image->text->len), .decoded = g_ptr_array_new(),
      .outcome = {.output = g_string_new(""),
                  g_string_new(""),
                  g_array_new(false, false, sizeof(WrittenNumber)),
                  g_array_new(false, false, sizeof(Finding))},
      .writes = g_array_new(false, false, sizeof(MachineWrite)), .random = g_rand_new_with_seed(0),
      .input = g_string_new(""), .calls = g_array_new(false, false, sizeof(Call)));
  if (uc_open(cpu->architecture, cpu->mode, &machine->engine) != UC_ERR_OK ||
      !memory_open(machine)) {
    complain("there is too little memory for ppc's machine");
    return NULL;
  }
  cpu->load(machine);
  name_shared_routines(machine);
  machine_add_hook(machine, UC_HOOK_CODE, (void (*)(void))before_instruction);
  machine_add_hook(machine, UC_HOOK_INTR, (void (*)(void))on_interrupt);
  return g_steal_pointer(&machine);
}

void machine_free(Machine *machine) {
  g_clear_pointer(&machine->engine, uc_close);
  if (machine->decoder)
    cs_close(&machine->decoder);
  memory_close(machine);
  g_free((void *)machine->code);
  g_ptr_array_unref(machine->decoded);
  g_string_free(machine->outcome.output, true);
  g_string_free(machine->outcome.error, true);
  g_array_unref(machine->outcome.numbers);
  g_array_unref(machine->outcome.findings);
  g_array_unref(machine->writes);
  g_rand_free(machine->random);
  g_string_free(machine->input, true);
  g_array_unref(machine->calls);
  image_free(machine->image);
}

void machine_start_in(Machine *machine, const Unit *unit) {
  machine->starting_unit = unit;
}

// Code that stands before every label can only be meant to run first, as it does in MARS.
static uint64_t find_start(const Machine *machine, bool *can_return) {
  const Image *image = machine->image;
  const Unit *unit = machine->starting_unit;
  for (guint i = 0; !unit && i < image->units->len; i++)
    unit = image_start_label(image, image->units->pdata[i]) ? image->units->pdata[i] : NULL;
  unit = unit ? unit : image->units->pdata[0];
  const Label *label = image_start_label(image, unit);
  uint64_t first = image_first_span(image, unit)->address;
  if (!label || (machine->cpu == &CPU_MIPS && !image_label_at(image, first))) {
    *can_return = false;
    return first;
  }
  *can_return = !g_str_has_suffix(label->name, "_start");
  return label->address;
}

const Outcome *machine_run(Machine *machine, RunOrder order) {
  Outcome *outcome = &machine->outcome;
  *outcome = (Outcome){.output = g_string_truncate(outcome->output, 0),
                       g_string_truncate(outcome->error, 0),
                       g_array_set_size(outcome->numbers, 0),
                       g_array_set_size(outcome->findings, 0)};
  machine->order = order;
  machine->latest = machine->current = NULL;
  g_rand_set_seed(machine->random, 0);
  memory_reset(machine);
  console_reset(machine);
  bool can_return;
  uint64_t start = find_start(machine, &can_return);
  calls_start(machine, start, can_return);
  uc_err error =
      machine_has_ended(machine) ? UC_ERR_OK : uc_emu_start(machine->engine, start, 0, 0, 0);
  if (!machine_has_ended(machine) && machine->current && machine->current->flow != FLOW_ON)
    machine_jump(machine, 0); // where the emulator was told to stop
  if (!machine_has_ended(machine))
    report_fault(machine, "has an instruction here that %s",
                 error == UC_ERR_INSN_INVALID ? "ppc's machine lacks" : "only the kernel may use");
  return outcome;
}

const Image *machine_image(const Machine *machine) {
  return machine->image;
}

const Outcome *machine_outcome(const Machine *machine) {
  return &machine->outcome;
}
