// Finds the form of an instruction that its operands fit, and encodes it. A form is an opcode, or a
// pseudo-instruction of pseudo.s.
#include "irgen/tools/machine/assembler/mips.h"

#include "frontend/support/spelling.h"
#include "irgen/config.h"
#include "irgen/target/mips/registers.h"
#include "irgen/tools/machine/assembler/opcodes.h"

EMBED_FILE(pseudo_text, PPC_SOURCE_DIR "/irgen/tools/machine/assembler/pseudo.s");

enum { MOST_OPERANDS = 3 };

typedef struct MipsForm {
  const char *letters; // as an opcode has them, and w for any 32 bits
  const MipsOpcode *opcode;
  const Statement *heading; // of a pseudo-instruction, whose statements follow it
  struct MipsForm *next;
} MipsForm;

static const struct {
  const char *parameter;
  char letter;
  const char *example;
} KINDS[] = {{"d", 'd', "$t0"},     {"s", 's', "$t1"},         {"t", 't', "$t2"},
             {"v", 'v', "$t2"},     {"int16", 'i', "-100"},    {"uint16", 'u', "100"},
             {"int32", 'w', "100"}, {"shift", 'h', "2"},       {"label", 'b', "label"},
             {"", 'j', "label"},    {"address", 'm', "4($sp)"}};

static void add_form(Arena *arena, GHashTable *forms, const char *name, MipsForm form) {
  MipsForm *last = g_hash_table_lookup(forms, name), *kept = arena_copy(arena, &form, sizeof form);
  while (last && last->next)
    last = last->next;
  if (last)
    last->next = kept;
  else
    g_hash_table_insert(forms, (char *)name, kept);
}

static bool is_heading(const Statement *statement) {
  return statement->word && strcmp(statement->word->text, ".form") == 0;
}

static void add_pseudo_form(Arena *arena, GHashTable *forms, const Statement *heading) {
  char *letters = arena_allocate(arena, MOST_OPERANDS + 1);
  for (int i = 1; i < heading->operand_count; i++)
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++)
      if (strcmp(KINDS[kind].parameter, heading->operands[i].label->text) == 0)
        letters[i - 1] = KINDS[kind].letter;
  add_form(arena, forms, heading->operands->label->text, (MipsForm){letters, .heading = heading});
}

// From each mnemonic to its first form. It is made once, and lasts as long as the process.
static GHashTable *all_forms(void) {
  static GHashTable *forms;
  static Image *image;
  static GArray *statements;
  if (forms)
    return forms;
  forms = g_hash_table_new(g_str_hash, g_str_equal);
  image = image_new(NULL, &(GPtrArray){0});
  for (const MipsOpcode *opcode = MIPS_OPCODES; opcode->name; opcode++)
    add_form(image->arena, forms, opcode->name, (MipsForm){opcode->operands, .opcode = opcode});
  add_form(image->arena, forms, "la", (MipsForm){.letters = "dm"});
  statements =
      mips_read(image, &(Unit){.source = source_new(image->arena, "pseudo.s", pseudo_text.start,
                                                    embedded_size(&pseudo_text))});
  for (guint i = 0; i < statements->len; i++)
    if (is_heading(&g_array_index(statements, Statement, i)))
      add_pseudo_form(image->arena, forms, &g_array_index(statements, Statement, i));
  return forms;
}

static bool is_number_in(const Operand *operand, int64_t least, int64_t most) {
  return operand->kind == OPERAND_VALUE && !operand->label && operand->number >= least &&
         operand->number <= most;
}

static bool fits(const Operand *operand, char letter, bool may_use_at) {
  switch (operand->count == 1 ? letter : 0) {
  case 'd':
  case 's':
  case 't':
    return operand->kind == OPERAND_REGISTER;
  case 'v':
    return fits(operand, 't', false) || (may_use_at && fits(operand, 'w', false));
  case 'i':
    return is_number_in(operand, INT16_MIN, INT16_MAX);
  case 'u':
    return is_number_in(operand, 0, UINT16_MAX);
  case 'w':
    return is_number_in(operand, INT32_MIN, INT32_MAX);
  case 'h':
    return is_number_in(operand, 0, 31);
  case 'b':
  case 'j':
    return operand->kind == OPERAND_VALUE && operand->label;
  case 'm':
    return operand->kind == OPERAND_VALUE || operand->kind == OPERAND_ADDRESS;
  default:
    return false;
  }
}

static const MipsForm *find_form(const char *name, const Operand *operands, int count) {
  for (int may_use_at = 0; may_use_at < 2; may_use_at++)
    for (const MipsForm *form = g_hash_table_lookup(all_forms(), name); form; form = form->next) {
      int fitting = 0;
      while (fitting < count && fits(&operands[fitting], form->letters[fitting], may_use_at))
        fitting++;
      if (fitting == count && !form->letters[count])
        return form;
    }
  return NULL;
}

