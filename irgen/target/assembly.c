// Parses LLVM's assembly text. Both x86 and MIPS start a comment with '#'.
#include "irgen/target/assembly.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Arena *arena;
  AsmPart **next_part;
  AsmLine **next_line;
  int source_line;
} Reader;

bool asm_line_is(const AsmLine *line, const char *word) {
  return strcmp(line->word, word) == 0;
}

static void start_part(Reader *reader, const char *function) {
  AsmPart *part = *reader->next_part = ARENA_NEW(reader->arena, AsmPart, .function = function);
  reader->next_part = &part->next;
  reader->next_line = &part->lines;
  reader->source_line = 0;
}

// Ends `text` where its comment starts, and returns the comment.
static const char *cut_comment(char *text) {
  bool is_in_string = false;
  for (; *text; text++) {
    if (*text == '#' && !is_in_string) {
      *text = '\0';
      return g_strstrip(text + 1);
    }
    if (*text == '"')
      is_in_string = !is_in_string;
    else if (*text == '\\' && text[1])
      text++;
  }
  return "";
}

static void read_statement(Reader *reader, char *word, const char *comment) {
  char *word_end = word + strcspn(word, " \t");
  char *operands = g_strchug(*word_end ? word_end + 1 : word_end);
  *word_end = '\0';
  AsmLineKind kind = *word == '.' || *operands == '=' ? ASM_DIRECTIVE : ASM_INSTRUCTION;
  if (word_end[-1] == ':') {
    kind = ASM_LABEL;
    word_end[-1] = '\0';
  }
  if (strcmp(word, ".loc") == 0) // .loc FILE LINE COLUMN
    reader->source_line = (int)strtol(strchr(operands, ' '), NULL, 10);
  *reader->next_line = ARENA_NEW(reader->arena, AsmLine, kind, word, operands, comment,
                                 .source_line = reader->source_line);
  reader->next_line = &(*reader->next_line)->next;
}

static void read_line(Reader *reader, char *text) {
  const char *const BEGINS = "-- Begin function ";
  const char *comment = cut_comment(text);
  if (g_str_has_prefix(comment, BEGINS)) {
    start_part(reader, comment + strlen(BEGINS));
    comment = "";
  }
  if (*g_strstrip(text))
    read_statement(reader, text, comment);
  if (strcmp(comment, "-- End function") == 0)
    start_part(reader, NULL);
}

Assembly *assembly_parse(Arena *arena, GBytes *text) {
  Assembly *assembly = ARENA_NEW(arena, Assembly, .arena = arena);
  Reader reader = {.arena = arena, .next_part = &assembly->parts};
  start_part(&reader, NULL);
  char *rest = arena_string(arena, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
  for (char *line; (line = strsep(&rest, "\n"));)
    read_line(&reader, line);
  return assembly;
}

GHashTable *assembly_functions(const Assembly *assembly) {
  GHashTable *functions = g_hash_table_new(g_str_hash, g_str_equal);
  for (AsmPart *part = assembly->parts; part; part = part->next)
    if (part->function)
      g_hash_table_insert(functions, (char *)part->function, part);
  return functions;
}

void assembly_call_directly(Assembly *assembly) {
  for (AsmPart *part = assembly->parts; part; part = part->next)
    for (AsmLine *line = part->lines; line; line = line->next)
      if (line->kind == ASM_INSTRUCTION && g_str_has_suffix(line->operands, "@PLT"))
        line->operands =
            arena_string(assembly->arena, line->operands, strlen(line->operands) - strlen("@PLT"));
}
