// x86 and x86-64 under Linux. Capstone says which registers an instruction reads and writes.
#include "irgen/tools/machine/state.h"

#include <capstone.h>

enum { AX, BX, CX, DX, SI, DI, BP, SP, R8, R9, R10, R11, R12, R13, R14, R15, REGISTER_COUNT };
#define BIT REGISTER_BIT

static const char *const NAMES_32[] = {"%eax", "%ebx", "%ecx", "%edx", "%esi",
                                       "%edi", "%ebp", "%esp", NULL};
static const char *const NAMES_64[] = {"%rax", "%rbx", "%rcx", "%rdx", "%rsi", "%rdi",
                                       "%rbp", "%rsp", "%r8",  "%r9",  "%r10", "%r11",
                                       "%r12", "%r13", "%r14", "%r15", NULL};

static int unicorn_number_32(int reg) {
  static const int NUMBERS[] = {UC_X86_REG_EAX, UC_X86_REG_EBX, UC_X86_REG_ECX, UC_X86_REG_EDX,
                                UC_X86_REG_ESI, UC_X86_REG_EDI, UC_X86_REG_EBP, UC_X86_REG_ESP};
  return NUMBERS[reg];
}

static int unicorn_number_64(int reg) {
  static const int NUMBERS[] = {UC_X86_REG_RAX, UC_X86_REG_RBX, UC_X86_REG_RCX, UC_X86_REG_RDX,
                                UC_X86_REG_RSI, UC_X86_REG_RDI, UC_X86_REG_RBP, UC_X86_REG_RSP};
  return reg < R8 ? NUMBERS[reg] : UC_X86_REG_R8 + reg - R8;
}

// The register of which Capstone names the whole or a part, or NO_REGISTER.
static int whole_register(unsigned part) {
#define LETTERED(x)                                                                                \
  {X86_REG_R##x##X, X86_REG_E##x##X, X86_REG_##x##X, X86_REG_##x##L, X86_REG_##x##H}
#define NAMED(x) {X86_REG_R##x, X86_REG_E##x, X86_REG_##x, X86_REG_##x##L}
#define NUMBERED(n)                                                                                \
  {                                                                                                \
    X86_REG_R##n, X86_REG_R##n##D, X86_REG_R##n##W, X86_REG_R##n##B                                \
  }
  static const unsigned PARTS[REGISTER_COUNT][5] = {
      LETTERED(A),  LETTERED(B),  LETTERED(C),  LETTERED(D), NAMED(SI),    NAMED(DI),
      NAMED(BP),    NAMED(SP),    NUMBERED(8),  NUMBERED(9), NUMBERED(10), NUMBERED(11),
      NUMBERED(12), NUMBERED(13), NUMBERED(14), NUMBERED(15)};
  for (int reg = 0; part != X86_REG_INVALID && reg < REGISTER_COUNT; reg++)
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS[0]); i++)
      if (PARTS[reg][i] == part)
        return reg;
  return NO_REGISTER;
}

static Registers set_of(const uint16_t *parts, int count) {
  Registers set = 0;
  for (int i = 0; i < count; i++)
    set |= whole_register(parts[i]) < 0 ? 0 : BIT(whole_register(parts[i]));
  return set;
}

static int place_of(const cs_x86_op *operand) {
  return operand->type == X86_OP_MEM   ? IN_MEMORY
         : operand->type == X86_OP_REG ? whole_register(operand->reg)
                                       : NO_REGISTER;
}

static Registers address_registers(const cs_x86 *facts) {
  for (const cs_x86_op *each = facts->operands; each < facts->operands + facts->op_count; each++)
    if (each->type == X86_OP_MEM)
      return set_of((uint16_t[]){each->mem.base, each->mem.index}, 2);
  return 0;
}