static Operand in_register(int number) {
  return (Operand){OPERAND_REGISTER, .reg = number, .count = 1};
}

static void emit_immediate(MipsAssembler *assembler, const char *name, int t, int s,
                           const Operand *value, FixKind part) {
  const MipsForm *form = g_hash_table_lookup(all_forms(), name);
  mips_emit(assembler,
            form->opcode->bits | (uint32_t)t << mips_field_shift('t') |
                (uint32_t)s << mips_field_shift('s'),
            value, part);
}

static void emit_opcode(MipsAssembler *assembler, const MipsOpcode *opcode,
                        const Operand *operands) {
  uint32_t word = opcode->bits;
  const Operand *label = NULL;
  for (const char *letter = opcode->operands; *letter; letter++, operands++) {
    int64_t value = operands->kind == OPERAND_REGISTER ? operands->reg : operands->number;
    label = operands->label ? operands : label;
    if (!operands->label)
      word |= (uint32_t)value << mips_field_shift(*letter) & mips_field_mask(*letter);
  }
  mips_emit(assembler, word, label, strchr(opcode->operands, 'j') ? FIX_JUMP : FIX_BRANCH);
}

static void emit_sum(MipsAssembler *assembler, int sum, int left, int right) {
  const MipsForm *form = g_hash_table_lookup(all_forms(), "addu");
  emit_opcode(assembler, form->opcode,
              (Operand[]){in_register(sum), in_register(left), in_register(right)});
}

static void load32(MipsAssembler *assembler, int reg, const Operand *value) {
  emit_immediate(assembler, "lui", MIPS_AT, 0, value, FIX_HIGH);
  emit_immediate(assembler, "ori", reg, MIPS_AT, value, FIX_LOW);
}

static bool has_small_offset(const Operand *address, int64_t least, int64_t most) {
  return !address->label && !address->is_far && address->number >= least && address->number <= most;
}

static void emit_access(MipsAssembler *assembler, const char *name, int reg,
                        const Operand *address) {
  bool is_near = has_small_offset(address, INT16_MIN, INT16_MAX);
  if (!is_near)
    emit_immediate(assembler, "lui", MIPS_AT, 0, address, FIX_HIGH_BEFORE_SIGNED);
  if (!is_near && address->kind == OPERAND_ADDRESS)
    emit_sum(assembler, MIPS_AT, MIPS_AT, address->reg);
  emit_immediate(assembler, name, reg, is_near ? address->reg : MIPS_AT, address, FIX_LOW);
}

static void load_address(MipsAssembler *assembler, int reg, const Operand *address) {
  bool is_sum = address->kind == OPERAND_ADDRESS && address->has_offset;
  if (!is_sum && has_small_offset(address, INT16_MIN, INT16_MAX))
    emit_immediate(assembler, "addiu", reg, address->reg, address, FIX_LOW);
  else if (has_small_offset(address, 0, UINT16_MAX))
    emit_immediate(assembler, "ori", is_sum ? MIPS_AT : reg, 0, address, FIX_LOW);
  else
    load32(assembler, is_sum ? MIPS_AT : reg, address);
  if (is_sum)
    emit_sum(assembler, reg, address->reg, MIPS_AT);
}

// An operand of a pseudo-instruction's body, with the form's parameter replaced by its argument.
static Operand substitute(const Statement *heading, const Operand *arguments, Operand operand) {
  if (operand.label && strcmp(operand.label->text, "complement") == 0)
    return (Operand){OPERAND_VALUE, .number = -arguments[2].number & 31, .count = 1};
  for (int i = 1; operand.label && i < heading->operand_count; i++) {
    if (strcmp(operand.label->text, heading->operands[i].label->text) != 0)
      continue;
    Operand argument = arguments[i - 1];
    if (argument.kind == OPERAND_REGISTER)
      argument.reg = (argument.reg + (int)operand.number) % MIPS_REGISTER_COUNT;
    else
      argument.number += operand.number;
    argument.is_far |= operand.number && argument.has_offset;
    return argument;
  }
  return operand;
}

static void emit_form(MipsAssembler *assembler, const MipsForm *form, const Operand *given);

static void emit_body(MipsAssembler *assembler, const Statement *heading,
                      const Operand *arguments) {
  for (const Statement *line = heading + 1; line->word && !is_heading(line); line++) {
    Operand operands[MOST_OPERANDS] = {0};
    for (int i = 0; i < line->operand_count; i++)
      operands[i] = substitute(heading, arguments, line->operands[i]);
    if (strcmp(line->word->text, "load32") == 0)
      load32(assembler, operands[0].reg, &operands[1]);
    else
      emit_form(assembler, find_form(line->word->text, operands, line->operand_count), operands);
  }
}

