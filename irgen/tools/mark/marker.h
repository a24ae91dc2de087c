// All that is made once for an exercise, and then serves for each answer.
#pragma once

#include "irgen/pipeline/pipeline.h"
#include "irgen/tools/mark/trials.h"

typedef struct {
  Arena *arena;
  const Exercise *exercise;
  Settings settings;
  Compilation *reference;
  Compilation *caller; // the reference's routines, with a main block that calls any one; or NULL
  Subject whole;
  Subject *routines; // by index; its program is NULL if the routine is not tried on its own
  bool has_given_inputs;

  // ppc's -Og code for the two programs. Each has all of its routines, under their own names.
  Unit reference_unit, caller_unit;
  Unit support_unit; // it has no source if there is none
  Machine *support_machine;
  const Source *starter, *model_rules;     // each may be NULL
  int64_t textbook_count, optimised_count; // ppc's instructions on the inputs, or -1
} Marker;

// Reads the reference. Returns NULL after errors.
Marker *marker_new(Arena *arena, const Exercise *exercise, Settings settings);
// Finds the inputs. Any `files` of inputs take the place of generated ones, unless `adds_to_files`.
// Complains and returns false if there is no usable input.
bool marker_prepare(Marker *marker, const GPtrArray *files, bool adds_to_files);
void marker_free(Marker *marker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Marker, marker_free)

// Returns NULL after errors.
Compilation *marker_read(const Marker *marker, const Source *source, Form form,
                         WarningMode warnings);
// Makes assembly, and so must be called in a job. With `is_shared`, each routine stays whole, and
// can be called or replaced by hand-written code. Returns NULL after errors.
Compilation *marker_compile(const Compilation *original, Level level, bool is_shared);
// Returns the units of a program, with any support before the last. `second` may be NULL.
GPtrArray *marker_units(const Marker *marker, const Unit *first, const Unit *second);

// caller.c
// Returns the source with a main block that reads the index of a routine and then its arguments,
// calls it, and writes its result and its arrays.
const Source *caller_write(Arena *arena, const PpProgram *program);
// The byte that the caller makes of an integer of its input.
char caller_character(int32_t value);
bool caller_can_call(const PpProgram *program, const PpRoutine *routine);
// Whether the routine depends on nothing but integers and booleans that it is given or reads.
bool routine_stands_alone(Arena *arena, const PpProgram *program, const PpRoutine *routine);
// Returns the source with its external routines replaced by those of `support`.
const Source *source_with_support(Arena *arena, const PpProgram *program, const PpProgram *support);
