// What the parts of the MIPS assembler share. A file is scanned into tokens, its macros are
// expanded, and the tokens are parsed into statements, which become code and data.
#pragma once

#include "irgen/tools/machine/assembler/assembler.h"

typedef struct {
  int kind;         // one of grammar.y's
  const char *text; // as it is written; for the end of a line, its comment
  Place place;
  int64_t number;    // of a register too; for a string, the count of its bytes
  const char *bytes; // of a string
  Place use;         // of the outermost macro that brought it; otherwise it has no source
} MipsToken;

typedef enum {
  OPERAND_REGISTER,
  OPERAND_VALUE,   // a number, perhaps added to a label
  OPERAND_ADDRESS, // such a value, added to a register
  OPERAND_STRING,
  OPERAND_FLOAT, // a number or a register
} OperandKind;

typedef struct {
  OperandKind kind;
  const MipsToken *token; // its first
  int reg;
  const MipsToken *label; // or NULL
  int64_t number;
  int64_t count;   // in data, the 10 of `0:10`; otherwise 1
  bool has_offset; // it is not a bare `($t0)`
  bool is_far;     // an address that goes through $at even if its offset is small
} Operand;

// A label is a statement of its own.
typedef struct {
  const MipsToken *word; // the label, directive or mnemonic; NULL if a list of data goes on
  bool is_label;
  const Operand *operands;
  int operand_count;
  const MipsToken *first, *end;
} Statement;

typedef struct {
  Image *image;
  GArray *tokens; // of MipsToken
  Place place;    // of the scanner
  guint next_token;
  GArray *operands, *statements;
} MipsReader;

// scanner.l. Returns the tokens of a file. The last one ends a line.
GArray *mips_scan(Image *image, const Source *source);
// macros.c. Returns the unit's tokens, with no macro, `.eqv` or `.include` left.
GArray *mips_expand_macros(Image *image, const Unit *unit);
// grammar.y. Returns the unit's statements. Their tokens are in the image's arena.
GArray *mips_read(Image *image, const Unit *unit);

// How a label's address is written into code or data.
typedef enum { FIX_BRANCH, FIX_JUMP, FIX_HIGH, FIX_HIGH_BEFORE_SIGNED, FIX_LOW, FIX_WORD } FixKind;

typedef struct {
  Image *image;
  const Unit *unit;
  GArray *fixes;
  GByteArray *segment;    // the image's text or its data
  GPtrArray *open_labels; // those in the data that nothing follows yet
  const char *list;       // the directive whose data a line with no word goes on with, or NULL
  bool aligns;            // data by itself
  bool passes_floats;     // they are left for a simulator to judge
  bool has_refused_floats;
  guint extern_size;
} MipsAssembler;

// mips.c
// Returns an array of statements for each unit.
GPtrArray *mips_read_units(Image *image);
void mips_assemble_statements(Image *image, const GPtrArray *statements, bool passes_floats);
// Appends a word. If the value has a label, its part of the word is filled in at the end.
void mips_emit(MipsAssembler *assembler, uint32_t word, const Operand *value, FixKind kind);
void mips_define_label(MipsAssembler *assembler, const MipsToken *name, uint64_t address);
void mips_refuse_floats(MipsAssembler *assembler, Place place);
// Reports a name that stands where a register should.
void mips_report_register(Image *image, const MipsToken *name);
// From the statement's first token to its last, or the use of its macro.
Place mips_statement_place(const Statement *statement);

// directives.c
void mips_obey_directive(MipsAssembler *assembler, const char *name, const Statement *statement);

// forms.c
void mips_encode(MipsAssembler *assembler, const Statement *statement);
bool mips_is_mnemonic(const char *word);
// The name that both simulators know for it, in lower case.
const char *mips_usual_mnemonic(Arena *arena, const char *word);
// The instruction that the name stands for with those operands, such as `jr` in `j $ra`.
const char *mips_exact_mnemonic(const char *name, const Statement *statement);
// Whether it is written with two operands for three, as in `addi $sp, -4`.
bool mips_repeats_operand(Arena *arena, const Statement *statement);
