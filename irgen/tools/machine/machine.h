// A machine that runs an image, ppc's code and a student's alike, and explains the student's
// mistakes. The Unicorn emulator executes the instructions; the machine looks at each before it
// runs. It counts steps and not seconds, so a run is the same every time.
#pragma once

#include "irgen/tools/machine/assembler/image.h"
#include "runtime/interpreter.h"

typedef struct Machine Machine;

// Bit n stands for the machine's register n.
typedef uint64_t Registers;
#define REGISTER_BIT(number) ((Registers)1 << (number))
enum { MOST_REGISTERS = 34 };

// How a course's calling convention differs from the usual one.
typedef struct {
  Registers restored; // a routine must also restore these
  Registers free;     // and need not restore these
  // Where hand-written code meets ppc's, each side finds its registers as it left them. A breach of
  // the convention is still reported, but cannot spoil the results.
  bool is_forgiving;
} Course;

typedef enum {
  FINDING_FAULT,      // the program cannot go on
  FINDING_CONVENTION, // it goes on, but only works by luck
  FINDING_NOTICE,     // only one of the simulators accepts it
} FindingKind;

typedef struct {
  FindingKind kind;
  Place place;
  const char *text;
} Finding;

typedef struct {
  GBytes *input;
  const PpcConsole *console; // takes the place of `input` and of the outcome's text, unless NULL
  int64_t most_steps;
  size_t most_output;
  // Unless it is NULL, it is called before each statement and each C function. It returns false to
  // stop the run.
  bool (*observe)(void *context, uint64_t address);
  void *context;
} RunOrder;

typedef enum {
  RUN_GOES_ON,
  RUN_ENDED,
  RUN_FAILED,   // with a fault, or with a run-time error of ppc's code
  RUN_TOO_LONG, // it used up its steps
  RUN_STOPPED,  // by the observer
} Ending;

// Where the output has a number that was written as one, and not as text.
typedef struct {
  size_t offset;
  bool is_before_input; // the program read more after it
} WrittenNumber;

// Notes that the program reads, after it wrote `numbers`.
static inline void written_numbers_precede_input(GArray *numbers) {
  WrittenNumber *all = (WrittenNumber *)numbers->data;
  for (guint count = numbers->len; count > 0 && !all[count - 1].is_before_input; count--)
    all[count - 1].is_before_input = true;
}

typedef struct {
  Ending ending;
  int status;
  int64_t steps; // the statements that ran, so a pseudo-instruction is one
  GString *output, *error;
  GArray *numbers;  // of WrittenNumber
  GArray *findings; // the fault, if any, is last; a warning that an earlier run gave is left out
} Outcome;

// Assembles the units, and readies a machine. Returns NULL after errors.
Machine *machine_new(const Target *target, const GPtrArray *units, Course course);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)
const Image *machine_image(const Machine *machine);
// Complains and returns false unless there is a machine for the target.
bool machine_suits(const Target *target);

// Makes each call of the first label go to the second.
void machine_redirect(Machine *machine, const Label *from, const Label *to);
// Makes runs start in that unit. Otherwise they start in the first that says where.
void machine_start_in(Machine *machine, const Unit *unit);

// Runs the program afresh. The outcome lasts until the next run.
const Outcome *machine_run(Machine *machine, RunOrder order);
// Adds the outcome's findings to the process's messages.
void outcome_publish(const Outcome *outcome);

// reach.c
// Whether the code at that address can come to a return, without going into the routines that it
// calls.
bool machine_can_return(Machine *machine, uint64_t address);
// The first label of the unit's code that no run has reached, and that none could; or NULL.
const Label *machine_unused_label(Machine *machine, const Unit *unit);

// What an observer may ask.

typedef struct {
  const char *name; // of the label that was called; NULL for a program that starts at none
  uint64_t top;     // the stack pointer just before the call
  uint64_t return_address;
  int64_t first_step;
} MachineCall;

typedef struct {
  uint64_t address;
  int size;
} MachineWrite;

// Up to a NULL. One that is not worth showing has an empty name.
const char *const *machine_register_names(const Target *target);
// Returns -1 if the target has no such register.
int machine_register_named(const Target *target, const char *name);
int64_t machine_register(const Machine *machine, int number);
// Whether the register has a value that the program may count on.
bool machine_register_is_set(const Machine *machine, int number);
// A value with its sign. Memory that is not there reads as 0.
int64_t machine_read(const Machine *machine, uint64_t address, int size);
// At the first instruction of the routine that is called.
int64_t machine_argument(const Machine *machine, int index);
// The label or the C function at that address, or NULL.
const char *machine_name_at(const Machine *machine, uint64_t address);
// The calls that have not returned, from 0 for the outermost.
int machine_depth(const Machine *machine);
const MachineCall *machine_call_at(const Machine *machine, int index);
// The stores since the observer last emptied this array, each a MachineWrite.
GArray *machine_writes(const Machine *machine);
const Outcome *machine_outcome(const Machine *machine);
// Says what hand-written code has stored at that address of the stack since `first_step`, and gives
// the size. Returns NULL if it has stored nothing there. The caller frees the text.
char *machine_describe_slot(const Machine *machine, uint64_t address, int64_t first_step,
                            int *size);
// Whether an instruction may help to make a frame. One that stores, or that sets the stack pointer
// or the frame pointer, surely does; one that jumps, calls or pops does not.
typedef enum { PROLOGUE_NOT, PROLOGUE_PERHAPS, PROLOGUE_SURELY } Prologue;
Prologue machine_prologue_part(Machine *machine, uint64_t address);
