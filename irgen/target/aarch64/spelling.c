// Spells machine IR as Arm's assembly. An opcode is a mnemonic, the size of its registers and the
// kinds of its operands, as in ADDWri. No alias is used: `cmp` is a `subs` whose result is dropped.
#include "irgen/target/aarch64/spelling.h"

#include <stdlib.h>
#include <string.h>

static const char *const CONDITIONS[] = {"eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc",
                                         "hi", "ls", "ge", "lt", "gt", "le", "al", "nv"};
static const char *const MNEMONICS[][2] = {{"COPY", "mov"},          {"MOVi", "mov"},
                                           {"MOVaddr", "adr"},       {"SUBREG_TO_REG", "mov"},
                                           {"INSERT_SUBREG", "mov"}, {"RET", "ret"},
                                           {"TCRETURN", "b"},        {"LDRBB", "ldrb"},
                                           {"STRBB", "strb"},        {"LDURBB", "ldurb"},
                                           {"STURBB", "sturb"},      {"LDRSW", "ldrsw"},
                                           {"LDURSW", "ldursw"},     {"IMPLICIT_DEF", "undefined"}};

const char *aarch64_register(const char *llvm_name) {
  const char *name = llvm_name + (*llvm_name == '$');
  return g_str_equal(name, "fp") ? "x29" : g_str_equal(name, "lr") ? "x30" : name;
}

const char *aarch64_whole_register(Arena *arena, const char *llvm_name, int address_size) {
  (void)address_size;
  const char *name = aarch64_register(llvm_name);
  return g_str_equal(name, "wsp") ? "sp"
         : *name == 'w'           ? arena_printf(arena, "x%s", name + 1)
                                  : name;
}

static char *mnemonic_of(const char *opcode) {
  for (size_t i = 0; i < G_N_ELEMENTS(MNEMONICS); i++)
    if (g_str_has_prefix(opcode, MNEMONICS[i][0]))
      return g_strdup(MNEMONICS[i][1]);
  size_t length = strspn(opcode, G_CSET_A_2_Z);
  return g_ascii_strdown(opcode,
                         (gssize)(length - (length > 2 && strchr("WX", opcode[length - 1]))));
}

static void append_operand(GString *out, const MirOperand *operand) {
  const char *text = operand->text, *symbol = strpbrk(text, "@&");
  if (symbol)
    g_string_append_printf(out, "%s%s", strstr(text, "pageoff") ? ":lo12:" : "", symbol + 1);
  else
    g_string_append_printf(out, "%s%s", g_ascii_isdigit(*text) || *text == '-' ? "#" : "",
                           operand->is_physical ? aarch64_register(text) : text);
}

static long number_of(const MirOperand *operand) {
  return strtol(operand->text, NULL, 10);
}

// The offset of a `ui` form counts elements. A `ro` form may extend its index, and scale it.
static void append_address(GString *out, const char *opcode, const MirOperand *parts, int count) {
  char size = opcode[strlen("LDR")];
  int shift = size == 'Q' ? 4 : size == 'X' || size == 'D' ? 3 : size == 'B' ? 0 : 2;
  append_operand(g_string_append(out, ", ["), parts);
  if (g_str_has_suffix(opcode, "ui") && g_ascii_isdigit(*parts[1].text))
    g_string_append_printf(out, ", #%ld", number_of(&parts[1]) << shift);
  else
    append_operand(g_string_append(out, ", "), &parts[1]);
  if (count == 4)
    g_string_append_printf(out, ", %s #%d",
                           g_str_has_suffix(opcode, "roX") ? "lsl"
                           : number_of(&parts[2])          ? "sxtw"
                                                           : "uxtw",
                           number_of(&parts[3]) ? shift : 0);
  g_string_append_c(out, ']');
}

// A logical instruction encodes its constant as a run of ones, turned, and repeated.
static uint64_t mask_of(long code, int width) {
  int size = code >> 12 ? 64 : 1 << (g_bit_storage((gulong)~code & 0x3F) - 1);
  uint64_t mask = 0;
  for (int bit = 0; bit < width; bit++)
    mask |= (uint64_t)((bit + (code >> 6 & 0x3F)) % size <= (code & (size - 1))) << bit;
  return mask;
}

// Appends the last operand, if it is no plain register or number. Returns whether it was such.
static bool append_modifier(GString *out, const char *opcode, const MirOperand *last, int count) {
  static const char *const SHIFTS[] = {"lsl", "lsr", "asr", "ror"};
  static const char *const EXTENSIONS[] = {"uxtb", "uxth", "uxtw", "uxtx",
                                           "sxtb", "sxth", "sxtw", "sxtx"};
  long code = number_of(last);
  bool has_constant = g_str_has_suffix(opcode, "ri");
  if (g_str_has_prefix(opcode, "CS") || g_str_has_prefix(opcode, "CC"))
    g_string_append_printf(out, ", %s", CONDITIONS[code & 15]);
  else if (g_str_has_suffix(opcode, "rx"))
    g_string_append_printf(out, ", %s #%ld", EXTENSIONS[code >> 3 & 7], code & 7);
  else if (has_constant && count == 3)
    g_string_append_printf(out, ", #0x%" G_GINT64_MODIFIER "x",
                           mask_of(code, g_str_has_suffix(opcode, "Xri") ? 64 : 32));
  else if (!g_str_has_suffix(opcode, "rs") && (!has_constant || strstr(opcode, "BFM")))
    return false;
  else if (code)
    g_string_append_printf(out, ", %s #%ld", SHIFTS[code >> 6 & 3], code & 0x3F);
  return true;
}

void aarch64_spell(const char *opcode, const MirOperand *operands, int count, GString *out) {
  if (g_str_equal(opcode, "Bcc")) {
    g_string_append_printf(out, "b.%s\t%s", CONDITIONS[number_of(operands) & 15], operands[1].text);
    return;
  }
  g_autofree char *mnemonic = mnemonic_of(opcode);
  g_string_append(out, mnemonic);
  if (g_str_has_suffix(opcode, "SUBREG") || g_str_has_prefix(opcode, "SUBREG")) {
    g_string_append_printf(out, "\t%s, %s", operands[0].text, operands[count - 2].text);
    return;
  }
  bool is_access = (g_str_has_prefix(opcode, "LD") || g_str_has_prefix(opcode, "ST")) &&
                   (count == 3 || strstr(opcode, "ro"));
  count -= g_str_equal(opcode, "MOVaddr") || g_str_has_prefix(opcode, "TCRETURN");
  g_autoptr(GString) ending = g_string_new("");
  if (is_access)
    append_address(ending, opcode, operands + 1, count - 1);
  count = is_access
              ? 1
              : count - (count > 2 && append_modifier(ending, opcode, &operands[count - 1], count));
  for (int i = 0; i < count; i++)
    append_operand(g_string_append(out, i ? ", " : "\t"), &operands[i]);
  g_string_append(out, ending->str);
}
