// MIPS as the simulators have it. A real MIPS also runs the instruction after a branch, and they do
// not. So the emulator gets a `nop` for each branch and jump, and the machine makes the jump
// itself. Every instruction then stays at the address that it has in MARS.
#include "irgen/tools/machine/state.h"

#include "irgen/target/mips/registers.h"

#include <inttypes.h>

enum { HI = MIPS_REGISTER_COUNT, LO };
#define HI_AND_LO (REGISTER_BIT(HI) | REGISTER_BIT(LO))

#define COMMON_NAMES                                                                               \
  "$v0", "$v1", "$a0", "$a1", "$a2", "$a3", "$t0", "$t1", "$t2", "$t3", "$t4", "$t5", "$t6",       \
      "$t7", "$s0", "$s1", "$s2", "$s3", "$s4", "$s5", "$s6", "$s7", "$t8", "$t9"
static const char *const NAMES[] = {"$zero", "$at", COMMON_NAMES, "$k0", "$k1", "$gp",
                                    "$sp",   "$fp", "$ra",        "HI",  "LO",  NULL};
static const char *const SHOWN_NAMES[] = {"",    "",    COMMON_NAMES, "",   "",   "$gp",
                                          "$sp", "$fp", "$ra",        "HI", "LO", NULL};

static int unicorn_number(int reg) {
  return reg == HI ? UC_MIPS_REG_HI : reg == LO ? UC_MIPS_REG_LO : UC_MIPS_REG_0 + reg;
}

static uint32_t word_at(const Machine *machine, uint64_t address) {
  uint32_t word;
  memcpy(&word, machine->image->text->data + (address - TEXT_START), sizeof word);
  return word;
}

static bool is_machines_own(const MipsOpcode *opcode) {
  return opcode->role == MIPS_BRANCHES || opcode->role == MIPS_JUMPS ||
         opcode->role == MIPS_CALLS || opcode->role == MIPS_CALLS_SYSTEM;
}

static void load(Machine *machine) {
  for (guint offset = 0; offset < machine->image->text->len; offset += 4)
    if (is_machines_own(mips_decode(word_at(machine, TEXT_START + offset))))
      memset(machine->text.bytes + offset, 0, 4);
}

static bool is_among(const Instruction *instruction, const char *const *names) {
  return g_strv_contains(names, instruction->opcode->name);
}
#define IS_AMONG(instruction, ...) is_among(instruction, (const char *[]){__VA_ARGS__, NULL})

static int field(const Instruction *instruction, char letter) {
  return (int)mips_field(instruction->word, letter);
}

// A sum with 0 is a copy. A register less itself, or its product with 0, is no use of it.
static void find_copy(Instruction *instruction) {
  int s = field(instruction, 's'), t = field(instruction, 't'), d = field(instruction, 'd');
  MipsRole role = instruction->opcode->role;
  if (role == MIPS_LOADS || role == MIPS_STORES) {
    instruction->from = role == MIPS_LOADS ? IN_MEMORY : t;
    instruction->to = role == MIPS_LOADS ? t : IN_MEMORY;
    instruction->uses = REGISTER_BIT(s);
  } else if (IS_AMONG(instruction, "add", "addu", "or") && (s == MIPS_ZERO || t == MIPS_ZERO)) {
    instruction->from = s | t;
    instruction->to = d;
    instruction->uses = 0;
  } else if (IS_AMONG(instruction, "addi", "addiu", "ori") && field(instruction, 'i') == 0) {
    instruction->from = s;
    instruction->to = t;
    instruction->uses = 0;
  } else if ((IS_AMONG(instruction, "xor", "sub", "subu", "beq", "bne") && s == t) ||
             (IS_AMONG(instruction, "and", "mul") && (s == MIPS_ZERO || t == MIPS_ZERO)) ||
             (IS_AMONG(instruction, "andi") && field(instruction, 'i') == 0)) {
    instruction->uses = 0;
  } else if (IS_AMONG(instruction, "movn", "movz")) {
    instruction->uses = REGISTER_BIT(t);
  }
  if (instruction->to == MIPS_ZERO)
    instruction->to = instruction->from = NO_REGISTER;
}

static void find_flow(Instruction *instruction) {
  const MipsOpcode *opcode = instruction->opcode;
  if (strchr(opcode->operands, 'b'))
    instruction->target =
        instruction->address + 4 + (uint64_t)(4 * (int16_t)field(instruction, 'b'));
  if (strchr(opcode->operands, 'j'))
    instruction->target = 4 * (uint64_t)field(instruction, 'j');
  bool is_sure =
      IS_AMONG(instruction, "bgez", "beq") && !(instruction->uses & ~REGISTER_BIT(MIPS_ZERO));
  if (opcode->role == MIPS_CALLS)
    instruction->flow = FLOW_CALL;
  else if (opcode->role == MIPS_JUMPS && !instruction->target && field(instruction, 's') == MIPS_RA)
    instruction->flow = FLOW_RETURN;
  else if (opcode->role == MIPS_JUMPS || opcode->role == MIPS_BRANCHES)
    instruction->flow = opcode->role == MIPS_JUMPS || is_sure ? FLOW_JUMP : FLOW_BRANCH;
}