// `xor`, `sub` or `sbb` of a register with itself does not depend on it; nor do `and $0` and `or
// $-1`.
static bool ignores_operands(const cs_insn *decoded) {
  const cs_x86_op *operands = decoded->detail->x86.operands;
  unsigned id = decoded->id;
  if (id == X86_INS_XOR || id == X86_INS_SUB || id == X86_INS_SBB)
    return operands[0].type == X86_OP_REG && operands[1].type == X86_OP_REG &&
           operands[0].reg == operands[1].reg;
  if ((id == X86_INS_AND || id == X86_INS_OR) && operands[1].type == X86_OP_IMM)
    return (int32_t)operands[1].imm == (id == X86_INS_AND ? 0 : -1);
  return id == X86_INS_XCHG || id == X86_INS_PUSHAL || id == X86_INS_CPUID ||
         g_str_has_prefix(decoded->mnemonic, "cmov");
}

// Capstone puts the destination first.
static void find_copy(const cs_insn *decoded, Instruction *instruction) {
  const cs_x86 *facts = &decoded->detail->x86;
  unsigned id = decoded->id;
  int from = id == X86_INS_MOV                          ? place_of(&facts->operands[1])
             : id == X86_INS_PUSH                       ? place_of(&facts->operands[0])
             : id == X86_INS_POP || id == X86_INS_LEAVE ? IN_MEMORY
                                                        : NO_REGISTER;
  int to = id == X86_INS_PUSH    ? IN_MEMORY
           : id == X86_INS_LEAVE ? BP
                                 : place_of(&facts->operands[0]);
  if (from != NO_REGISTER && to != NO_REGISTER) {
    instruction->from = from;
    instruction->to = to;
  }
  if (from != NO_REGISTER || ignores_operands(decoded))
    instruction->uses = address_registers(facts) | (id == X86_INS_LEAVE ? BIT(BP) : 0);
  if (id == X86_INS_NOP)
    instruction->uses = 0;
  if (id == X86_INS_TEST || id == X86_INS_CMP || id == X86_INS_PUSH)
    instruction->sets &= BIT(SP) * (id == X86_INS_PUSH);
  if (id == X86_INS_CDQ || id == X86_INS_CQO)
    instruction->sets = BIT(DX);
}

static void find_flow(const Machine *machine, const cs_insn *decoded, Instruction *instruction) {
  const cs_x86 *facts = &decoded->detail->x86;
  bool has_number = facts->op_count == 1 && facts->operands->type == X86_OP_IMM;
  if (decoded->id == X86_INS_RET) {
    instruction->flow = FLOW_RETURN;
    instruction->popped = has_number ? (int)facts->operands->imm : 0;
    return;
  }
  if (decoded->id == X86_INS_CALL || decoded->id == X86_INS_JMP)
    instruction->flow = decoded->id == X86_INS_CALL ? FLOW_CALL : FLOW_JUMP;
  else if (cs_insn_group(machine->decoder, decoded, CS_GRP_JUMP) ||
           g_str_has_prefix(decoded->mnemonic, "loop"))
    instruction->flow = FLOW_BRANCH;
  if (instruction->flow != FLOW_ON && has_number)
    instruction->target = (uint64_t)facts->operands->imm;
  instruction->calls_system = decoded->id == X86_INS_SYSCALL ||
                              (decoded->id == X86_INS_INT && facts->operands->imm == 0x80);
}

// What Capstone cannot decode is left for the emulator to run or refuse.
static void decode(Machine *machine, Instruction *instruction) {
  uint64_t offset = instruction->address - TEXT_START;
  cs_insn *decoded;
  instruction->size = 1;
  if (!cs_disasm(machine->decoder, machine->text.bytes + offset, machine->image->text->len - offset,
                 instruction->address, 1, &decoded))
    return;
  cs_regs read, written;
  uint8_t read_count = 0, written_count = 0;
  cs_regs_access(machine->decoder, decoded, read, &read_count, written, &written_count);
  instruction->size = decoded->size;
  instruction->x86_id = (int)decoded->id;
  instruction->uses = set_of(read, read_count);
  instruction->sets = set_of(written, written_count);
  instruction->divisor = place_of(decoded->detail->x86.operands);
  instruction->operand_size = decoded->detail->x86.operands->size;
  find_copy(decoded, instruction);
  find_flow(machine, decoded, instruction);
  cs_free(decoded, 1);
}

