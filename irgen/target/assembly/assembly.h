// LLVM's assembly text, parsed once into functions, lines and operands. Everything that tidies,
// adapts or reads assembly works on these.
#pragma once

#include "frontend/support/listing.h"
#include "frontend/support/source.h"

// `text` is the operand as it is printed. The other fields are its parts, or NULL or 0: as in
// `$t0`, `-8(%ebp)`, `%lo(x+4)($t1)`, `[x29, #-4]`, `$5` on x86, or a label.
typedef struct {
  const char *text;
  const char *reg; // the register itself, or the base of an address
  const char *symbol;
  const char *relocation; // "hi", "lo" or "gp_rel"
  int64_t number;
  bool is_address;
} AsmOperand;

typedef enum {
  ASM_LABEL,
  ASM_DIRECTIVE,
  ASM_INSTRUCTION,
  ASM_REMARK, // a comment on a line of its own
  ASM_HIDDEN, // deleted, or only LLVM's note to itself
} AsmLineKind;

// LLVM's word to a debugger: from here on, this variable of this routine is at that place.
typedef struct {
  const char *routine, *variable;
  const char *place; // a register or a slot's address, as the code spells it; NULL for any other
  bool is_constant;
} AsmNote;

// An instruction as LLVM wrote it, before it was adapted to the simulators.
typedef struct {
  const char *result; // the register that it wrote; NULL for any other line
  bool is_move, is_constant;
  int line;
} AsmOrigin;

typedef struct AsmLine {
  AsmLineKind kind;
  const char *word; // the label, directive or mnemonic
  AsmOperand *operands;
  int operand_count;
  const char *comment; // may be empty
  Position position;   // its line and column in the source, or 0
  AsmNote *note;       // on a hidden line only
  struct AsmLine *next;
  AsmOrigin origin;
} AsmLine;

// What a listing gives as the routine of the runtime's lines.
#define ASM_RUNTIME "the runtime"

// A function, or what stands between two functions.
typedef struct AsmPart {
  const char *function; // NULL between functions
  const char *routine;  // of the source; NULL for any other part
  bool is_runtime;
  AsmLine *lines;
  struct AsmPart *next;
} AsmPart;

typedef struct {
  const char *comment_mark;
  // Gives the assembly's name for a register that LLVM's comments or directives name, or NULL.
  const char *(*register_name)(Arena *arena, const char *llvm_name);
  bool has_brackets; // an address is `[sp, #8]`, and not `8($sp)`
} AsmSyntax;

typedef struct {
  Arena *arena;
  const AsmSyntax *syntax;
  AsmPart *parts;
  // For the simulators only:
  int text_size, data_size; // in bytes, at most
  const char *caution;      // for the user who will load it, or NULL
  bool has_large_stack;     // it counts on more than SPIM gives by default
  bool is_outdated;         // adapting it changed the module, whose code must be generated again
} Assembly;

Assembly *assembly_parse(Arena *arena, const char *text, size_t length, const AsmSyntax *syntax);

// Returns a new table from each function's symbol to its AsmPart.
GHashTable *assembly_functions(const Assembly *assembly);

AsmOperand asm_operand(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *asm_address(Arena *arena, const AsmSyntax *syntax, const char *base, long offset);
// Whether a place that such a text names is in memory, and not a register.
bool asm_is_address(const char *place);
// Parses lines of text, in which '#' starts a comment. They are linked to each other, and come from
// no line of the source.
AsmLine *asm_lines(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Puts `lines` at `*link`, and returns the link after them.
AsmLine **asm_insert(AsmLine **link, AsmLine *lines);
// Gives a line the statement of `other`. It keeps its place, its comment and its source position.
void asm_replace(AsmLine *line, const AsmLine *other);

bool asm_line_is(const AsmLine *line, const char *word);
// Whether its word is among `words`, each of which stands between spaces.
bool asm_line_is_among(const AsmLine *line, const char *words);

static inline AsmOperand *asm_last_operand(const AsmLine *line) {
  return &line->operands[line->operand_count - 1];
}

// For code that is not position-independent, and so does not set up the %ebx that a call through
// the linkage table needs if gcc makes a PIE of it.
void assembly_call_directly(Assembly *assembly);

// Keeps of LLVM's comments only those that help a reader.
void assembly_tidy(Assembly *assembly);

// Prints for the GNU assembler, with the source lines as comments. Unless `keeps_debug_data`,
// directives that only a debugger needs are left out.
Listing *assembly_print(const Assembly *assembly, const Source *source, bool keeps_debug_data);

typedef struct {
  const char *comment_mark;
  const Source *source;
  int line;    // the latest that was quoted
  int heading; // the routine's first, which its opening comment stands for
} Quoting;

// Prints one line. The first instruction of a source line comes with that line's text.
void assembly_print_line(Listing *listing, const AsmLine *line, Quoting *quoting);

// labels.c
bool asm_is_block_label(const char *name);
// For a function with no table of jumps.
void assembly_name_blocks(Arena *arena, AsmPart *function, const char *prefix);
