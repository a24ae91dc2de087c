// Follows a run a statement at a time, for the views that show it. A call of ppc's runtime or of
// the C library is one step.
#pragma once

#include "irgen/target/assembly/frame.h"
#include "irgen/tools/machine/program.h"

// One that ppc compiled.
typedef struct {
  const UppRoutine *routine;
  Frame frame;
} RecordedRoutine;

typedef struct {
  MachineCall facts;
  const RecordedRoutine *routine; // NULL if it is hand-written
} RecordedCall;

typedef struct {
  const UppVariable *variable; // NULL for a label of hand-written data
  const char *name;
  uint64_t address;
  int size;
} RecordedGlobal;

typedef struct {
  uint64_t address; // of its first element
  int32_t length;
  PpcElement element;
  const char *label; // of one among the static data; else NULL
} RecordedArray;

// The machine between two steps.
typedef struct {
  const Program *program;
  Machine *machine;
  int count;        // of the steps so far
  uint64_t address; // of the next instruction
  int row;          // of that, in the program's listing; -1 once the program has ended
  GArray *calls;    // of RecordedCall, outermost first
  GArray *globals;  // of RecordedGlobal
  GArray *arrays;   // of RecordedArray
  bool has_called;  // the latest step entered a routine
  bool has_returned;
  RecordedCall returned; // the call that it left
} Moment;

// Returns false to stop the program.
typedef bool (*MomentVisitor)(const Moment *moment, void *context);

// Visits the start, and the moment after each step. Returns false after errors.
bool record(const Program *program, GBytes *input, MomentVisitor visit, void *context);
// The same, on a machine that has the program's units.
void record_on(Machine *machine, const Program *program, GBytes *input, MomentVisitor visit,
               void *context);

// The row of the instruction at that address, or -1.
int moment_row_at(const Moment *moment, uint64_t address);
// Appends the program's run-time error, and what the machine has found, as a terminal shows them.
void moment_describe_findings(const Moment *moment, GString *out);

// trace.c. Draws the stack at each call and return.
bool record_trace(const Program *program, GBytes *input, GString *out);
