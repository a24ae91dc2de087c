// What the machine is given: perhaps the code that ppc made of a source, and files of assembly.
#pragma once

#include "frontend/support/job.h"
#include "irgen/pipeline/pipeline.h"
#include "irgen/tools/machine/machine.h"

typedef struct {
  Arena *arena;
  const Target *target;
  const Compilation *compilation; // NULL if all is hand-written
  GPtrArray *units;               // ppc's comes first
  Listing *listing;               // of all their text, with the files that they include
  GHashTable *first_rows;         // in that, by the file's name
} Program;

// The settings with which ppc's code can run on the machine.
Settings program_settings(Settings settings);

// `compilation` is NULL, or has made its assembly. Each path is of a file of assembly, and `paths`
// may be NULL. Returns NULL after a complaint.
Program *program_new(const Target *target, const Compilation *compilation, const GPtrArray *paths);
// Adds a file that was read already. The program takes over its neighbours.
void program_add(const Program *program, Unit unit);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

bool program_is_handwritten(const Program *program);
// The row of the listing on which a statement stands.
int program_row_of(const Program *program, const Span *span);

// Does the work in a confined job if any of the program is hand-written, and otherwise here.
bool program_work(const Program *program, Work work, void *context, GString *result);

// These three return false after errors.
bool program_check(const Program *program);
// Appends one file for a simulator.
bool program_join(const Program *program, GString *out);
// Gives the exit status, and leaves what the machine found among the messages.
bool program_run(const Program *program, const PpcConsole *console, int64_t most_steps,
                 int *status);

// The signatures that a unit of ppc's needs.
GHashTable *signatures_of(Arena *arena, const UppProgram *upp);
