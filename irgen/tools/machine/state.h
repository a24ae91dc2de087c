// What the parts of the machine share.
#pragma once

#include "irgen/tools/machine/assembler/opcodes.h"
#include "irgen/tools/machine/machine.h"

#include <unicorn/unicorn.h>

enum { STACK_TOP = 0x7fffeffc, DEEP_RECURSION = 1000 };
#define STACK_END 0x80000000U

// Declares `name`, and runs the next statement with the number of each register of the set.
#define FOR_EACH_REGISTER(name, set)                                                               \
  for (Registers name##_left = (set), name;                                                        \
       name##_left && ((name) = (Registers)__builtin_ctzll(name##_left), true);                    \
       name##_left &= name##_left - 1)

typedef enum { FLOW_ON, FLOW_BRANCH, FLOW_JUMP, FLOW_CALL, FLOW_RETURN } Flow;
enum { NO_REGISTER = -1, IN_MEMORY = -2 };

typedef struct Function Function;

// An instruction is decoded when it is first needed.
typedef struct Instruction {
  uint64_t address;
  const Span *span;
  bool is_generated;
  // Set by the processor:
  int size;
  Flow flow;
  uint64_t target;      // 0 if it comes from a register or from memory
  Registers uses, sets; // the source of a copy is not used
  int from, to;         // of a plain copy: each a register, or IN_MEMORY; otherwise NO_REGISTER
  bool calls_system;
  const MipsOpcode *opcode;
  uint32_t word;
  bool is_product;
  int x86_id, popped, operand_size, divisor; // `popped` is the 8 of `ret $8`
  // Set by the machine:
  const char *name; // of the routine that ppc's code knows there, whatever other labels it has
  const Function *function;
  struct Instruction *replacement;
  bool starts_error; // from here on, the console gets a run-time error
  // What the runs have shown:
  bool has_run, has_warned;
  bool is_routine;   // it has been called
  int64_t loop_time; // when it last jumped backwards
  int loop_depth;
} Instruction;

// Why a register's value cannot be counted on.
typedef struct {
  const Instruction *call; // that may have changed it; NULL if it was never set
  const char *callee;
  int reg; // that it was first in
} Doubt;

// Four bytes of the stack.
typedef struct {
  Doubt doubt;
  bool is_doubtful;
  bool is_untouched; // it holds a register as the routine received it
  uint8_t size;      // of the store that starts here, or 0
  const Instruction *store;
  int64_t step;
} StackWord;

typedef struct {
  MachineCall facts;
  const Instruction *site; // NULL for the outermost
  bool is_handwritten;     // its code is, so it is held to the convention
  bool is_exempt;          // it has a convention of its own
  bool has_markers;        // in the registers that it must restore
  const Signature *signature;
  Registers written_before;
  const char *fallen_into; // a routine that its code ran on into
  int64_t saved[MOST_REGISTERS];
} Call;

typedef struct {
  const char *target;
  uc_arch architecture;
  uc_mode mode;
  int word; // in bytes
  const char *const *names, *const *shown_names;
  int (*unicorn_number)(int reg);
  int program_counter; // Unicorn's number
  int stack_pointer, frame_pointer, link, result;
  Registers kept, temporaries; // by a call; the temporaries include the results
  Registers results;
  uint64_t stack_size, data_end;
  // Writes the code into the emulator, and adds hooks.
  void (*load)(Machine *machine);
  void (*decode)(Machine *machine, Instruction *instruction);
  // Does what the emulator cannot, just before it runs the instruction.
  void (*execute)(Machine *machine, const Instruction *instruction);
  void (*interrupt)(Machine *machine, uint32_t number);
} Cpu;
extern const Cpu CPU_MIPS, CPU_X86, CPU_X86_64, CPU_AARCH64;

typedef struct {
  uint64_t start, end;
  uint8_t *bytes;
  uint64_t first_dirty, last_dirty;
} Segment;

struct Machine {
  const Cpu *cpu;
  Image *image;
  Course course;
  Registers kept, temporaries; // in this course
  uc_engine *engine;
  size_t decoder; // Capstone's handle
  Segment library, text, data, stack;
  Instruction **code; // by offset in the text
  GPtrArray *decoded;
  const Unit *starting_unit;
  int64_t time; // the steps of all runs

  // Of one run:
  RunOrder order;
  Outcome outcome;
  Instruction *current; // NULL once the machine has dealt with its effects
  const Instruction *latest;
  MachineWrite access; // its size is 0 if the instruction makes none
  bool is_store;
  GArray *writes;
  uint64_t heap_top;
  GRand *random;
  int next_argument;

  GString *input;
  size_t consumed, written_size;
  bool writes_error;

  Registers doubtful, written; // written: since the innermost call began
  Doubt doubts[MOST_REGISTERS];
  StackWord *stack_words;
  struct {
    const Instruction *instruction;
    guint depth;
  } setters[MOST_REGISTERS];
  GArray *calls;
  int64_t unwatched_calls;
};

static inline bool machine_has_ended(const Machine *machine) {
  return machine->outcome.ending != RUN_GOES_ON;
}

static inline Call *machine_innermost(const Machine *machine) {
  return &g_array_index(machine->calls, Call, machine->calls->len - 1);
}

static inline int line_of(const Instruction *instruction) {
  return instruction->span->place.range.begin.line;
}

// machine.c
void machine_set(Machine *machine, int reg, int64_t value);
// Gives a register a value that the program may count on.
void machine_give(Machine *machine, int reg, int64_t value);
uint64_t machine_stack_pointer(const Machine *machine);
void machine_add_hook(Machine *machine, int kind, void (*callback)(void));
// Returns NULL if there is none at that address.
Instruction *machine_instruction_at(Machine *machine, uint64_t address);
// Goes on at that address, and not with the instruction that the emulator was about to run.
void machine_jump(Machine *machine, uint64_t address);
void machine_end(Machine *machine, Ending ending, int status);

// memory.c
bool memory_open(Machine *machine);
void memory_close(Machine *machine);
void memory_reset(Machine *machine);
// Returns the bytes for an access that the program makes, or NULL after a fault.
uint8_t *memory_access(Machine *machine, uint64_t address, uint64_t size, bool is_store);
// These two are for a system call or a C function. After a fault they give "", or do nothing.
const char *memory_string(Machine *machine, uint64_t address);
void memory_write(Machine *machine, uint64_t address, const void *bytes, uint64_t size);
// Returns 0 if the heap is full.
uint64_t memory_allocate(Machine *machine, uint64_t size, uint64_t alignment);
// Has the emulator report each load and store, for a processor that does not decode them.
void memory_watch_accesses(Machine *machine);
// Returns NULL outside the stack.
StackWord *memory_stack_word(const Machine *machine, uint64_t address);

// values.c
void values_doubt(Machine *machine, Registers set, const Instruction *call, const char *callee);
// Warns if one of these cannot be counted on.
void values_use(Machine *machine, Registers set);
void values_use_memory(Machine *machine, uint64_t address);
// Notes what an instruction has set, copied and stored.
void values_follow(Machine *machine, const Instruction *instruction);

// calls.c
// Returns NULL if ppc's code shares no routine of that name.
const Signature *machine_signature_of(const Machine *machine, const char *name);
void calls_start(Machine *machine, uint64_t address, bool can_return);
// Control has gone from an instruction to an address. `to` is NULL if no instruction is there.
void calls_follow(Machine *machine, const Instruction *from, const Instruction *to,
                  uint64_t address);

// findings.c. Each text is a predicate, whose subject is the routine that is running.
void report_fault(Machine *machine, const char *format, ...) G_GNUC_PRINTF(2, 3);
void report_warning(Machine *machine, FindingKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void report_endless(Machine *machine);
// A run-time error of ppc's own code. `file` may be NULL.
void report_runtime_error(Machine *machine, const char *file, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// library/console.c
void console_reset(Machine *machine);
// The next byte of the input, or -1 at its end.
int console_peek(Machine *machine);
int console_take(Machine *machine);
// Each appends what it reads. A line keeps its line feed.
void console_take_line(Machine *machine, size_t most, GString *line);
void console_take_word(Machine *machine, GString *word);
void console_write(Machine *machine, const char *bytes, size_t count, bool is_error);
// Says that the output is about to have a number, after that many other bytes.
void console_note_number(Machine *machine, size_t distance);
void console_write_number(Machine *machine, int64_t number);
// As Linux's calls. They return the count of bytes, or -1 for a descriptor that is not open.
int64_t console_read_to(Machine *machine, int64_t descriptor, uint64_t buffer, uint64_t size);
int64_t console_write_from(Machine *machine, int64_t descriptor, uint64_t buffer, uint64_t size);

// library/system_calls.c
void system_call_simulator(Machine *machine);
void system_call_linux(Machine *machine, bool has_32_bits);

// library/functions.c and runtime.c. The C functions, and the runtime of ppc's code for Linux.
struct Function {
  const char *name;
  int64_t (*call)(Machine *machine); // NULL for a variable
};
extern const Function C_FUNCTIONS[], RUNTIME_FUNCTIONS[];
// The names of both lists, up to a NULL.
const char *const *library_names(void);
// Returns NULL if there is none.
const Function *library_function_at(uint64_t address);
const Function *library_function_named(const char *name);
uint64_t library_address_of(const char *name);
// Puts the instruction where each function is. A variable there holds its own address.
void library_place(Machine *machine, uint32_t instruction);
// Where the outermost call returns to.
#define LIBRARY_EXIT "the end of the program"
// Takes the next argument of the function that is running, as an address or as an int.
uint64_t take_address(Machine *machine);
int32_t take_integer(Machine *machine);
const char *take_string(Machine *machine);
int64_t do_nothing(Machine *machine);

// library/formats.c. These take the format and the rest of the arguments.
// Numbers are noted as such if the text is for the console.
void format_print(Machine *machine, bool is_for_console, GString *out);
// With no `text`, reads the console.
int64_t format_scan(Machine *machine, const char *text);
