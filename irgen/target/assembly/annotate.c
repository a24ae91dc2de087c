// Names what each load and store touches.
#include "irgen/target/assembly/annotate.h"

#include "irgen/upp/walk.h"

#include <string.h>

// An operand that is plain enough to quote, or else dots.
static const char *brief(Arena *arena, const UppExpr *expr);

static const char *element_text(Arena *arena, const UppAccess *access) {
  int offset = upp_index_offset(access);
  const char *index =
      access->index ? brief(arena, access->index) : arena_printf(arena, "%d", offset);
  if (access->index && offset != 0 && *index != '.')
    index = arena_printf(arena, "%s %c %d", index, offset < 0 ? '-' : '+', ABS(offset));
  return arena_printf(arena, "%s[%s]", brief(arena, access->array), index);
}

static const char *brief(Arena *arena, const UppExpr *expr) {
  enum { DEEPEST = 4 };
  if (upp_expr_node_count((UppExpr *)expr) > DEEPEST)
    return "...";
  if (expr->kind == UPP_LOAD)
    return element_text(arena, &expr->access);
  if (upp_is_constant(expr))
    return arena_printf(arena, "%d", expr->constant);
  return expr->kind == UPP_VARIABLE && !upp_is_temporary(expr->variable) ? expr->variable->name
                                                                         : "...";
}

static char *key_of(Position position, int shift) {
  return g_strdup_printf("%d:%d", position.line, position.column + shift);
}

// An access's code has its column, and the code of its check has the next one. An operator that
// has absorbed a load has column 0.
static void note_access(const Annotator *annotator, const UppAccess *access, Position position) {
  Arena *arena = annotator->build->arena;
  if (position.column == 0 || annotator->program->is_course_dialect)
    return;
  const char *text = element_text(arena, access);
  g_hash_table_insert(annotator->elements, key_of(position, 0), (char *)text);
  char *whole_line = key_of(position, -position.column);
  const char *other = g_hash_table_lookup(annotator->elements, whole_line);
  g_hash_table_insert(annotator->elements, whole_line,
                      (char *)(other && strcmp(other, text) != 0 ? "an element" : text));
  g_hash_table_insert(annotator->elements, key_of(position, 1),
                      arena_printf(arena, "the length of %s", brief(arena, access->array)));
}

static void note_load(UppExpr *expr, void *annotator) {
  if (expr->kind == UPP_LOAD)
    note_access(annotator, &expr->access, expr->position);
  if (expr->kind == UPP_LENGTH) // under column -1
    g_hash_table_insert(((Annotator *)annotator)->elements,
                        key_of(expr->position, -1 - expr->position.column), "a length");
}

static void note_store(UppStmt *stmt, void *annotator) {
  if (stmt->kind == UPP_STORE)
    note_access(annotator, &stmt->store.access, stmt->position);
}

static bool is_call(const AsmLine *line) {
  return asm_line_is_among(line, " jal calll callq bl ");
}

// Names the argument of the call that goes in `reg`, or else `offset` above the stack pointer.
static const char *argument_in(const Annotator *annotator, const AsmLine *call, const char *reg,
                               int offset) {
  enum { MOST_FORMALS = 100 };
  const char *symbol = call && is_call(call) ? call->operands->symbol : NULL;
  const UppRoutine *callee = symbol ? g_hash_table_lookup(annotator->routines, symbol) : NULL;
  if (!callee || (reg && callee->formal_count == 1))
    return NULL;
  for (const UppVariable *formal = callee->variables;
       formal && formal->slot < MIN(callee->formal_count, MOST_FORMALS); formal = formal->next) {
    int at;
    const char *place = frame_argument_place(annotator->build->settings.target, formal, &at);
    if (reg ? g_strcmp0(place, reg) == 0 : !place && at == offset)
      return arena_printf(annotator->build->arena, "argument %s of %s", formal->name, callee->name);
  }
  return NULL;
}

// Names the argument that lies `offset` above the stack pointer. Each push on the way to the next
// call moves it further up.
static const char *argument_at(const Annotator *annotator, const AsmLine *line, int offset) {
  enum { FARTHEST = 100 };
  const Target *target = annotator->build->settings.target;
  for (int distance = 0; (line = line->next) && !is_call(line); distance++) {
    if (distance == FARTHEST)
      return NULL;
    offset += asm_line_is_among(line, " pushl pushq ") ? target->machine.address_size : 0;
  }
  return argument_in(annotator, line, NULL, offset);
}

