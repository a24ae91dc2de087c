// Prints assembly for a reader: the source as comments, and none of what only tools need.
#include "irgen/target/assembly/assembly.h"

#include <string.h>

enum { TAB_WIDTH = 8, COMMENT_COLUMN = 48 };

static void add_comment(GString *out, size_t line_start, const char *mark, const char *comment) {
  int column = 0;
  for (const char *at = out->str + line_start; *at; at++)
    column += *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
  g_string_append_printf(out, "%*s%s %s", MAX(1, COMMENT_COLUMN - column), "", mark, comment);
}

// Such a line says too little to stand on its own.
static bool is_only_keyword(const char *quote) {
  return g_strv_contains((const char *[]){"begin", "end", "end;", "end.", NULL}, quote);
}

// Returns the text of the instruction's source line, unless that was the latest one quoted.
static char *quote_source(Listing *listing, int line, Quoting *quoting) {
  if (!quoting->source || line == 0 || line == quoting->line)
    return NULL;
  char *quote = source_quote(quoting->source, line);
  if (line != quoting->heading && !is_only_keyword(quote))
    listing_add_line(listing, line, "\t%s %d: %s", quoting->comment_mark, line, quote);
  quoting->line = line;
  return quote;
}

// The source also ends the instruction's own line, since MARS's Execute pane shows no other.
void assembly_print_line(Listing *listing, const AsmLine *line, Quoting *quoting) {
  if (line->kind == ASM_HIDDEN)
    return;
  if (line->kind == ASM_REMARK) {
    listing_add_line(listing, line->position.line, "%s %s", quoting->comment_mark, line->comment);
    quoting->heading = MAX(quoting->heading, line->position.line);
    return;
  }
  int source_line = line->kind == ASM_INSTRUCTION ? line->position.line : 0;
  g_autofree char *quote = quote_source(listing, source_line, quoting);
  listing_start_line(listing, source_line, 0);
  GString *out = listing->text;
  size_t start = out->len;
  g_string_append_printf(out, line->kind == ASM_LABEL ? "%s:" : "\t%s", line->word);
  for (int i = 0; i < line->operand_count; i++)
    g_string_append(g_string_append(out, i ? ", " : "\t"), line->operands[i].text);
  if (*line->comment || quote)
    add_comment(out, start, quoting->comment_mark, line->comment);
  if (quote)
    g_string_append_printf(out, "%s%s", *line->comment ? " | " : "", quote);
}

static bool is_only_for_tools(const AsmLine *line) {
  return g_str_has_prefix(line->word, ".cfi_") ||
         asm_line_is_among(line, " .loc .file .size .ident .addrsig .frame .mask .fmask ");
}

static GPtrArray *essential_lines(const AsmPart *part, bool keeps_debug_data,
                                  bool *is_in_debug_section) {
  GPtrArray *lines = g_ptr_array_new();
  for (AsmLine *line = part->lines; line; line = line->next) {
    if (asm_line_is_among(line, " .section .text .data "))
      *is_in_debug_section =
          line->operand_count && g_str_has_prefix(line->operands->text, ".debug");
    // What is said of undefined symbols comes last, in whichever section is open.
    bool is_debug_data = *is_in_debug_section && !asm_line_is_among(line, " .weak .hidden ");
    if (line->kind != ASM_HIDDEN &&
        (keeps_debug_data || (!is_debug_data && !is_only_for_tools(line))))
      g_ptr_array_add(lines, line);
  }
  return lines;
}

// LLVM marks places for the debugger with labels like .Ltmp3 and $func_end0.
static bool is_marker(const AsmLine *line) {
  const char *name = line->word + strspn(line->word, ".L$");
  return name != line->word && (g_str_has_prefix(name, "tmp") || g_str_has_prefix(name, "func_"));
}

// Inline assembly jumps to markers, and position-independent x86 code finds its data by one.
// Returns the operands that name any.
static char *markers_in_use(const GPtrArray *lines) {
  GString *operands = g_string_new("");
  for (guint i = 0; i < lines->len; i++) {
    const AsmLine *line = lines->pdata[i];
    for (int j = 0; line->kind == ASM_INSTRUCTION && j < line->operand_count; j++)
      if (strstr(line->operands[j].text, "tmp"))
        g_string_append(operands, line->operands[j].text);
  }
  return g_string_free(operands, false);
}

// Keeps the name of a block, and what says that a stack slot is a spill.
static const char *useful_comment(const AsmLine *line) {
  bool names_block = line->kind == ASM_LABEL && line->comment[0] == '%';
  bool is_spill = strstr(line->comment, "Spill") || strstr(line->comment, "Reload");
  return names_block ? line->comment + 1 : is_spill ? line->comment : "";
}

// Before DWARF 5, the GNU assembler takes no folder in `.file 1 "folder" "name"`.
static AsmOperand without_folder(Arena *arena, const char *operands) {
  g_autoptr(GRegex) folder = g_regex_new(" \"([^\"\\\\]|\\\\.)*\"(?= \")", 0, 0, NULL);
  g_autofree char *rest = g_regex_replace_literal(folder, operands, -1, 0, "", 0, NULL);
  return asm_operand(arena, "%s", rest);
}

void assembly_tidy(Assembly *assembly) {
  for (AsmPart *part = assembly->parts; part; part = part->next)
    for (AsmLine *line = part->lines; line; line = line->next) {
      if (line->kind != ASM_HIDDEN)
        line->comment = useful_comment(line);
      if (asm_line_is(line, "int") && line->operands->number == 0x80)
        line->operands->text = "$0x80";
      if (asm_line_is(line, ".file") && g_ascii_isdigit(*line->operands->text))
        line->operands[0] = without_folder(assembly->arena, line->operands->text);
    }
}

Listing *assembly_print(const Assembly *assembly, const Source *source, bool keeps_debug_data) {
  Listing *listing = listing_new();
  bool is_in_debug_section = false, is_in_runtime = false;
  for (const AsmPart *part = assembly->parts; part; part = part->next) {
    g_autoptr(GPtrArray) lines = essential_lines(part, keeps_debug_data, &is_in_debug_section);
    g_autofree char *used_markers = markers_in_use(lines);
    Quoting quoting = {assembly->syntax->comment_mark, .source = source};
    if (lines->len > 1 && listing->text->len > 0)
      listing_start_line(listing, 0, 0);
    listing_enter(listing, part->is_runtime ? ASM_RUNTIME : part->routine);
    if (!is_in_runtime && part->is_runtime) {
      listing_add_line(listing, 0, "%s The runtime.", quoting.comment_mark);
      is_in_runtime = true;
    }
    for (guint i = 0; i < lines->len; i++) {
      const AsmLine *line = lines->pdata[i];
      if (keeps_debug_data || !is_marker(line) || strstr(used_markers, line->word))
        assembly_print_line(listing, line, &quoting);
    }
  }
  listing_finish(listing);
  return listing;
}
