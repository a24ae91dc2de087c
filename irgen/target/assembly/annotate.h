// Comments that tie assembly to the program's variables.
#pragma once

#include "irgen/target/assembly/frame.h"

// Opens each routine with where its arguments and variables live, and names what each load and
// store touches. `frame_layouts` is as frame.h describes, or NULL.
void annotate_assembly(const Build *build, Assembly *assembly, const Facts *facts,
                       GHashTable *frame_layouts);

// What an argument of one of the runtime's functions is, or NULL. `has_place` says that the
// function is given the source's text before the line, as on Linux.
const char *annotate_runtime_argument(const char *callee, int rank, bool has_place);

// What annotate.c shares with opening.c.
typedef struct {
  const Build *build;
  const UppProgram *program;
  GHashTable *routines; // by symbol
  GHashTable *elements; // the text of each array access, by "line:column"
  const UppRoutine *routine;
  AsmPart *code;
  Frame frame;
  int base_offset; // as the frame's, but at the line being named
} Annotator;

// A variable's name as a reader knows it.
const char *annotate_name(Arena *arena, const char *variable);
void annotate_opening(const Annotator *annotator);