// Names the argument that a move puts in its register, for a call of several that closely follows.
static const char *argument_moved(const Annotator *annotator, const AsmLine *move) {
  const char *reg = move->operands->reg;
  const AsmLine *line = move->next;
  for (int moves = 0;
       line && (line->kind == ASM_HIDDEN || (asm_line_is(line, "move") && moves++ < 4));
       line = line->next)
    if (line->kind != ASM_HIDDEN && strcmp(line->operands->reg, reg) == 0)
      return NULL;
  return argument_in(annotator, line, reg, 0);
}

const char *annotate_runtime_argument(const char *callee, int rank, bool has_place) {
  static const struct {
    const char *callee, *own[3];
  } CALLEES[] = {{"ppc_read_integer", {NULL}},
                 {"ppc_read_digits", {NULL}},
                 {"ppc_alloc", {"the length", "0: booleans, 1: integers, 2: arrays, 3: bytes"}},
                 {"ppc_alloc_bytes", {"the length", "3: bytes"}},
                 {"ppc_fail_index", {"the array", "the index"}},
                 {"ppc_fail_division", {"the dividend"}}};
  for (size_t i = 0; i < G_N_ELEMENTS(CALLEES); i++) {
    int own_count = (int)g_strv_length((char **)CALLEES[i].own);
    if (strcmp(callee, CALLEES[i].callee) != 0 || rank > own_count + has_place)
      continue;
    if (rank < own_count)
      return CALLEES[i].own[rank];
    return rank == own_count + has_place ? "the line, for an error"
                                         : "the source's text, for an error";
  }
  return NULL;
}

static int compare_with_slot(const void *offset, const void *slot) {
  return ((const Slot *)slot)->offset - *(const int *)offset;
}

// A spilled variable has a note just after its spill.
static const char *spilled(const Annotator *annotator, const AsmOperand *address,
                           GHashTable *spills) {
  const char *variable = g_hash_table_lookup(spills, address->text);
  return variable && *variable ? annotate_name(annotator->build->arena, variable) : "a temporary";
}

static const char *name_in_frame(const Annotator *annotator, const AsmOperand *address,
                                 GHashTable *spills) {
  const Frame *frame = &annotator->frame;
  int offset;
  bool is_in_frame = frame_holds(frame, address, annotator->base_offset, &offset);
  const Slot *slot =
      is_in_frame && frame->slots->len
          ? bsearch(&offset, frame->slots->data, frame->slots->len, sizeof(Slot), compare_with_slot)
          : NULL;
  if (!slot)
    return NULL;
  if (slot->variable)
    return annotate_name(annotator->build->arena, slot->variable);
  if (g_str_has_prefix(slot->contents, "return address"))
    return "the return address";
  return g_str_has_prefix(slot->contents, "spilled") ? spilled(annotator, address, spills)
                                                     : slot->contents;
}

static const char *name_operand(const Annotator *annotator, const AsmLine *line,
                                const AsmOperand *operand, GHashTable *spills) {
  const char *global = ir_global_of_symbol(operand->symbol);
  if (global || operand->symbol || !operand->is_address)
    return global;
  const char *stack_pointer = annotator->build->settings.target->convention->stack_pointer;
  bool is_from_top = strcmp(operand->reg, stack_pointer) == 0;
  if (is_from_top || strcmp(operand->reg, annotator->frame.base) == 0 ||
      g_strcmp0(operand->reg, annotator->frame.pointer) == 0) {
    const char *name = name_in_frame(annotator, operand, spills);
    return name || !is_from_top ? name : argument_at(annotator, line, (int)operand->number);
  }
  g_autofree char *key = key_of(line->position, 0);
  const char *element = g_hash_table_lookup(annotator->elements, key);
  bool is_length = element && g_str_has_prefix(element, "the length");
  g_autofree char *length_key = key_of(line->position, -1);
  if (operand->number == -4 && line->position.column == 0)
    return g_hash_table_contains(annotator->elements, length_key) ? "a length" : "in an array";
  return element && (operand->number == -4 || !is_length) ? element : "an element";
}

// From a spill slot's address to its variable, or to "" if several share it.
static GHashTable *find_spills(const AsmPart *code) {
  GHashTable *spills = g_hash_table_new(g_str_hash, g_str_equal);
  for (const AsmLine *line = code->lines; line; line = line->next) {
    if (!line->note || !line->note->place)
      continue;
    const char *other = g_hash_table_lookup(spills, line->note->place);
    bool is_shared = other && strcmp(other, line->note->variable) != 0;
    g_hash_table_insert(spills, (char *)line->note->place,
                        (char *)(is_shared ? "" : line->note->variable));
  }
  return spills;
}

