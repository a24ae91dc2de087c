// The directives of SPIM and MARS: segments, data and alignment.
#include "irgen/tools/machine/assembler/mips.h"

#include "frontend/support/spelling.h"

typedef struct Directive Directive;
struct Directive {
  const char *name;
  // Returns false if the operands are wrong.
  bool (*obey)(MipsAssembler *assembler, const Directive *directive, const Statement *statement);
  int size; // of each datum; for a string, of the zero after it
  const char *example;
};

static bool has_numbers(const Statement *statement, int first, int count) {
  bool fit = statement->operand_count == first + count;
  for (int i = first; fit && i < first + count; i++)
    fit = statement->operands[i].kind == OPERAND_VALUE && !statement->operands[i].label &&
          statement->operands[i].number >= 0;
  return fit;
}

static bool has_room(const MipsAssembler *assembler, const Statement *statement, int64_t size) {
  return assembler->segment->len + size <= MARS_DATA_END - DATA_BASE ||
         image_error(assembler->image, mips_statement_place(statement),
                     "the data passes the limit of %d MB", (MARS_DATA_END - DATA_BASE) >> 20);
}

static void add_zeros(GByteArray *segment, guint count) {
  guint start = segment->len;
  if (count)
    memset(g_byte_array_set_size(segment, start + count)->data + start, 0, count);
}

// The labels just before an aligned datum move with it.
static void align(const MipsAssembler *assembler, guint alignment) {
  add_zeros(assembler->segment, -assembler->segment->len % alignment);
  for (guint i = 0; i < assembler->open_labels->len; i++)
    ((Label *)assembler->open_labels->pdata[i])->address = DATA_BASE + assembler->segment->len;
}

static bool is_in_data(const MipsAssembler *assembler, const Statement *statement) {
  return assembler->segment == assembler->image->data ||
         image_error(assembler->image, statement->first->place,
                     "data cannot stand among instructions; put '.data' before it");
}

static bool add_numbers(MipsAssembler *assembler, const Directive *directive,
                        const Statement *statement) {
  if (!is_in_data(assembler, statement))
    return true;
  align(assembler, assembler->aligns ? (guint)directive->size : 1);
  for (int i = 0; i < statement->operand_count; i++) {
    const Operand *value = &statement->operands[i];
    if (value->kind != OPERAND_VALUE || value->count < 1 || (value->label && directive->size < 4))
      return false;
    if (!has_room(assembler, statement, value->count * directive->size))
      return true;
    for (int64_t copy = 0; copy < value->count; copy++)
      if (value->label)
        mips_emit(assembler, 0, value, FIX_WORD);
      else
        g_byte_array_append(assembler->segment, (const guint8 *)&value->number,
                            (guint)directive->size);
  }
  return true;
}

static bool add_strings(MipsAssembler *assembler, const Directive *directive,
                        const Statement *statement) {
  for (int i = 0; i < statement->operand_count && is_in_data(assembler, statement); i++) {
    const MipsToken *string = statement->operands[i].token;
    if (statement->operands[i].kind != OPERAND_STRING)
      return false;
    if (has_room(assembler, statement, string->number))
      g_byte_array_append(assembler->segment, (const guint8 *)string->bytes,
                          (guint)(string->number + directive->size));
  }
  return true;
}

static bool add_space(MipsAssembler *assembler, const Directive *directive,
                      const Statement *statement) {
  (void)directive;
  if (!has_numbers(statement, 0, 1))
    return false;
  if (is_in_data(assembler, statement) &&
      has_room(assembler, statement, statement->operands->number))
    add_zeros(assembler->segment, (guint)statement->operands->number);
  return true;
}

// `.align 0` turns off the alignment that `.word` and `.half` make by themselves.
static bool obey_align(MipsAssembler *assembler, const Directive *directive,
                       const Statement *statement) {
  (void)directive;
  if (!has_numbers(statement, 0, 1) || statement->operands->number > 16)
    return false;
  assembler->aligns &= statement->operands->number > 0;
  if (assembler->segment == assembler->image->data)
    align(assembler, 1U << statement->operands->number);
  return true;
}

