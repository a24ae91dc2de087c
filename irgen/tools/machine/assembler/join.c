// The simulators have no linker, so the user's files are added to the program's own. Macros are
// expanded, and what only one simulator takes is respelt. A label that would clash gets a number,
// unless ppc's code refers to it.
#include "irgen/tools/machine/assembler/grammar.h"

#include "irgen/target/mips/registers.h"

static void name_labels(const Image *image) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < image->labels->len; i++) {
    Label *label = image->labels->pdata[i];
    label->joined_name = label->unit->is_generated ? label->name : label->joined_name;
    if (label->joined_name)
      g_hash_table_add(taken, (char *)label->joined_name);
  }
  for (guint i = 0, number = 0; i < image->labels->len; i++) {
    Label *label = image->labels->pdata[i];
    if (label->joined_name)
      continue;
    g_autofree char *ascii = g_strdelimit(g_str_to_ascii(label->name, "C"), "?", '_');
    char *name = arena_string(image->arena, ascii, strlen(ascii));
    g_ptr_array_find(image->units, label->unit, &number);
    while (mips_is_mnemonic(name) || !g_hash_table_add(taken, name))
      name = arena_printf(image->arena, "%s.%u", name, number);
    label->joined_name = name;
  }
}

// SPIM hangs on a byte beyond ASCII, and knows few escapes. Such a string is written as numbers.
static bool needs_numbers(const Statement *statement) {
  bool needs = false;
  for (int i = 0; i < statement->operand_count; i++) {
    const MipsToken *token = statement->operands[i].token;
    for (int64_t at = 0; token->kind == MIPS_TOKEN_STRING && at < token->number; at++)
      needs |= !g_ascii_isprint(token->bytes[at]) && token->bytes[at] != '\n' &&
               token->bytes[at] != '\t';
  }
  return needs;
}

static void print_as_numbers(const Statement *statement, bool ends_with_zero, GString *out) {
  g_string_append(out, "\t.byte");
  for (int i = 0, count = 0; i < statement->operand_count; i++) {
    const MipsToken *string = statement->operands[i].token;
    for (int64_t at = 0; at < string->number + ends_with_zero; at++)
      g_string_append_printf(out, "%s%d", count++ ? ", " : "\t", (int8_t)string->bytes[at]);
  }
}

static void print_operand(const Image *image, const Unit *unit, const Operand *operand,
                          GString *out) {
  const Label *label = operand->label ? image_find_label(image, unit, operand->label->text) : NULL;
  const MipsToken *token = operand->token;
  bool is_plain = token->kind == MIPS_TOKEN_NUMBER && token->number == operand->number &&
                  g_str_is_ascii(token->text) && !strchr(token->text, '\\') &&
                  (*token->text != '0' || token->text[1] == 'x');
  if (operand->kind == OPERAND_REGISTER)
    g_string_append(out, mips_register_name(operand->reg));
  else if (operand->label)
    g_string_append(out, label ? label->joined_name : operand->label->text);
  else if (operand->kind >= OPERAND_STRING || is_plain)
    g_string_append(out, token->text);
  else
    g_string_append_printf(out, "%d", (int)operand->number);
  if (operand->label && operand->number)
    g_string_append_printf(out, " + %d", (int)operand->number);
  if (operand->kind == OPERAND_ADDRESS)
    g_string_append_printf(out, "(%s)", mips_register_name(operand->reg));
  if (operand->count != 1)
    g_string_append_printf(out, ":%d", (int)operand->count);
}

// `list` is the latest directive, which each line of its data repeats for SPIM.
static void print_statement(const Image *image, const Unit *unit, const Statement *statement,
                            const char **list, GString *out) {
  const MipsToken *word = statement->word;
  bool is_datum =
      !word || (*word->text != '.' && g_str_equal(*list, ".word") && !mips_is_mnemonic(word->text));
  const char *name = is_datum ? *list : mips_usual_mnemonic(image->arena, word->text);
  *list = *name == '.' ? name : "";
  if (needs_numbers(statement)) {
    print_as_numbers(statement, g_str_equal(name, ".asciiz"), out);
    return;
  }
  g_string_append_printf(
      out, "\t%s", g_str_equal(name, ".global") ? ".globl" : mips_exact_mnemonic(name, statement));
  const char *separator = "\t";
  if (word && (is_datum || mips_repeats_operand(image->arena, statement))) {
    print_operand(image, unit,
                  is_datum ? &(Operand){OPERAND_VALUE, word, .label = word, .count = 1}
                           : statement->operands,
                  g_string_append(out, separator));
    separator = ", ";
  }
  for (int i = 0; i < statement->operand_count; i++, separator = ", ")
    print_operand(image, unit, &statement->operands[i], g_string_append(out, separator));
}

static void print_unit(const Image *image, const Unit *unit, const GArray *statements,
                       Listing *listing) {
  g_autofree char *ascii = g_str_to_ascii(unit->source->name, "C");
  g_autofree char *shown = g_strescape(ascii, NULL);
  listing_start_line(listing, 0, 0);
  listing_add_line(listing, 0, "# From %s.", shown);
  listing_add_line(listing, 0, "\t.data");
  listing_add_line(listing, 0, "\t.align\t2");
  listing_add_line(listing, 0, "\t.text");
  const char *list = "";
  bool is_in_text = true;
  for (guint i = 0; i < statements->len; i++) {
    const Statement *statement = &g_array_index(statements, Statement, i);
    if (i == 0 || !statement[-1].is_label || statement->is_label)
      listing_start_line(listing, 0, 0);
    if (statement->is_label) {
      g_string_append_printf(
          listing->text, "%s:", image_own_label(image, unit, statement->word->text)->joined_name);
      continue;
    }
    const char *word = statement->word ? statement->word->text : "";
    is_in_text = g_str_equal(word, ".text") || (is_in_text && !g_str_has_suffix(word, "data"));
    bool is_empty = statement->first == statement->end ||
                    (is_in_text && g_str_equal(word, ".align")); // which MARS refuses there
    if (!is_empty)
      print_statement(image, unit, statement, &list, listing->text);
    g_autofree char *comment = g_str_to_ascii(statement->end->text, "C");
    g_string_append_printf(listing->text, "%s%s", *comment && !is_empty ? "\t" : "", comment);
  }
}

bool assembly_join(const Target *target, const GPtrArray *units, Listing *listing) {
  g_autoptr(Image) image = image_new(target, units);
  g_autoptr(GPtrArray) statements = mips_read_units(image);
  mips_assemble_statements(image, statements, true);
  if (!image_finish(image))
    return false;
  name_labels(image);
  for (guint i = 1; i < units->len; i++)
    print_unit(image, units->pdata[i], statements->pdata[i], listing);
  listing_finish(listing);
  return true;
}