// With no frame pointer, the unwinding directives say how far the base has moved.
static void follow_base(Annotator *annotator, const AsmLine *line) {
  if (annotator->frame.syntax->has_brackets ||
      strcmp(annotator->frame.base, annotator->build->settings.target->convention->stack_pointer) !=
          0)
    return;
  if (asm_line_is(line, ".cfi_def_cfa_offset"))
    annotator->base_offset = (int)line->operands[0].number;
  if (asm_line_is(line, ".cfi_adjust_cfa_offset"))
    annotator->base_offset += (int)line->operands[0].number;
}

// On Arm: a pair of registers, or an access that also moves the stack pointer.
static bool touches_two_places(const AsmLine *line) {
  return asm_line_is_among(line, " ldp stp ") ||
         (line->operand_count > 1 && g_str_has_prefix(line->operands[1].text, "[sp") &&
          (line->operand_count > 2 || g_str_has_suffix(line->operands[1].text, "!")));
}

static void name_accesses(Annotator *annotator) {
  annotator->base_offset = annotator->frame.base_offset;
  g_autoptr(GHashTable) spills = find_spills(annotator->code);
  for (AsmLine *line = annotator->code->lines; line; line = line->next) {
    follow_base(annotator, line);
    if (line->kind != ASM_INSTRUCTION || g_str_has_prefix(line->word, "lea") ||
        touches_two_places(line))
      continue;
    const char *name = NULL;
    for (int i = 0; i < line->operand_count && !name && !asm_line_is(line, "la"); i++)
      name = name_operand(annotator, line, &line->operands[i], spills);
    bool is_argument = asm_line_is_among(line, " pushl pushq ") &&
                       line->position.line > annotator->routine->position.line;
    const char *argument = is_argument ? argument_at(annotator, line, 0) : NULL;
    if (asm_line_is(line, "move"))
      argument = argument_moved(annotator, line);
    if (name && argument)
      name = arena_printf(annotator->build->arena, "%s, as %s", name, argument);
    line->comment = name ? name : argument ? argument : line->comment;
  }
}

// The head of a loop that counts follows the setting of its counter. LLVM's own markers stand
// anywhere.
static bool is_inside_statement(const AsmLine *label) {
  return strstr(label->word, ".for") || strstr(label->word, ".write") ||
         g_str_has_prefix(label->word + strspn(label->word, ".L$"), "tmp");
}

// LLVM gives no line to an instruction that only makes a constant. It belongs to what follows.
static void place_constants(AsmPart *code) {
  AsmLine *first = NULL;
  for (AsmLine *line = code->lines; line; line = line->next) {
    bool is_start_up = line->position.line == 0 && is_call(line);
    if ((line->kind == ASM_LABEL && !is_inside_statement(line)) || is_start_up)
      first = NULL;
    if (line->kind != ASM_INSTRUCTION || is_start_up)
      continue;
    if (line->position.line == 0) {
      first = first ? first : line;
      continue;
    }
    for (; first && first != line; first = first->next)
      first->position.line = line->position.line;
    first = NULL;
  }
}

// LLVM gives the next line the instruction that pops a call's arguments.
static void place_pops(AsmPart *code) {
  const AsmLine *previous = NULL;
  for (AsmLine *line = code->lines; line; line = line->next) {
    if (previous && is_call(previous) && asm_line_is_among(line, " addl addq ") &&
        g_str_has_suffix(line->operands[1].text, "sp"))
      line->position = previous->position;
    previous = line->kind == ASM_INSTRUCTION ? line : previous;
  }
}

void annotate_assembly(const Build *build, Assembly *assembly, const Facts *facts,
                       GHashTable *frame_layouts) {
  const UppProgram *program = facts->program;
  g_autoptr(GHashTable) routines = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) elements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Annotator annotator = {build, program, routines, .elements = elements};
  bool is_beside_libc = settings_are_beside_libc(&build->settings);
  for (UppRoutine *routine = program->routines; routine; routine = routine->next) {
    const char *symbol = ir_routine_symbol(build->arena, facts, routine, is_beside_libc);
    g_hash_table_insert(routines, (char *)symbol,
                        (void *)frame_routine_as_called(build, routine, symbol));
  }
  upp_walk_program(program, (UppVisitor){note_load, note_store, &annotator});
  for (AsmPart *part = assembly->parts; part; part = part->next) {
    annotator.routine =
        part->function && !part->is_runtime ? g_hash_table_lookup(routines, part->function) : NULL;
    part->routine =
        part->function && !part->is_runtime ? ir_routine_of_symbol(part->function) : NULL;
    if (!annotator.routine)
      continue;
    annotator.code = part;
    annotator.frame =
        frame_read(build, annotator.routine, part,
                   frame_layouts ? g_hash_table_lookup(frame_layouts, part->function) : NULL);
    place_constants(part);
    place_pops(part);
    name_accesses(&annotator);
    annotate_opening(&annotator);
    g_array_unref(annotator.frame.slots);
  }
}
