// Spells machine IR as MIPS assembly.
#include "irgen/target/mips/spelling.h"

#include <string.h>

static const char *const MNEMONICS[][2] = {
    {"COPY", "move"},  {"RetRA", "jr\t$ra"}, {"PseudoSDIV", "div"},        {"PseudoUDIV", "divu"},
    {"TAILCALL", "j"}, {"B", "j"},           {"IMPLICIT_DEF", "undefined"}};

static char *mnemonic_of(const char *opcode) {
  for (size_t i = 0; i < G_N_ELEMENTS(MNEMONICS); i++)
    if (strcmp(opcode, MNEMONICS[i][0]) == 0)
      return g_strdup(MNEMONICS[i][1]);
  opcode += g_str_has_prefix(opcode, "Pseudo") ? strlen("Pseudo") : 0;
  return g_ascii_strdown(opcode, (gssize)strcspn(opcode, "_"));
}

// A symbol is `target-flags(mips-abs-hi) @name`, or just `@name`.
static void append_operand(GString *out, const char *text) {
  const char *symbol = strpbrk(text, "@&");
  const char *part = strstr(text, "-hi)") ? "%hi" : strstr(text, "-lo)") ? "%lo" : NULL;
  if (part && symbol)
    g_string_append_printf(out, "%s(%s)", part, symbol + 1);
  else
    g_string_append(out, symbol ? symbol + 1 : text);
}

// It is ppc's own: a system call, a jump to a failure, or a move.
static void append_inline(GString *out, const MirOperand *operands, int count) {
  const char *quoted = operands->text;
  g_autoptr(GString) text =
      g_string_new_len(quoted + strlen("&\""), (gssize)(strlen(quoted) - strlen("&\"\"")));
  g_string_replace(text, "move ", "move\t", 1);
  for (int i = 0; i < count; i++)
    if (operands[i].virtual_register >= 0)
      g_string_replace(text, operands[i].is_written ? "$0" : "$1", operands[i].text, 1);
  g_string_replace(text, "$$2", "$v0", 0);
  g_string_replace(text, "\\0A\\09", "; ", 0);
  g_string_append(out, text->str);
}

void mips_spell(const char *opcode, const MirOperand *operands, int count, GString *out) {
  if (strcmp(opcode, "INLINEASM") == 0) {
    append_inline(out, operands, count);
    return;
  }
  g_autofree char *mnemonic = mnemonic_of(opcode);
  bool is_access = count == 3 && g_strv_contains((const char *[]){"lw", "lh", "lhu", "lb", "lbu",
                                                                  "sw", "sh", "sb", NULL},
                                                 mnemonic);
  g_string_append(out, mnemonic);
  count -= g_str_has_prefix(opcode, "MOV"); // the last is the result's old value
  for (int i = 0; i < count; i++) {
    g_string_append(out, i == 0 ? "\t" : is_access && i == 2 ? "(" : ", ");
    append_operand(out, operands[is_access && i > 0 ? 3 - i : i].text);
  }
  g_string_append(out, is_access ? ")" : "");
}

const char *mips_whole_register(Arena *arena, const char *llvm_name, int address_size) {
  (void)arena, (void)address_size;
  return llvm_name;
}
