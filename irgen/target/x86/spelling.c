// Spells machine IR as AT&T assembly. An opcode is a mnemonic, a size and the operands' kinds, as
// in ADD32ri; an address is five operands: base, scale, index, displacement and segment.
#include "irgen/target/x86/spelling.h"

#include <stdlib.h>
#include <string.h>

static const char *const CONDITIONS[] = {"o", "no", "b", "ae", "e", "ne", "be", "a",
                                         "s", "ns", "p", "np", "l", "ge", "le", "g"};
static const char *const MNEMONICS[][2] = {{"COPY", "mov"},          {"SUBREG_TO_REG", "mov"},
                                           {"CDQ", "cltd"},          {"TCRETURN", "jmp"},
                                           {"MOV32r0", "movl\t$0,"}, {"LEA64_32r", "leal"},
                                           {"MOV32ri64", "movl"},    {"IMPLICIT_DEF", "undefined"}};

static const char *suffix_for(const char *bits) {
  long size = strtol(bits, NULL, 10);
  return size == 8 ? "b" : size == 16 ? "w" : size == 32 ? "l" : size == 64 ? "q" : "";
}

static bool has_condition(const char *opcode) {
  return g_str_has_prefix(opcode, "JCC") || g_str_has_prefix(opcode, "SETCC") ||
         g_str_has_prefix(opcode, "CMOV");
}

static void append_mnemonic(GString *out, const char *opcode, const MirOperand *last) {
  for (size_t i = 0; i < G_N_ELEMENTS(MNEMONICS); i++)
    if (g_str_has_prefix(opcode, MNEMONICS[i][0])) {
      g_string_append(out, MNEMONICS[i][1]);
      return;
    }
  size_t length = strspn(opcode, *opcode == 'V' ? G_CSET_A_2_Z G_CSET_DIGITS : G_CSET_A_2_Z);
  g_autofree char *stem =
      g_ascii_strdown(opcode, (gssize)(length - (*opcode == 'V' && opcode[length - 1] == 'Y')));
  const char *size = opcode + length, *second = size + strspn(size, G_CSET_DIGITS);
  if (has_condition(opcode))
    g_string_append_printf(out, "%s%s",
                           *opcode == 'J'   ? "j"
                           : *opcode == 'S' ? "set"
                                            : "cmov",
                           CONDITIONS[strtoul(last->text, NULL, 10) % G_N_ELEMENTS(CONDITIONS)]);
  else if (strcmp(stem, "movsx") == 0 || strcmp(stem, "movzx") == 0)
    g_string_append_printf(out, "%.4s%s", stem,
                           suffix_for(second + strcspn(second, G_CSET_DIGITS)));
  else
    g_string_append(out, stem);
  g_string_append(out, suffix_for(size));
}

static bool is_absent(const MirOperand *operand) {
  return strcmp(operand->text, "$noreg") == 0;
}

static char *plain(const MirOperand *operand) {
  const char *symbol = strpbrk(operand->text, "@&");
  return symbol                 ? g_strdup(symbol + 1)
         : operand->is_physical ? g_strconcat("%", operand->text + 1, NULL)
                                : g_strdup(operand->text);
}

static char *address(const MirOperand *parts) {
  g_autofree char *base = plain(&parts[0]), *index = plain(&parts[2]),
                  *displacement = plain(&parts[3]);
  GString *out = g_string_new(strcmp(displacement, "0") == 0 ? "" : displacement);
  if (!is_absent(&parts[2]))
    g_string_append_printf(out, "(%s,%s,%s)", is_absent(parts) ? "" : base, index, parts[1].text);
  else if (!is_absent(parts))
    g_string_append_printf(out, "(%s)", base);
  return g_string_free(out, false);
}

// The operands in LLVM's order. One that is both read and written is spelt once.
static GPtrArray *spell_operands(const char *opcode, const MirOperand *operands, int count) {
  GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
  bool is_jump = g_str_has_prefix(opcode, "CALL") || g_str_has_prefix(opcode, "TCRETURN");
  bool repeats_result = count > 1 && operands->is_written &&
                        strcmp(operands[0].text, operands[1].text) == 0 && !strstr(opcode, "LEA") &&
                        !g_str_has_prefix(opcode, "MOV") && *opcode != 'V';
  for (int i = 0; i < count; i++) {
    const MirOperand *operand = &operands[i];
    bool is_constant =
        !is_jump && !operand->is_block && !operand->is_physical && operand->virtual_register < 0;
    if (i + 4 < count && is_absent(operand + 4) && g_ascii_isdigit(*operand[1].text)) {
      g_ptr_array_add(words, address(operand));
      i += 4;
    } else if (i != 1 || !repeats_result) {
      g_autofree char *word = plain(operand);
      g_ptr_array_add(words, g_strconcat(is_constant ? "$" : "", word, NULL));
    }
  }
  return words;
}

void x86_spell(const char *opcode, const MirOperand *operands, int count, GString *out) {
  append_mnemonic(out, opcode, count ? &operands[count - 1] : NULL);
  if (strcmp(opcode, "SUBREG_TO_REG") == 0) {
    g_string_append_printf(out, "\t%s, %s", operands[count - 2].text, operands[0].text);
    return;
  }
  count = g_str_has_prefix(opcode, "RET")
              ? 0
              : count - (has_condition(opcode) || g_str_has_prefix(opcode, "TCRETURN"));
  g_autoptr(GPtrArray) words = spell_operands(opcode, operands, count);
  for (guint i = words->len; i-- > 0;)
    g_string_append_printf(out, "%s%s",
                           i + 1 < words->len              ? ", "
                           : out->str[out->len - 1] == ',' ? " "
                                                           : "\t",
                           (char *)words->pdata[i]);
}

// $al, $ax, $eax and $rax are one register, and so are $r8b, $r8w, $r8d and $r8.
const char *x86_whole_register(Arena *arena, const char *llvm_name, int address_size) {
  const char *name = llvm_name + 1;
  size_t length = strlen(name);
  char width = address_size == 8 ? 'r' : 'e';
  if (strstr(name, "mm"))
    return arena_printf(arena, "%%x%s", name + 1);
  if (g_ascii_isdigit(name[1]))
    return arena_printf(arena, "%%r%ld", strtol(name + 1, NULL, 10));
  if (length == 2 && name[1] == 'l')
    return arena_printf(arena, "%%%c%cx", width, name[0]);
  if (name[length - 1] == 'h')
    return arena_printf(arena, "%%%s", name);
  return arena_printf(arena, "%%%c%.2s", width, name + (length == 3 && name[2] != 'l'));
}
