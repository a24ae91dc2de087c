// A routine's stack frame, as LLVM laid it out.
#pragma once

#include "irgen/target/target.h"

// Offsets are from the stack pointer just before the call, which DWARF names the CFA.
typedef struct {
  int offset, size;
  const char *contents;
  const char *variable; // that lives there, or NULL
} Slot;

typedef struct {
  GArray *slots;    // of Slot, from the highest address down
  const char *base; // the register that the routine's code addresses them from
  int base_offset;  // the CFA is this far above it
  int size;         // from the CFA down to the stack pointer
  bool saves_return_address;
  const AsmSyntax *syntax;
  // On Arm the base is the stack pointer, and the code uses the frame pointer too. Otherwise NULL.
  const char *pointer;
  int pointer_offset;
} Frame;

// Makes LLVM describe each function's slots in a remark, as it generates code. Returns a table for
// the descriptions, by symbol.
GHashTable *frame_ask_for_layouts(void);
void frame_note_remark(GHashTable *layouts, const char *remark);
void frame_note_layout(GHashTable *layouts, const char *layout);

// LLVM's own pipeline may drop a routine's constant or unused arguments, or pass them in another
// way. Returns the routine, or in that case a copy with no formals and no result.
const UppRoutine *frame_routine_as_called(const Build *build, const UppRoutine *routine,
                                          const char *symbol);

// `layout` is the function's description, or NULL if it has no slot.
Frame frame_read(const Build *build, const UppRoutine *routine, const AsmPart *code,
                 const char *layout);

// The slot's address as the assembly writes it.
const char *frame_address(Arena *arena, const Frame *frame, int offset);
// Whether the operand is an address in the frame. If so, gives its offset, when the CFA is
// `base_offset` above the base.
bool frame_holds(const Frame *frame, const AsmOperand *operand, int base_offset, int *offset);
// Where a formal arrives: a register, or else NULL and an offset.
const char *frame_argument_place(const Target *target, const UppVariable *formal, int *offset);