static void decode(Machine *machine, Instruction *instruction) {
  instruction->size = 4;
  instruction->word = word_at(machine, instruction->address);
  const MipsOpcode *opcode = instruction->opcode = mips_decode(instruction->word);
  bool sets_first =
      opcode->role == MIPS_COMPUTES || opcode->role == MIPS_LOADS || *opcode->operands == 'd';
  for (const char *letter = opcode->operands; *letter; letter++)
    if (strchr("dstv", *letter))
      *(sets_first && letter == opcode->operands ? &instruction->sets : &instruction->uses) |=
          REGISTER_BIT(field(instruction, *letter));
  if (opcode->role == MIPS_CALLS && !sets_first)
    instruction->sets = REGISTER_BIT(MIPS_RA);
  instruction->is_product = IS_AMONG(instruction, "mul");
  if (opcode->role == MIPS_MULTIPLIES || opcode->role == MIPS_DIVIDES || instruction->is_product)
    instruction->sets |= HI_AND_LO;
  if (IS_AMONG(instruction, "mfhi", "mflo"))
    instruction->uses = REGISTER_BIT(IS_AMONG(instruction, "mfhi") ? HI : LO);
  instruction->calls_system = opcode->role == MIPS_CALLS_SYSTEM;
  find_copy(instruction);
  find_flow(instruction);
}

static int32_t operand(const Machine *machine, const Instruction *instruction, char letter) {
  return (int32_t)machine_register(machine, field(instruction, letter));
}

// A branch's name says what it tests: "eq" after the b of beq, "ltz" after that of bltzal.
static bool is_taken(const Machine *machine, const Instruction *instruction) {
  const char *test = instruction->opcode->name + 1;
  if (*instruction->opcode->name == 'j')
    return true;
  int32_t left = operand(machine, instruction, 's');
  if (*test == 'e' || *test == 'n')
    return (left == operand(machine, instruction, 't')) == (*test == 'e');
  return left == 0 ? test[1] == 'e' : (left < 0) == (*test == 'l');
}

static void transfer(Machine *machine, const Instruction *instruction) {
  if (!is_taken(machine, instruction))
    return;
  uint64_t target =
      instruction->target ? instruction->target : (uint32_t)operand(machine, instruction, 's');
  FOR_EACH_REGISTER(reg, instruction->sets & ~REGISTER_BIT(MIPS_ZERO))
  machine_set(machine, (int)reg, (int64_t)instruction->address + 4);
  machine_jump(machine, target);
}

static void check_access(Machine *machine, const Instruction *instruction) {
  const MipsOpcode *opcode = instruction->opcode;
  uint32_t address =
      (uint32_t)operand(machine, instruction, 's') + (uint32_t)(int16_t)field(instruction, 'i');
  machine->is_store = opcode->role == MIPS_STORES;
  machine->access = (MachineWrite){address, opcode->size};
  if (memory_access(machine, address, (uint64_t)opcode->size, machine->is_store) &&
      address % (uint32_t)opcode->size)
    report_fault(machine, "%s a %s at 0x%08" PRIx32 ", which is not a multiple of %d",
                 machine->is_store ? "stores" : "loads", opcode->size == 4 ? "word" : "halfword",
                 address, opcode->size);
}

// In the simulators, `mul` also leaves its product in HI and LO.
static void execute(Machine *machine, const Instruction *instruction) {
  MipsRole role = instruction->opcode->role;
  if (role == MIPS_LOADS || role == MIPS_STORES) {
    check_access(machine, instruction);
  } else if (instruction->flow != FLOW_ON) {
    transfer(machine, instruction);
  } else if (role == MIPS_CALLS_SYSTEM) {
    system_call_simulator(machine);
  } else if (role == MIPS_DIVIDES && operand(machine, instruction, 't') == 0) {
    report_fault(machine, "divides %d by zero", operand(machine, instruction, 's'));
  } else if (instruction->is_product) {
    int64_t product =
        (int64_t)operand(machine, instruction, 's') * operand(machine, instruction, 't');
    machine_set(machine, HI, product >> 32);
    machine_set(machine, LO, product);
  }
}

static void interrupt(Machine *machine, uint32_t number) {
  (void)number;
  const Instruction *instruction = machine->latest;
  const Place *place = &instruction->span->place;
  if (instruction->opcode->role == MIPS_COMPUTES)
    report_fault(machine, "overflows: %d %c %d does not fit in 32 bits; '%su' would wrap around",
                 operand(machine, instruction, 's'), IS_AMONG(instruction, "sub") ? '-' : '+',
                 IS_AMONG(instruction, "addi") ? (int16_t)field(instruction, 'i')
                                               : operand(machine, instruction, 't'),
                 instruction->opcode->name);
  else if (g_ascii_strncasecmp(place->source->text + place->range.begin.offset, "mulo", 4) == 0)
    report_fault(machine, "overflows: the product does not fit in 32 bits");
  else
    report_fault(machine, "is stopped by this %s",
                 IS_AMONG(instruction, "break") ? "break" : "trap");
}

const Cpu CPU_MIPS = {.target = "mips",
                      .architecture = UC_ARCH_MIPS,
                      .mode = UC_MODE_MIPS32,
                      .word = 4,
                      .names = NAMES,
                      .shown_names = SHOWN_NAMES,
                      .unicorn_number = unicorn_number,
                      .program_counter = UC_MIPS_REG_PC,
                      .stack_pointer = MIPS_SP,
                      .frame_pointer = MIPS_FP,
                      .link = MIPS_RA,
                      .result = MIPS_V0,
                      .kept = MIPS_SAVED | MIPS_BIT(MIPS_GP) | MIPS_BIT(MIPS_SP),
                      .temporaries = (MIPS_CALLER_SAVED & ~MIPS_BIT(MIPS_AT)) | HI_AND_LO,
                      .results = MIPS_BIT(MIPS_V0) | MIPS_BIT(MIPS_V0 + 1),
                      .stack_size = 4 << 20,
                      .data_end = MARS_DATA_END,
                      .load = load,
                      .decode = decode,
                      .execute = execute,
                      .interrupt = interrupt};
