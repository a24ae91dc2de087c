// A thin layer over the Unicorn emulator, with registers named as the assembly names them.
#include "irgen/tools/machine/recorder.h"

#include "frontend/support/messages.h"

#include <dlfcn.h>

#define MIPS_REGISTERS(apply)                                                                      \
  apply(V0, v0) apply(V1, v1) apply(A0, a0) apply(A1, a1) apply(A2, a2) apply(A3, a3)              \
      apply(T0, t0) apply(T1, t1) apply(T2, t2) apply(T3, t3) apply(T4, t4) apply(T5, t5)          \
          apply(T6, t6) apply(T7, t7) apply(T8, t8) apply(T9, t9) apply(S0, s0) apply(S1, s1)      \
              apply(S2, s2) apply(S3, s3) apply(S4, s4) apply(S5, s5) apply(S6, s6) apply(S7, s7)  \
                  apply(GP, gp) apply(SP, sp) apply(FP, fp) apply(RA, ra)
#define X86_REGISTERS(apply)                                                                       \
  apply(EAX, eax) apply(EBX, ebx) apply(ECX, ecx) apply(EDX, edx) apply(ESI, esi) apply(EDI, edi)  \
      apply(EBP, ebp) apply(ESP, esp)
#define X86_64_REGISTERS(apply)                                                                    \
  apply(RAX, rax) apply(RBX, rbx) apply(RCX, rcx) apply(RDX, rdx) apply(RSI, rsi) apply(RDI, rdi)  \
      apply(RBP, rbp) apply(RSP, rsp) apply(R8, r8) apply(R9, r9) apply(R10, r10) apply(R11, r11)  \
          apply(R12, r12) apply(R13, r13) apply(R14, r14) apply(R15, r15)
#define MIPS_NAME(number, name) "$" #name,
#define X86_NAME(number, name) "%" #name,
#define MIPS_NUMBER(number, name) UC_MIPS_REG_##number,
#define X86_NUMBER(number, name) UC_X86_REG_##number,

static const struct {
  const char *target;
  uc_arch architecture;
  uc_mode mode;
  const char *names[MOST_REGISTERS];
  int numbers[MOST_REGISTERS];
} MACHINES[] = {
    {"mips",
     UC_ARCH_MIPS,
     UC_MODE_MIPS32,
     {MIPS_REGISTERS(MIPS_NAME)},
     {MIPS_REGISTERS(MIPS_NUMBER)}},
    {"x86", UC_ARCH_X86, UC_MODE_32, {X86_REGISTERS(X86_NAME)}, {X86_REGISTERS(X86_NUMBER)}},
    {"x86-64",
     UC_ARCH_X86,
     UC_MODE_64,
     {X86_64_REGISTERS(X86_NAME)},
     {X86_64_REGISTERS(X86_NUMBER)}}};

bool emulator_open(Emulator *emulator, const Target *target) {
  size_t i = 0;
  while (i < G_N_ELEMENTS(MACHINES) && strcmp(MACHINES[i].target, target->name) != 0)
    i++;
  if (i == G_N_ELEMENTS(MACHINES))
    return complain("a run can be recorded for -target mips, x86 or x86-64, not %s", target->name);
#define LOAD(name) emulator->name = uc_##name;
  EACH_EMULATOR_FUNCTION(LOAD)
  emulator->names = MACHINES[i].names;
  emulator->numbers = MACHINES[i].numbers;
  emulator->word = target->machine.address_size;
  if (emulator->open(MACHINES[i].architecture, MACHINES[i].mode, &emulator->engine) != UC_ERR_OK)
    return complain("cannot start the emulator");
  const uint64_t ranges[][2] = {
      {TEXT_START, TEXT_START + (64 << 20)}, {DATA_START, HEAP_END}, {STACK_START, 1U << 31}};
  for (size_t j = 0; j < G_N_ELEMENTS(ranges); j++)
    if (emulator->mem_map(emulator->engine, ranges[j][0], ranges[j][1] - ranges[j][0],
                          UC_PROT_ALL) != UC_ERR_OK)
      return complain("the emulator has too little memory");
  return true;
}

static int number_of(const Emulator *emulator, const char *name) {
  int i = 0;
  while (strcmp(emulator->names[i], name) != 0)
    i++;
  return emulator->numbers[i];
}

static int64_t get(const Emulator *emulator, int number) {
  int64_t value = 0;
  emulator->reg_read(emulator->engine, number, &value);
  return emulator->word == 4 ? wrap32(value) : value;
}

int64_t emulator_get(const Emulator *emulator, const char *name) {
  return get(emulator, number_of(emulator, name));
}

void emulator_get_all(const Emulator *emulator, int64_t *registers) {
  for (int i = 0; emulator->names[i]; i++)
    registers[i] = get(emulator, emulator->numbers[i]);
}

void emulator_set(const Emulator *emulator, const char *name, int64_t value) {
  emulator->reg_write(emulator->engine, number_of(emulator, name), &value);
}

int64_t emulator_read(const Emulator *emulator, uint64_t address, int size) {
  int64_t value = 0;
  emulator->mem_read(emulator->engine, address, &value, MIN((size_t)size, sizeof value));
  return size == 4 ? wrap32(value) : value;
}
