// Assembly that a person wrote, for the GNU assembler or a simulator. It is cut into labels, a
// word and its operands, and otherwise left for the assembler to judge.
#pragma once

#include "frontend/support/source.h"

#include <glib.h>

typedef struct {
  const char *labels; // each with its colon; may be empty, like the rest
  const char *word, *operands, *comment;
  bool is_instruction;
} HandLine;

typedef struct {
  Arena *arena;
  const char *name;
  bool is_mips;
  HandLine *lines; // line n is at n - 1
  int line_count;
  GHashTable *labels;   // from each that it defines to its line's number
  GHashTable *mentions; // the names in its operands
} Handwritten;

Handwritten *handwritten_read(Arena *arena, const Source *source, bool is_mips);
void handwritten_free(Handwritten *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handwritten, handwritten_free)

// Changes each label and operand that is a key of `names` to its value. The tables keep the old
// names.
void handwritten_rename(Handwritten *file, GHashTable *names);
// Appends the line, with no line feed.
void handwritten_print_line(const HandLine *line, GString *out);
