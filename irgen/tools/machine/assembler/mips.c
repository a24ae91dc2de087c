// Lays the statements out at MARS's addresses, and then fills in those of the labels.
#include "irgen/tools/machine/assembler/mips.h"

#include "frontend/support/spelling.h"
#include "irgen/target/mips/registers.h"

typedef struct {
  GByteArray *segment;
  guint offset;
  FixKind kind;
  const Unit *unit;
  const MipsToken *label;
  int64_t addend;
} Fix;

Place mips_statement_place(const Statement *statement) {
  Place place = statement->first->place;
  if (statement->first->use.source)
    return statement->first->use;
  place.range.end = statement->end[-1].place.range.end;
  return place;
}

void mips_report_register(Image *image, const MipsToken *name) {
  const char *typed = arena_printf(image->arena, "$%s", name->text + (*name->text == '$'));
  Suggestion suggestion = suggestion_for(typed);
  for (int number = 0; number < MIPS_REGISTER_COUNT; number++)
    suggestion_consider(&suggestion, mips_register_name(number));
  bool is_plain =
      suggestion.best && (suggestion.distance == 0 || !g_ascii_isdigit(typed[strlen(typed) - 1]));
  image_report_misspelt(image, name->place, "register", name->text,
                        is_plain ? suggestion.best : NULL);
}

void mips_refuse_floats(MipsAssembler *assembler, Place place) {
  if (!assembler->passes_floats && !assembler->has_refused_floats)
    image_error(assembler->image, place,
                "ppc's machine has no floating point; run this program in SPIM or MARS");
  assembler->has_refused_floats = true;
}

// `here` is the address of the instruction.
static uint32_t part_of(uint32_t value, FixKind kind, uint32_t here) {
  switch (kind) {
  case FIX_BRANCH:
    return (value - here - 4) >> 2 & 0xFFFF;
  case FIX_JUMP:
    return value >> 2 & 0x3FFFFFF;
  case FIX_HIGH:
    return value >> 16;
  case FIX_HIGH_BEFORE_SIGNED:
    return (value + 0x8000) >> 16;
  case FIX_LOW:
    return value & 0xFFFF;
  case FIX_WORD:
    return value;
  }
  __builtin_unreachable();
}

void mips_emit(MipsAssembler *assembler, uint32_t word, const Operand *value, FixKind kind) {
  if (value && value->label)
    g_array_append_val(assembler->fixes, ((Fix){assembler->segment, assembler->segment->len, kind,
                                                assembler->unit, value->label, value->number}));
  else if (value)
    word |= part_of((uint32_t)value->number, kind, 0);
  g_byte_array_append(assembler->segment, (const guint8 *)&word, sizeof word);
}

static void report_missing(Image *image, const Fix *fix) {
  const MipsToken *name = fix->label;
  bool is_register = *name->text == '$' ||
                     mips_register_number(arena_printf(image->arena, "$%s", name->text)) >= 0;
  if (fix->unit->is_generated)
    image->error_count += !complain("no file of assembly has the label '%s'",
                                    g_str_equal(name->text, USER_MAIN_LABEL) ? "main" : name->text);
  else if (is_register)
    mips_report_register(image, name);
  else
    image_report_unknown(image, name->place, name->text, (const char *[]){NULL});
}

static void apply_fix(Image *image, const Fix *fix, const Label *label) {
  uint32_t value = (uint32_t)((int64_t)label->address + fix->addend), word;
  int64_t distance = (int64_t)value - (TEXT_START + fix->offset + 4);
  if (fix->kind <= FIX_JUMP && !label->is_code)
    image_error(image, fix->label->place, "'%s' is a label of data, not of code", label->name);
  else if (fix->kind == FIX_BRANCH && distance / 4 != (int16_t)(distance / 4))
    image_error(image, fix->label->place, "'%s' is too far for a branch; use 'j'", label->name);
  memcpy(&word, fix->segment->data + fix->offset, sizeof word);
  word |= part_of(value, fix->kind, TEXT_START + fix->offset);
  memcpy(fix->segment->data + fix->offset, &word, sizeof word);
}

// A missing label is reported at its first use only.
static void apply_fixes(Image *image, const GArray *fixes) {
  g_autoptr(GHashTable) missing = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < fixes->len; i++) {
    const Fix *fix = &g_array_index(fixes, Fix, i);
    Label *label = image_find_label(image, fix->unit, fix->label->text);
    if (label)
      apply_fix(image, fix, label);
    else if (g_hash_table_add(missing, (char *)fix->label->text))
      report_missing(image, fix);
    if (label && fix->unit->is_generated)
      label->joined_name = fix->label->text;
  }
}

