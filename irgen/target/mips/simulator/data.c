// The data: one run that $gp points to, with words first, then bytes, then text.
#include "irgen/target/mips/simulator/adapter.h"

#include "frontend/support/operator.h"

#include <string.h>

enum { BYTES_PER_LINE = 16, LONGEST_STRING_LINE = 200 };

// The two simulators agree on no escape but \n and \t, and on no byte beyond ASCII.
static bool is_plain_text(const char *bytes) {
  for (const char *at = bytes; *at; at++)
    if ((!g_ascii_isprint(*at) && *at != '\n' && *at != '\t') || *at == '"' || *at == '\\')
      return false;
  return strlen(bytes) <= LONGEST_STRING_LINE;
}

AsmLine *adapter_string(const Build *build, const char *label, const char *bytes) {
  g_autoptr(GString) text = g_string_new("");
  g_autofree char *escaped = is_plain_text(bytes) ? g_strescape(bytes, NULL) : NULL;
  if (escaped)
    g_string_append_printf(text, ".asciiz \"%s\"", escaped);
  for (size_t i = 0, count = strlen(bytes) + 1; !escaped && i < count; i++)
    g_string_append_printf(text, "%s%d", i % BYTES_PER_LINE ? ", " : "\n.byte ", bytes[i]);
  return asm_lines(build->arena, "%s:\n%s", label, text->str);
}

static char *unquoted(const AsmOperand *string) {
  g_autofree char *escaped = g_strndup(string->text + 1, strlen(string->text) - 2);
  return g_strcompress(escaped);
}

// LLVM prints a word as unsigned.
static AsmLine *translate_contents(const Build *build, const AsmLine *line) {
  const AsmOperand *value = line->operands;
  if (!asm_line_is(line, ".4byte"))
    return asm_lines(build->arena, "%s %s", line->word, value->text);
  if (value->symbol)
    return asm_lines(build->arena, ".word %s", adapter_symbol(build, value->symbol, value->number));
  return asm_lines(build->arena, ".word %d", wrap32(value->number));
}

// A datum runs from its label to its .size.
static AsmLine **add_datum(const Build *build, AsmLine **link, const AsmLine *line) {
  const char *label = adapter_symbol(build, line->word, 0);
  if (asm_line_is(line->next, ".asciz")) {
    g_autofree char *bytes = unquoted(line->next->operands);
    return asm_insert(link, adapter_string(build, label, bytes));
  }
  link = asm_insert(link, asm_lines(build->arena, "%s:", label));
  for (line = line->next; !asm_line_is(line, ".size"); line = line->next)
    if (line->kind == ASM_DIRECTIVE)
      link = asm_insert(link, translate_contents(build, line));
  return link;
}

// LLVM announces each datum with `.type NAME,@object`.
AsmLine *adapter_gather_data(const Build *build, const AsmPart *parts) {
  AsmLine *data = NULL, **link = &data;
  bool is_announced = false;
  for (const AsmPart *part = parts; part; part = part->next)
    for (const AsmLine *line = part->lines; line && !part->function; line = line->next) {
      if (line->kind == ASM_LABEL && is_announced)
        link = add_datum(build, link, line);
      is_announced &= line->kind != ASM_LABEL;
      is_announced |= asm_line_is(line, ".type") && strcmp(line->operands[1].text, "@object") == 0;
    }
  return data;
}

static int size_of(const AsmLine *line) {
  int size = 0;
  for (const AsmOperand *value = line->operands; value < line->operands + line->operand_count;
       value++) {
    const char *repeats = strchr(value->text, ':');
    g_autofree char *bytes = *value->text == '"' ? unquoted(value) : NULL;
    if (bytes)
      size += (int)strlen(bytes) + 1;
    else if (asm_line_is(line, ".byte"))
      size += repeats ? (int)g_ascii_strtoll(repeats + 1, NULL, 10) : 1;
    else
      size += asm_line_is(line, ".word") ? 4 : (int)value->number;
  }
  return size;
}

// Nil is the address after its length, so its two labels stay together.
static bool starts_datum(const AsmLine *line) {
  return line->kind == ASM_LABEL && !asm_line_is(line, NIL_LABEL);
}

typedef enum { RANK_WORDS, RANK_BYTES, RANK_TEXT, RANK_COUNT } Rank;

static AsmLine *sorted(AsmLine *lines) {
  AsmLine *ranks[RANK_COUNT] = {NULL}, **ends[] = {ranks, ranks + 1, ranks + 2};
  while (lines) {
    AsmLine *datum = lines, *last = datum;
    int size = 0;
    for (; last->next && !starts_datum(last->next); last = last->next)
      size += size_of(last->next);
    lines = g_steal_pointer(&last->next);
    Rank rank = size % 4 ? RANK_BYTES : RANK_WORDS;
    if (asm_line_is(datum->next, ".asciiz") || g_str_has_prefix(datum->word, "string."))
      rank = RANK_TEXT;
    ends[rank] = asm_insert(ends[rank], datum);
  }
  *ends[RANK_BYTES] = ranks[RANK_TEXT];
  *ends[RANK_WORDS] = ranks[RANK_BYTES];
  return ranks[RANK_WORDS];
}

// Returns whether the line now uses $gp. A variable that is too far from it keeps its label.
static bool address_from_gp(const Build *build, AsmLine *line, GHashTable *offsets) {
  void *found;
  if (!asm_line_is_among(line, " lw lh lhu lb lbu sw sh sb ") || !line->operands[1].symbol ||
      !g_hash_table_lookup_extended(offsets, line->operands[1].symbol, NULL, &found))
    return false;
  int offset = GPOINTER_TO_INT(found) + (int)line->operands[1].number;
  if (offset > INT16_MAX)
    return false;
  line->comment = line->operands[1].text;
  const char *symbol = line->operands[1].symbol;
  line->operands[1] = asm_operand(build->arena, "%d($gp)", offset);
  line->operands[1].symbol = symbol;
  return true;
}

int adapter_lay_out_data(const Build *build, AsmPart *data, const GPtrArray *code) {
  g_autoptr(GHashTable) offsets = g_hash_table_new(g_str_hash, g_str_equal);
  int size = 0;
  data->lines = sorted(data->lines);
  for (const AsmLine *line = data->lines; line; size += size_of(line), line = line->next)
    if (line->kind == ASM_LABEL)
      g_hash_table_insert(offsets, (char *)line->word, GINT_TO_POINTER(size));
  bool uses_gp = false;
  for (guint i = 0; i < code->len && !adapter_is_shared(build); i++)
    for (AsmLine *line = ((AsmPart *)code->pdata[i])->lines; line; line = line->next)
      uses_gp |= address_from_gp(build, line, offsets);
  if (uses_gp && data->lines)
    asm_insert(adapter_start_of(code->pdata[0]),
               asm_lines(build->arena, "la $gp, %s # the first of the data", data->lines->word));
  return size;
}
