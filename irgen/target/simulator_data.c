// Lays out the data in one run that $gp points to: words first, then bytes, then text.
#include "irgen/target/simulator_parts.h"

#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_LINE = 16, LONGEST_STRING_LINE = 200 };

typedef struct {
  const char *label;
  const AsmLine *contents; // up to its .size
  int size;
  int rank;
} Datum;

static bool is_string(const AsmLine *line) {
  return asm_line_is(line, ".asciz") || asm_line_is(line, ".ascii");
}

static bool ends_datum(const AsmLine *line) {
  return asm_line_is(line, ".size");
}

// LLVM announces each datum with `.type NAME,@object`.
static GArray *find_data(const AsmPart *parts) {
  GArray *data = g_array_new(false, false, sizeof(Datum));
  for (const AsmPart *part = parts; part; part = part->next)
    for (const AsmLine *line = part->lines; line && !part->function; line = line->next) {
      if (!asm_line_is(line, ".type") || !g_str_has_suffix(line->operands, "@object"))
        continue;
      while (line->kind != ASM_LABEL)
        line = line->next;
      Datum datum = {.label = line->word, .contents = line->next};
      while (!ends_datum(line))
        line = line->next;
      datum.size = (int)strtol(strrchr(line->operands, ',') + 1, NULL, 10);
      datum.rank = is_string(datum.contents) ? 2 : datum.size % 4 != 0;
      g_array_append_val(data, datum);
    }
  return data;
}

static int compare_ranks(const void *left, const void *right) {
  return ((const Datum *)left)->rank - ((const Datum *)right)->rank;
}

// The two simulators agree on no escape but these.
static bool is_plain_text(const char *literal) {
  for (const char *at = strchr(literal, '\\'); at; at = strchr(at + 2, '\\'))
    if (at[1] != 'n' && at[1] != 't')
      return false;
  return strlen(literal) <= LONGEST_STRING_LINE;
}

static AsmLine **add_string(const Adapter *adapter, AsmLine **link, const AsmLine *line) {
  bool has_terminator = asm_line_is(line, ".asciz");
  if (is_plain_text(line->operands))
    return adapter_insert(adapter, link,
                          DIRECTIVE(has_terminator ? ".asciiz" : ".ascii", line->operands));
  g_autofree char *escaped = g_strndup(line->operands + 1, strlen(line->operands) - 2);
  g_autofree char *bytes = g_strcompress(escaped);
  size_t count = strlen(bytes) + has_terminator;
  for (size_t start = 0; start < count; start += BYTES_PER_LINE) {
    g_autoptr(GString) numbers = g_string_new("");
    for (size_t i = start; i < MIN(count, start + BYTES_PER_LINE); i++)
      g_string_append_printf(numbers, "%s%d", i > start ? ", " : "", bytes[i]);
    link = adapter_insert(adapter, link,
                          DIRECTIVE(".byte", arena_printf(adapter->arena, "%s", numbers->str)));
  }
  return link;
}

static AsmLine **add_contents(const Adapter *adapter, AsmLine **link, const AsmLine *line) {
  if (is_string(line))
    return add_string(adapter, link, line);
  if (!asm_line_is(line, ".4byte"))
    return adapter_insert(adapter, link, DIRECTIVE(line->word, line->operands));
  if (g_ascii_isdigit(*line->operands)) // LLVM prints words as unsigned
    return adapter_insert(
        adapter, link,
        DIRECTIVE(".word",
                  arena_printf(adapter->arena, "%d", wrap32(strtoll(line->operands, NULL, 10)))));
  return adapter_insert(adapter, link, DIRECTIVE(".word", adapter_symbol(adapter, line->operands)));
}

int adapter_gather_data(Adapter *adapter, const AsmPart *parts, AsmPart *data) {
  g_autoptr(GArray) found = find_data(parts);
  g_array_sort(found, compare_ranks);
  AsmLine **link = &data->lines;
  int offset = 0;
  for (guint i = 0; i < found->len; i++) {
    const Datum *datum = &g_array_index(found, Datum, i);
    g_hash_table_insert(adapter->data_offsets, (char *)datum->label, GINT_TO_POINTER(offset));
    offset += datum->size;
    link = adapter_insert(adapter, link, LABEL(adapter_symbol(adapter, datum->label)));
    for (const AsmLine *line = datum->contents; !ends_datum(line); line = line->next)
      link = add_contents(adapter, link, line);
    if (strcmp(datum->label, "ppc_nil_header") == 0)
      link = adapter_insert(adapter, link, LABEL("ppc_nil"));
  }
  return offset;
}