void mips_define_label(MipsAssembler *assembler, const MipsToken *name, uint64_t address) {
  Image *image = assembler->image;
  Label *label = image_define(image, (Label){name->text, assembler->unit, address,
                                             address < DATA_BASE, .place = name->place});
  if (!label)
    image_error(image, name->place, "the label '%s' is already on line %d", name->text,
                image_own_label(image, assembler->unit, name->text)->place.range.begin.line);
  else if (address == DATA_BASE + image->data->len)
    g_ptr_array_add(assembler->open_labels, label);
}

static bool uses_floats(const Statement *statement) {
  const char *word = statement->word->text;
  bool uses =
      g_str_has_prefix(word, "bc1") || g_str_equal(word, "movf") || g_str_equal(word, "movt");
  for (int i = 0; i < statement->operand_count; i++)
    uses |= statement->operands[i].kind == OPERAND_FLOAT;
  return uses;
}

// A list of data may go on over lines, and such a line may start with a label's name.
static void continue_list(MipsAssembler *assembler, const Statement *statement) {
  if (statement->word)
    mips_obey_directive(assembler, assembler->list,
                        &(Statement){.operands = &(Operand){OPERAND_VALUE, statement->word,
                                                            .label = statement->word, .count = 1},
                                     1,
                                     statement->first,
                                     statement->end});
  mips_obey_directive(assembler, assembler->list, statement);
}

static void add_instruction(MipsAssembler *assembler, const Statement *statement) {
  Image *image = assembler->image;
  if (uses_floats(statement)) {
    mips_refuse_floats(assembler, statement->word->place);
    return;
  }
  if (assembler->segment == image->data && mips_is_mnemonic(statement->word->text)) {
    image_error(image, statement->word->place,
                "an instruction cannot stand among data; put '.text' before it");
    assembler->segment = image->text;
  }
  g_array_append_val(image->spans, ((Span){TEXT_START + image->text->len, assembler->unit,
                                           mips_statement_place(statement)}));
  mips_encode(assembler, statement);
}

static void add_statement(MipsAssembler *assembler, const Statement *statement) {
  Image *image = assembler->image;
  const MipsToken *word = statement->word;
  bool names_datum = word && assembler->segment == image->data &&
                     g_strcmp0(assembler->list, ".word") == 0 && !mips_is_mnemonic(word->text) &&
                     !(statement->operand_count && *statement->operands->token->text == '.');
  if (word && statement->is_label)
    mips_define_label(assembler, word,
                      (assembler->segment == image->text ? TEXT_START : DATA_BASE) +
                          assembler->segment->len);
  else if (word && *word->text == '.')
    mips_obey_directive(assembler, word->text, statement);
  else if (word && !names_datum)
    add_instruction(assembler, statement);
  else if (assembler->list && (word || statement->operand_count))
    continue_list(assembler, statement);
  else if (statement->operand_count)
    image_error(image, statement->first->place, "a value needs a directive, such as '.word'");
}

void mips_assemble_statements(Image *image, const GPtrArray *statements, bool passes_floats) {
  g_autoptr(GArray) fixes = g_array_new(false, false, sizeof(Fix));
  g_autoptr(GPtrArray) open_labels = g_ptr_array_new();
  MipsAssembler assembler = {image, .fixes = fixes, .open_labels = open_labels,
                             .passes_floats = passes_floats};
  memset(g_byte_array_set_size(image->data, DATA_START - DATA_BASE)->data, 0, image->data->len);
  for (guint i = 0; i < image->units->len; i++) {
    const GArray *list = statements->pdata[i];
    assembler.unit = image->units->pdata[i];
    assembler.segment = image->text;
    assembler.list = NULL;
    for (guint j = 0; j < list->len && image->text->len < TEXT_END - TEXT_START - 64; j++)
      add_statement(&assembler, &g_array_index(list, Statement, j));
    g_array_append_val(image->spans,
                       ((Span){TEXT_START + image->text->len, .unit = assembler.unit}));
    g_byte_array_append(image->text, (const guint8[4]){0}, 4);
    g_byte_array_append(image->data, (const guint8[4]){0}, -image->data->len % 4);
    g_ptr_array_set_size(open_labels, 0);
  }
  if (image->text->len >= TEXT_END - TEXT_START - 64)
    image->error_count +=
        !complain("the code passes the limit of %d MB", (TEXT_END - TEXT_START) >> 20);
  else
    apply_fixes(image, fixes);
}

GPtrArray *mips_read_units(Image *image) {
  GPtrArray *statements = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint i = 0; i < image->units->len; i++)
    g_ptr_array_add(statements, mips_read(image, image->units->pdata[i]));
  return statements;
}

void mips_assemble(Image *image) {
  g_autoptr(GPtrArray) statements = mips_read_units(image);
  mips_assemble_statements(image, statements, false);
}
