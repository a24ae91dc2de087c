// LLVM's assembly text, cut into functions and lines so that it can be tidied, adapted and read.
#pragma once

#include "frontend/listing.h"
#include "frontend/source.h"

typedef enum { ASM_LABEL, ASM_DIRECTIVE, ASM_INSTRUCTION } AsmLineKind;

typedef struct AsmLine {
  AsmLineKind kind;
  const char *word;     // the label, directive or mnemonic
  const char *operands; // this and `comment` may be empty
  const char *comment;
  int source_line;
  struct AsmLine *next;
} AsmLine;

// A function, or what stands between two functions.
typedef struct AsmPart {
  const char *function; // NULL between functions
  AsmLine *lines;
  struct AsmPart *next;
} AsmPart;

typedef struct {
  Arena *arena;
  AsmPart *parts;
  int text_size, data_size; // in bytes; known for the simulators only
} Assembly;

Assembly *assembly_parse(Arena *arena, GBytes *text);

// Returns a new table from each function's symbol to its AsmPart.
GHashTable *assembly_functions(const Assembly *assembly);

// For code that is not position-independent, and so does not set up the %ebx that a call through
// the linkage table needs if gcc makes a PIE of it.
void assembly_call_directly(Assembly *assembly);

bool asm_line_is(const AsmLine *line, const char *word);

// Prints for the GNU assembler, with the source lines as comments. Unless `keeps_debug_data`,
// directives that only a debugger needs are left out.
Listing *assembly_print(const Assembly *assembly, const Source *source, bool keeps_debug_data);

// Prints one line. An instruction from another source line than `*quoted_line` is preceded by it.
void assembly_print_line(Listing *listing, const AsmLine *line, const Source *source,
                         int *quoted_line);
