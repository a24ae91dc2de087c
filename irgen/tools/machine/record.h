// Runs the very assembly that -S shows in an emulator, an instruction at a time. A call of the
// runtime is one step.
#pragma once

#include "irgen/pipeline/pipeline.h"
#include "irgen/target/assembly/frame.h"

enum { MOST_REGISTERS = 32 };

typedef struct {
  const UppRoutine *routine;
  Frame frame;
} RecordedRoutine;

typedef struct {
  const RecordedRoutine *routine;
  uint64_t top; // the stack pointer just before the call
  uint64_t return_address;
} RecordedCall;

typedef struct {
  uint64_t address, value;
  int size;
} RecordedWrite;

typedef struct {
  const UppVariable *variable;
  uint64_t address;
} RecordedGlobal;

typedef struct {
  uint64_t address; // of its first element
  int32_t length;
  PpcElement element;
} RecordedArray;

typedef struct Recorder Recorder;

// The machine between two steps.
typedef struct {
  const Recorder *recorder;
  int count; // of the steps so far
  int row;   // in the listing, of the next instruction; -1 once the program has ended
  const char *const *names; // of the registers, up to a NULL
  int64_t registers[MOST_REGISTERS];
  GArray *calls;   // of RecordedCall, outermost first
  GArray *writes;  // of RecordedWrite: those of the latest step
  GArray *globals; // of RecordedGlobal
  GArray *arrays;  // of RecordedArray
  GString *output, *error;
  bool has_called;                 // the latest step entered a routine
  const RecordedRoutine *returned; // the one that it left, or NULL
} Moment;

// Returns false to stop the program.
typedef bool (*MomentVisitor)(const Moment *moment, void *context);

// `compilation` has made its assembly with `record_settings`, and `listing` is its text. Visits the
// start, and the moment after each step. Complains and returns false if it cannot run it.
bool record(const Compilation *compilation, const Listing *listing, GBytes *input,
            MomentVisitor visit, void *context);
Settings record_settings(Settings settings);

// A value of `size` bytes, with its sign.
int64_t moment_read(const Moment *moment, uint64_t address, int size);
// The row of the instruction at that address, or -1.
int moment_row_at(const Moment *moment, uint64_t address);

// trace.c. Draws the stack at each call and return.
bool record_trace(const Compilation *original, GBytes *input, GString *out);