static void emit_form(MipsAssembler *assembler, const MipsForm *form, const Operand *given) {
  Operand operands[MOST_OPERANDS] = {0};
  for (int i = 0; form->letters[i]; i++) {
    operands[i] = given[i];
    if (form->letters[i] != 'v' || given[i].kind == OPERAND_REGISTER)
      continue;
    if (fits(&given[i], 'i', false))
      emit_immediate(assembler, "addiu", MIPS_AT, 0, &given[i], FIX_LOW);
    else
      load32(assembler, MIPS_AT, &given[i]);
    operands[i] = in_register(MIPS_AT);
  }
  if (form->heading)
    emit_body(assembler, form->heading, operands);
  else if (!form->opcode)
    load_address(assembler, operands[0].reg, &operands[1]);
  else if (strchr(form->letters, 'm'))
    emit_access(assembler, form->opcode->name, operands[0].reg, &operands[1]);
  else
    emit_opcode(assembler, form->opcode, operands);
}

const char *mips_usual_mnemonic(Arena *arena, const char *word) {
  g_autofree char *name = g_ascii_strdown(word, -1);
  return strcmp(name, "subi") == 0    ? "sub"
         : strcmp(name, "subiu") == 0 ? "subu"
                                      : arena_string(arena, name, strlen(name));
}

const char *mips_exact_mnemonic(const char *name, const Statement *statement) {
  const MipsForm *form = find_form(name, statement->operands, statement->operand_count);
  const Statement *body = form && form->heading ? form->heading + 1 : NULL;
  bool is_alias = body && is_heading(body + 1) && body->operand_count == statement->operand_count;
  for (int i = 0; is_alias && i < body->operand_count; i++)
    is_alias = body->operands[i].label && g_str_equal(body->operands[i].label->text,
                                                      form->heading->operands[i + 1].label->text);
  return is_alias ? body->word->text : name;
}

bool mips_is_mnemonic(const char *word) {
  g_autofree char *name = g_ascii_strdown(word, -1);
  return g_hash_table_contains(all_forms(), name) || g_str_equal(name, "subi") ||
         g_str_equal(name, "subiu");
}

bool mips_repeats_operand(Arena *arena, const Statement *statement) {
  const char *name = mips_usual_mnemonic(arena, statement->word->text);
  const Operand *operands = statement->operands;
  return statement->operand_count == 2 && fits(&operands[1], 'w', false) &&
         !find_form(name, operands, 2) && !g_str_has_prefix(name, "div") &&
         find_form(name, (Operand[]){operands[0], operands[0], operands[1]}, 3);
}

static void report_mnemonic(Image *image, const Statement *statement) {
  const MipsToken *word = statement->word;
  Suggestion suggestion = suggestion_for(word->text);
  suggestion_consider_keys(&suggestion, all_forms());
  bool may_be_label =
      statement->operand_count == 0 ||
      (statement->operands->label && (*statement->operands->label->text == '.' ||
                                      mips_is_mnemonic(statement->operands->label->text)));
  if (suggestion.best && (!may_be_label || strlen(word->text) > 4))
    image_report_misspelt(image, word->place, "instruction", word->text, suggestion.best);
  else
    image_error(image, word->place, "there is no instruction '%s'%s", word->text,
                may_be_label ? "; a label needs a ':' after it" : "");
}

static void report_operands(Image *image, const Statement *statement, const MipsForm *form) {
  for (int i = 0; i < statement->operand_count; i++) {
    const MipsToken *name = statement->operands[i].label;
    if (name && (*name->text == '$' ||
                 mips_register_number(arena_printf(image->arena, "$%s", name->text)) >= 0)) {
      mips_report_register(image, name);
      return;
    }
  }
  g_autoptr(GString) example = g_string_new(statement->word->text);
  for (const char *letter = form->letters; *letter; letter++)
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++)
      if (KINDS[kind].letter == *letter)
        g_string_append_printf(example, "%s %s", letter == form->letters ? "" : ",",
                               KINDS[kind].example);
  image_error(image, mips_statement_place(statement),
              "these operands do not fit '%s', which is written as in '%s'", statement->word->text,
              example->str);
}

void mips_encode(MipsAssembler *assembler, const Statement *statement) {
  Image *image = assembler->image;
  const char *name = mips_usual_mnemonic(image->arena, statement->word->text);
  const Operand *operands = statement->operands;
  const MipsForm *any = g_hash_table_lookup(all_forms(), name);
  const MipsForm *form = find_form(name, operands, statement->operand_count);
  if (form) {
    emit_form(assembler, form, operands);
  } else if (!any) {
    report_mnemonic(image, statement);
  } else if (mips_repeats_operand(image->arena, statement)) {
    const Operand three[] = {operands[0], operands[0], operands[1]};
    emit_form(assembler, find_form(name, three, 3), three);
  } else {
    report_operands(image, statement, any);
  }
}
