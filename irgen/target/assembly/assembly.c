// Parses assembly text.
#include "irgen/target/assembly/assembly.h"

#include <stdlib.h>
#include <string.h>

// Returns the first `wanted` that is in no string, parentheses or brackets, or else the end of the
// text.
static char *find_outside(char *text, const char *wanted) {
  bool is_in_string = false;
  for (int depth = 0;
       *text && (*text != *wanted || !g_str_has_prefix(text, wanted) || is_in_string || depth > 0);
       text++) {
    if (*text == '"')
      is_in_string = !is_in_string;
    else if (*text == '\\' && text[1])
      text++;
    else if (!is_in_string)
      depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
  }
  return text;
}

// MIPS writes a register as `$2` or `$sp`; x86 writes one as `%eax`, and a constant as `$2`.
static bool is_register(const char *text, size_t length) {
  static const char DIGITS[] = "0123456789";
  if (*text == '%')
    return !memchr(text, '(', length);
  bool is_numbered = length <= 3 && strspn(text + 1, DIGITS) == length - 1;
  bool is_named = (length == 3 && g_ascii_islower(text[1])) || strncmp(text, "$zero", length) == 0;
  return *text == '$' && (is_numbered || is_named);
}

// Reads `symbol`, `symbol+4` or `-4`.
static void read_sum(Arena *arena, const char *text, AsmOperand *operand) {
  text += strspn(text, "(");
  text += (*text == '$' || *text == '#') && (g_ascii_isdigit(text[1]) || text[1] == '-');
  size_t length = g_ascii_isdigit(*text) ? 0 : strcspn(text, "+-()@] ");
  operand->symbol = length ? arena_string(arena, text, length) : NULL;
  operand->number = strtoll(text + length + strspn(text + length, ")"), NULL, 0);
}

// As `[x8, #4]`, `[x8, :lo12:name]` or `[x8, w9, sxtw #2]`.
static AsmOperand read_bracketed(Arena *arena, const char *text) {
  size_t length = strcspn(text, ",]");
  AsmOperand operand = {text, arena_string(arena, text + 1, length - 1), .is_address = true};
  const char *rest = text + length + strspn(text + length, ", ");
  if (*rest == '#' || *rest == ':')
    read_sum(arena, *rest == '#' ? rest + 1 : strrchr(rest, ':') + 1, &operand);
  return operand;
}

static AsmOperand read_operand(Arena *arena, const char *text) {
  AsmOperand operand = {.text = text};
  if (*text == '[')
    return read_bracketed(arena, text);
  if (*text == '"')
    return operand;
  if (is_register(text, strlen(text))) {
    operand.reg = text;
    operand.number = strtoll(text + 1, NULL, 10);
    return operand;
  }
  const char *base = strrchr(text, '(');
  size_t length = base ? strcspn(base + 1, ",)") : 0;
  if (length && is_register(base + 1, length)) {
    operand.reg = arena_string(arena, base + 1, length);
    operand.is_address = true;
  }
  if (*text == '%' && base) {
    operand.relocation = arena_string(arena, text + 1, strcspn(text + 1, "("));
    text = strchr(text, '(');
  }
  if (text != base || !operand.is_address)
    read_sum(arena, text, &operand);
  return operand;
}

static void read_operands(Arena *arena, char *text, AsmLine *line) {
  line->operand_count = *text != '\0';
  for (char *comma = text; *(comma = find_outside(comma, ",")); comma++)
    line->operand_count++;
  line->operands = ARENA_ARRAY(arena, AsmOperand, (size_t)line->operand_count);
  for (int i = 0; i < line->operand_count; i++) {
    char *end = find_outside(text, ",");
    *end = '\0';
    line->operands[i] = read_operand(arena, g_strstrip(text));
    text = end + 1;
  }
}

// A label and a statement may share a line of text, so this may add two lines.
static AsmLine **read_line(Arena *arena, char *text, const char *mark, AsmLine **link) {
  char *comment = find_outside(text, mark);
  if (*comment) {
    *comment = '\0';
    comment += strlen(mark);
  }
  AsmLine line = {.kind = ASM_REMARK, .word = "", .comment = g_strstrip(comment)};
  text = g_strstrip(text);
  char *rest = text + strcspn(text, " \t");
  bool is_label = rest > text && rest[-1] == ':';
  if (*rest)
    *rest++ = '\0';
  if (is_label) {
    text[strlen(text) - 1] = '\0';
    link = asm_insert(
        link, ARENA_NEW(arena, AsmLine, ASM_LABEL, text, .comment = *rest ? "" : line.comment));
    if (!*rest)
      return link;
    AsmLine **end = read_line(arena, rest, mark, link);
    (*link)->comment = line.comment;
    return end;
  }
  if (*text) {
    line.kind = *text == '.' || *g_strchug(rest) == '=' ? ASM_DIRECTIVE : ASM_INSTRUCTION;
    line.word = text;
    read_operands(arena, rest, &line);
  }
  return *text || *line.comment ? asm_insert(link, arena_copy(arena, &line, sizeof line)) : link;
}

static AsmLine *read_lines(Arena *arena, char *text, const char *mark) {
  AsmLine *lines = NULL, **link = &lines;
  for (char *line; (line = strsep(&text, "\n"));)
    link = read_line(arena, line, mark, link);
  return lines;
}

