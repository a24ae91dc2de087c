// 64-bit Arm. Only ppc's own code runs here, so no register is watched for a use before it is set.
#include "irgen/tools/machine/state.h"

enum { FRAME_POINTER = 29, LINK = 30, STACK_POINTER = 31 };
#define POINTERS (REGISTER_BIT(FRAME_POINTER) | REGISTER_BIT(STACK_POINTER))

static const char *const NAMES[] = {"x0",  "x1",  "x2",  "x3",  "x4",  "x5",  "x6",  "x7",  "x8",
                                    "x9",  "x10", "x11", "x12", "x13", "x14", "x15", "x16", "x17",
                                    "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26",
                                    "x27", "x28", "x29", "x30", "sp",  NULL};

static int unicorn_number(int reg) {
  static const int LAST[] = {UC_ARM64_REG_X29, UC_ARM64_REG_X30, UC_ARM64_REG_SP};
  return reg < FRAME_POINTER ? UC_ARM64_REG_X0 + reg : LAST[reg - FRAME_POINTER];
}

// `bits` is the width of the distance, in instructions, which starts at bit `shift` of the word.
static const struct {
  uint32_t mask, pattern;
  Flow flow;
  int shift, bits;
} JUMPS[] = {{0xFC000000, 0x94000000, FLOW_CALL, 0, 26},   // bl
             {0xFC000000, 0x14000000, FLOW_JUMP, 0, 26},   // b
             {0xFF000010, 0x54000000, FLOW_BRANCH, 5, 19}, // b.eq and the like
             {0x7E000000, 0x34000000, FLOW_BRANCH, 5, 19}, // cbz, cbnz
             {0x7E000000, 0x36000000, FLOW_BRANCH, 5, 14}, // tbz, tbnz
             {0xFFFFFC1F, 0xD63F0000, FLOW_CALL, 0, 0},    // blr
             {0xFFFFFC1F, 0xD61F0000, FLOW_JUMP, 0, 0},    // br
             {0xFFFFFC1F, 0xD65F0000, FLOW_RETURN, 0, 0}}; // ret

// Beside jumps, it finds what makes and unmakes a frame.
static void decode(Machine *machine, Instruction *instruction) {
  uint32_t word = (uint32_t)machine_read(machine, instruction->address, sizeof word);
  int first = (int)(word & 31);
  instruction->size = sizeof word;
  instruction->sets = (machine->cpu->kept | machine->cpu->temporaries) & ~POINTERS;
  for (size_t i = 0; i < G_N_ELEMENTS(JUMPS); i++) {
    if ((word & JUMPS[i].mask) != JUMPS[i].pattern)
      continue;
    int bits = JUMPS[i].bits;
    instruction->flow = JUMPS[i].flow;
    if (bits)
      instruction->target =
          instruction->address +
          (uint64_t)(4 *
                     ((int64_t)((uint64_t)word << (64 - JUMPS[i].shift - bits)) >> (64 - bits)));
  }
  bool adds_constant = (word & 0x3F800000) == 0x11000000,
       is_access = (word & 0x0A000000) == 0x08000000, is_load = is_access && word >> 22 & 1;
  if (adds_constant || (is_load && first == FRAME_POINTER))
    instruction->sets |= REGISTER_BIT(first);
  if (is_access && first != STACK_POINTER) { // which there means zero
    instruction->from = is_load ? IN_MEMORY : first;
    instruction->to = is_load ? first : IN_MEMORY;
  }
}

// A function of the library is a `brk` that never runs.
static void load(Machine *machine) {
  library_place(machine, 0xD4200000);
  memory_watch_accesses(machine);
}

static void execute(Machine *machine, const Instruction *instruction) {
  (void)machine, (void)instruction;
}

static void interrupt(Machine *machine, uint32_t number) {
  report_fault(machine, "raises exception %u", number);
}

const Cpu CPU_AARCH64 = {.target = "aarch64",
                         .architecture = UC_ARCH_ARM64,
                         .mode = UC_MODE_ARM,
                         .word = 8,
                         .names = NAMES,
                         .shown_names = NAMES,
                         .unicorn_number = unicorn_number,
                         .program_counter = UC_ARM64_REG_PC,
                         .stack_pointer = STACK_POINTER,
                         .frame_pointer = FRAME_POINTER,
                         .link = LINK,
                         .result = 0,
                         .kept = (REGISTER_BIT(FRAME_POINTER) - REGISTER_BIT(19)) | POINTERS,
                         .temporaries = REGISTER_BIT(19) - 1,
                         .results = REGISTER_BIT(0),
                         .stack_size = 8 << 20,
                         .data_end = LINUX_DATA_END,
                         .load = load,
                         .decode = decode,
                         .execute = execute,
                         .interrupt = interrupt};
