// What the parts of the recorder share.
#pragma once

#include "irgen/tools/machine/record.h"

#include <unicorn/unicorn.h>

// The memory is laid out as MARS's is, for every target.
enum {
  TEXT_START = 0x400000,
  DATA_START = 0x10010000,
  HEAP_START = 0x10040000,
  HEAP_END = 0x14000000
};
enum { STACK_START = 0x7f800000, STACK_TOP = 0x7fffeffc };

// emulator.c. Unicorn is loaded only now, since loading it takes longer than a small compile.
#define EACH_EMULATOR_FUNCTION(apply)                                                              \
  apply(open) apply(close) apply(mem_map) apply(mem_read) apply(mem_write) apply(reg_read)         \
      apply(reg_write) apply(hook_add) apply(emu_start) apply(emu_stop)
#define DECLARE_FUNCTION(name) __typeof__(uc_##name) *(name);

typedef struct {
  EACH_EMULATOR_FUNCTION(DECLARE_FUNCTION)
  uc_engine *engine;
  const char *const *names;
  const int *numbers; // Unicorn's, for those names
  int word;           // in bytes
} Emulator;

// Complains and returns false if it cannot.
bool emulator_open(Emulator *emulator, const Target *target);
int64_t emulator_get(const Emulator *emulator, const char *name);
void emulator_set(const Emulator *emulator, const char *name, int64_t value);
void emulator_get_all(const Emulator *emulator, int64_t *registers);
// Memory that is not there reads as 0.
int64_t emulator_read(const Emulator *emulator, uint64_t address, int size);

// What stands at an address.
typedef struct {
  int row;                        // -1 in the runtime
  const RecordedRoutine *routine; // that starts there, or NULL
  const char *symbol;             // of the runtime's function that starts there, or NULL
} Place;

struct Recorder {
  const Compilation *compilation;
  const Target *target;
  Emulator emulator;
  GHashTable *places; // by address
  GArray *routines;   // of RecordedRoutine
  uint64_t start, nil, exit;
  uint64_t heap_top;
  GBytes *input;
  size_t consumed;
  Moment moment;

  MomentVisitor visit;
  void *context;
  const char *service; // of the runtime, that the emulator has stopped for
  uint64_t service_address;
  RecordedArray new_array; // that the latest step is making; its length is -1 if it makes none
  int64_t idle_count;      // of the runtime's instructions since the latest step
  bool is_in_runtime, has_stopped;
  bool is_cut_short; // by the visitor
};

// image.c. Assembles and links the listing into the emulator's memory, and finds its places.
bool image_load(Recorder *recorder, const Listing *listing);

// services.c
// On x86 the runtime's functions are left out, and this does their work.
extern const char *const SERVICES[];
void services_serve(Recorder *recorder, const char *name);
// In a simulator the runtime is there, and this answers its system calls as MARS would.
void services_system_call(Recorder *recorder);
int64_t services_argument(const Recorder *recorder, int index);
size_t services_read(void *context, char *bytes, size_t capacity);