// An address may only skip forwards.
static bool change_segment(MipsAssembler *assembler, const Directive *directive,
                           const Statement *statement) {
  bool is_text = strcmp(directive->name, ".text") == 0;
  GByteArray *segment = is_text ? assembler->image->text : assembler->image->data;
  assembler->segment = segment;
  assembler->aligns = true;
  if (statement->operand_count == 0)
    return true;
  if (!has_numbers(statement, 0, 1))
    return false;
  int64_t offset = statement->operands->number - (is_text ? TEXT_START : DATA_BASE);
  bool is_first_data = !is_text && segment->len == DATA_START - DATA_BASE;
  if (is_first_data && offset >= assembler->extern_size && offset < segment->len)
    g_byte_array_set_size(segment, (guint)offset);
  else if (offset < segment->len || (is_text && offset % 4))
    image_error(assembler->image, statement->operands->token->place,
                "ppc's machine cannot place %s at this address", is_text ? "code" : "data");
  else if (has_room(assembler, statement, offset - segment->len))
    add_zeros(segment, (guint)offset - segment->len);
  return true;
}

// Such data lies below all other, around $gp.
static bool add_extern(MipsAssembler *assembler, const Directive *directive,
                       const Statement *statement) {
  (void)directive;
  if (!has_numbers(statement, 1, 1) || !statement->operands->label ||
      statement->operands[1].number > DATA_START - DATA_BASE - assembler->extern_size)
    return false;
  mips_define_label(assembler, statement->operands->label, DATA_BASE + assembler->extern_size);
  assembler->extern_size += ((guint)statement->operands[1].number + 3) / 4 * 4;
  return true;
}

static bool refuse_floats(MipsAssembler *assembler, const Directive *directive,
                          const Statement *statement) {
  (void)directive;
  mips_refuse_floats(assembler, statement->first->place);
  return true;
}

static bool refuse_kernel(MipsAssembler *assembler, const Directive *directive,
                          const Statement *statement) {
  image_error(assembler->image, statement->first->place,
              "ppc's machine runs no exception handler, so it has no '%s'", directive->name);
  return true;
}

// Those with no function say nothing that the machine needs.
static const Directive DIRECTIVES[] = {{".word", add_numbers, 4, "1, 2, label, 0:10"},
                                       {".half", add_numbers, 2, "1, 2, 0:10"},
                                       {".byte", add_numbers, 1, "1, 'a', 0:10"},
                                       {".ascii", add_strings, 0, "\"text\""},
                                       {".asciiz", add_strings, 1, "\"text\""},
                                       {".space", add_space, 0, "40"},
                                       {".align", obey_align, 0, "2"},
                                       {".text", change_segment, 0, "0x00400000"},
                                       {".data", change_segment, 0, "0x10010000"},
                                       {".rdata", change_segment, 0, "0x10010000"},
                                       {".sdata", change_segment, 0, "0x10010000"},
                                       {".extern", add_extern, 0, "name 4"},
                                       {".comm", add_extern, 0, "name 4"},
                                       {".lcomm", add_extern, 0, "name 4"},
                                       {".float", refuse_floats, 4, ""},
                                       {".double", refuse_floats, 8, ""},
                                       {".ktext", refuse_kernel, 0, ""},
                                       {".kdata", refuse_kernel, 0, ""},
                                       {.name = ".globl"},
                                       {.name = ".global"},
                                       {.name = ".set"},
                                       {.name = ".ent"},
                                       {.name = ".end"},
                                       {.name = ".frame"},
                                       {.name = ".mask"},
                                       {.name = ".fmask"},
                                       {.name = ".file"},
                                       {.name = ".loc"}};

void mips_obey_directive(MipsAssembler *assembler, const char *name, const Statement *statement) {
  Suggestion suggestion = suggestion_for(name);
  for (const Directive *each = DIRECTIVES; each < DIRECTIVES + G_N_ELEMENTS(DIRECTIVES); each++) {
    if (g_ascii_strcasecmp(each->name, name) != 0) {
      suggestion_consider(&suggestion, each->name);
      continue;
    }
    if (each->obey && !each->obey(assembler, each, statement))
      image_error(assembler->image, mips_statement_place(statement),
                  "'%s' is written as in '%s %s'", each->name, each->name, each->example);
    bool is_list =
        each->obey == add_numbers || each->obey == add_strings || each->obey == refuse_floats;
    assembler->list = is_list ? each->name : NULL;
    if (each->obey && each->obey != obey_align && (!is_list || statement->operand_count > 0))
      g_ptr_array_set_size(assembler->open_labels, 0);
    return;
  }
  image_report_misspelt(assembler->image, statement->first->place, "directive", name,
                        suggestion.best);
}