// A function of the library is a `hlt` that never runs. A stack protector reads its word through
// %fs.
static void load(Machine *machine) {
  enum { HALT = 0xF4 };
  cs_open(CS_ARCH_X86, machine->cpu->word == 4 ? CS_MODE_32 : CS_MODE_64, &machine->decoder);
  cs_option(machine->decoder, CS_OPT_DETAIL, CS_OPT_ON);
  library_place(machine, HALT);
  if (machine->cpu == &CPU_X86_64)
    uc_reg_write(machine->engine, UC_X86_REG_FS_BASE, &(uint64_t){LIBRARY_START});
  memory_watch_accesses(machine);
}

static void execute(Machine *machine, const Instruction *instruction) {
  if (!instruction->calls_system)
    return;
  system_call_linux(machine, instruction->x86_id == X86_INS_INT);
  if (instruction->x86_id == X86_INS_SYSCALL)
    values_doubt(machine, BIT(CX) | BIT(R11), instruction, NULL);
  machine_jump(machine, instruction->address + (uint64_t)instruction->size);
}

static void interrupt(Machine *machine, uint32_t number) {
  enum { DIVIDE_ERROR = 0, INVALID_OPCODE = 6 };
  const Instruction *instruction = machine->latest;
  if (number != DIVIDE_ERROR || instruction->x86_id == X86_INS_INT) {
    report_fault(machine,
                 number == INVALID_OPCODE
                     ? "has an instruction here that ppc's machine lacks"
                     : "raises interrupt %#x; Linux's system calls are 'int $0x80'",
                 number);
    return;
  }
  uint64_t divisor =
      (uint64_t)(instruction->divisor == IN_MEMORY
                     ? machine_read(machine, machine->access.address, machine->access.size)
                     : machine_register(machine, instruction->divisor));
  if (divisor << (64 - 8 * instruction->operand_size) == 0)
    report_fault(machine, "divides by zero");
  else
    report_fault(machine,
                 "overflows in a division: %s is the upper half of the dividend, so set it "
                 "first, with %s",
                 machine->cpu->names[DX],
                 instruction->x86_id == X86_INS_DIV ? "0"
                 : instruction->operand_size == 8   ? "'cqto'"
                                                    : "'cltd'");
}

#define LINUX_X86                                                                                  \
  .architecture = UC_ARCH_X86, .stack_pointer = SP, .frame_pointer = BP, .link = NO_REGISTER,      \
  .result = AX, .results = BIT(AX) | BIT(DX), .stack_size = 8 << 20, .data_end = LINUX_DATA_END,   \
  .load = load, .decode = decode, .execute = execute, .interrupt = interrupt

const Cpu CPU_X86 = {.target = "x86",
                     LINUX_X86,
                     .mode = UC_MODE_32,
                     .word = 4,
                     .names = NAMES_32,
                     .shown_names = NAMES_32,
                     .unicorn_number = unicorn_number_32,
                     .program_counter = UC_X86_REG_EIP,
                     .kept = BIT(BX) | BIT(SI) | BIT(DI) | BIT(BP) | BIT(SP),
                     .temporaries = BIT(AX) | BIT(CX) | BIT(DX)};

const Cpu CPU_X86_64 = {.target = "x86-64",
                        LINUX_X86,
                        .mode = UC_MODE_64,
                        .word = 8,
                        .names = NAMES_64,
                        .shown_names = NAMES_64,
                        .unicorn_number = unicorn_number_64,
                        .program_counter = UC_X86_REG_RIP,
                        .kept =
                            BIT(BX) | BIT(BP) | BIT(SP) | BIT(R12) | BIT(R13) | BIT(R14) | BIT(R15),
                        .temporaries = BIT(AX) | BIT(CX) | BIT(DX) | BIT(SI) | BIT(DI) | BIT(R8) |
                                       BIT(R9) | BIT(R10) | BIT(R11)};
