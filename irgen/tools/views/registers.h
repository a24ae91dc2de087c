// What the views of machine IR share.
#pragma once

#include "irgen/target/assembly/mir.h"
#include "irgen/tools/views/passes.h"

// A set of virtual registers.
typedef struct {
  uint64_t *words;
  int size;
} Registers;

// The least member after `previous`, or -1.
int registers_next(Registers set, int previous);

// liveness.c. Visits each block's instructions from the last to the first.
typedef void (*LivenessVisitor)(const MirBlock *block, const MirInstruction *instruction,
                                Registers live_after, void *context);
void liveness_visit(Arena *arena, const MirFunction *function, LivenessVisitor visit,
                    void *context);

// allocation.c. Returns the register that LLVM gave each virtual one, or NULL for one that is not
// there. `after` is the function `before`, with real registers.
const char **allocation_read(const Compilation *compilation, const MirFunction *before,
                             const MirFunction *after);

// split_names.c. Returns the variable that each register of `function` holds, or NULL. `earlier` is
// the same function before allocation.
GPtrArray *split_variables(const MirFunction *function, const MirFunction *earlier);

// machine_code.c
// The machine IR at a point of the back end, by symbol. Returns NULL after a complaint.
GHashTable *machine_ir(const Compilation *compilation, const char *stop, const char *pass);
// The whole register that the operand names, or NULL unless it names a real one.
const char *machine_real_register(const Compilation *compilation, const MirOperand *operand);
// By virtual register: `%n` for the variable n, `%n.7` if it has several, and `%7` for a temporary.
const char **machine_names(Arena *arena, const GPtrArray *variables);
// Its `routine`, and its `rows`. `earlier` is as for split_variables.
json_t *machine_describe(const Compilation *compilation, const MirFunction *function,
                         const MirFunction *earlier);