// Reads `.loc FILE LINE COLUMN`.
static Position read_position(const AsmLine *line) {
  char *rest = strchr(line->operands[0].text, ' ');
  int source_line = (int)strtol(rest, &rest, 10);
  return (Position){.line = source_line, .column = (int)strtol(rest, NULL, 10)};
}

// A place is `$esi`, or `[DW_OP_plus_uconst 8] [$ebp+0]` for a slot. For a debugger, an array has
// one more DW_OP_deref.
static const char *read_place(Arena *arena, const char *text, const AsmSyntax *syntax) {
  const char *name = strchr(text, '$');
  if (!name || strstr(text, "_value") || strstr(text, "DW_OP_LLVM"))
    return NULL;
  name = syntax->register_name(arena, arena_string(arena, name, strcspn(name, "+]")));
  const char *digits = strpbrk(text, "0123456789");
  long offset = digits && digits < strchr(text, '$') ? strtol(digits, NULL, 10) : 0;
  if (!name || (offset == 0 && !strstr(text, "[$")))
    return name;
  return asm_address(arena, syntax, name, strstr(text, "DW_OP_minus") ? -offset : offset);
}

// Reads `DEBUG_VALUE: routine:variable <- place`.
static AsmNote *read_note(Arena *arena, const char *comment, const AsmSyntax *syntax) {
  const char *const START = "DEBUG_VALUE: ";
  if (!g_str_has_prefix(comment, START))
    return NULL;
  const char *routine = comment + strlen(START), *colon = strchr(routine, ':'),
             *arrow = strstr(routine, " <- ");
  if (!colon || !arrow || arrow < colon)
    return NULL;
  return ARENA_NEW(arena, AsmNote, arena_string(arena, routine, (size_t)(colon - routine)),
                   arena_string(arena, colon + 1, (size_t)(arrow - colon - 1)),
                   read_place(arena, arrow, syntax),
                   strspn(arrow + strlen(" <- "), "-" G_CSET_DIGITS) > 0);
}

Assembly *assembly_parse(Arena *arena, const char *text, size_t length, const AsmSyntax *syntax) {
  const char *const BEGINS = "-- Begin function ";
  AsmPart *part = ARENA_NEW(arena, AsmPart, .function = NULL);
  Assembly *assembly = ARENA_NEW(arena, Assembly, .arena = arena, syntax, .parts = part);
  part->lines = read_lines(arena, arena_string(arena, text, length), syntax->comment_mark);
  Position position = {0};
  bool has_ended = false;
  for (AsmLine **link = &part->lines; *link; link = &(*link)->next) {
    AsmLine *line = *link;
    bool begins = g_str_has_prefix(line->comment, BEGINS);
    if (begins || has_ended) {
      *link = NULL;
      part = part->next =
          ARENA_NEW(arena, AsmPart, begins ? line->comment + strlen(BEGINS) : NULL, .lines = line);
      link = &part->lines;
      position = (Position){0};
    }
    has_ended = strcmp(line->comment, "-- End function") == 0;
    if (asm_line_is(line, ".loc"))
      position = read_position(line);
    line->position = position;
    line->note = read_note(arena, line->comment, syntax);
    line->kind = line->kind == ASM_REMARK ? ASM_HIDDEN : line->kind;
    part->is_runtime |= part->function && asm_line_is(line, ".weak"); // nothing else is weak
  }
  return assembly;
}

GHashTable *assembly_functions(const Assembly *assembly) {
  GHashTable *functions = g_hash_table_new(g_str_hash, g_str_equal);
  for (AsmPart *part = assembly->parts; part; part = part->next)
    if (part->function)
      g_hash_table_insert(functions, (char *)part->function, part);
  return functions;
}

AsmOperand asm_operand(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = arena_vprintf(arena, format, arguments);
  va_end(arguments);
  return read_operand(arena, text);
}

const char *asm_address(Arena *arena, const AsmSyntax *syntax, const char *base, long offset) {
  return syntax->has_brackets ? arena_printf(arena, "[%s, #%ld]", base, offset)
                              : arena_printf(arena, "%ld(%s)", offset, base);
}

bool asm_is_address(const char *place) {
  return strpbrk(place, "([");
}

AsmLine *asm_lines(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vprintf(arena, format, arguments);
  va_end(arguments);
  return read_lines(arena, text, "#");
}

AsmLine **asm_insert(AsmLine **link, AsmLine *lines) {
  AsmLine *rest = *link;
  for (*link = lines; *link;)
    link = &(*link)->next;
  *link = rest;
  return link;
}

void asm_replace(AsmLine *line, const AsmLine *other) {
  line->word = other->word;
  line->operands = other->operands;
  line->operand_count = other->operand_count;
}

bool asm_line_is(const AsmLine *line, const char *word) {
  return line->kind != ASM_HIDDEN && strcmp(line->word, word) == 0;
}

bool asm_line_is_among(const AsmLine *line, const char *words) {
  size_t length = strlen(line->word);
  if (line->kind == ASM_HIDDEN || length == 0)
    return false;
  for (const char *at = words; (at = strstr(at + 1, line->word));)
    if (at[-1] == ' ' && at[length] == ' ')
      return true;
  return false;
}

void assembly_call_directly(Assembly *assembly) {
  for (AsmPart *part = assembly->parts; part; part = part->next)
    for (AsmLine *line = part->lines; line; line = line->next)
      if (line->operand_count == 1 && g_str_has_suffix(line->operands->text, "@PLT"))
        line->operands[0] = asm_operand(assembly->arena, "%s", line->operands->symbol);
}
