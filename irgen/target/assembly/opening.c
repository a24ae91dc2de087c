// The comment that opens a routine. Where a variable lives comes from its slot in the frame, and
// from the notes that LLVM leaves for a debugger. In optimised code those miss too many places to
// be used.
#include "irgen/target/assembly/annotate.h"

#include "irgen/upp/walk.h"

#include <string.h>

enum { MOST_PLACES = 4, MOST_VARIABLES = 40 };

const char *annotate_name(Arena *arena, const char *variable) {
  static const char *const ROLES[][2] = {{".last", "the bound of "},
                                         {".first", "the start of "},
                                         {".next", "the loop's own copy of "}};
  if (g_str_has_prefix(variable, "write."))
    return g_str_has_suffix(variable, "text") ? "the text to write" : "the index in that text";
  for (size_t i = 0; i < G_N_ELEMENTS(ROLES); i++)
    if (g_str_has_suffix(variable, ROLES[i][0]))
      return arena_printf(arena, "%s%.*s", ROLES[i][1], (int)strcspn(variable, "."), variable);
  return variable;
}

static void add_place(GHashTable *places, const char *variable, const char *place) {
  GPtrArray *list = g_hash_table_lookup(places, variable);
  if (!list)
    g_hash_table_insert(places, (char *)variable, list = g_ptr_array_new());
  if (!g_ptr_array_find_with_equal_func(list, place, g_str_equal, NULL))
    g_ptr_array_add(list, (char *)place);
}

static const char *place_at(const Annotator *annotator, int offset) {
  return frame_address(annotator->build->arena, &annotator->frame, offset);
}

// A frame pointer is spoken of as if it were set already, as the textbooks do.
static const char *place_on_entry(const Annotator *annotator, int offset) {
  const Target *target = annotator->build->settings.target;
  Frame frame = annotator->frame;
  if (strcmp(frame.base, target->convention->stack_pointer) == 0)
    frame.base_offset =
        target->convention->return_address_register ? 0 : target->machine.address_size;
  return frame_address(annotator->build->arena, &frame, offset);
}

// By source line and variable, as in "12 x": whether the line only reads the variable. Line 0
// stands for any that writes it.
static void note_use(GHashTable *uses, int line, const UppVariable *variable, bool is_read) {
  char *key = g_strdup_printf("%d %s", line, variable->name);
  bool only_reads =
      is_read && (!g_hash_table_contains(uses, key) || g_hash_table_lookup(uses, key));
  g_hash_table_insert(uses, key, GINT_TO_POINTER(only_reads));
}

static void note_read(UppExpr *expr, void *uses) {
  if (expr->kind == UPP_VARIABLE)
    note_use(uses, expr->position.line, expr->variable, true);
}

static void note_write(UppStmt *stmt, void *uses) {
  if (stmt->kind != UPP_ASSIGN)
    return;
  note_use(uses, stmt->position.line, stmt->assign.variable, false);
  note_use(uses, 0, stmt->assign.variable, false);
}

// `notes` has the latest for each variable. One that the line reads may have no place just there:
// LLVM may know its value, or keep it only where another variable is.
static void add_missing_places(const Annotator *annotator, int line, GHashTable *notes,
                               GHashTable *uses, GHashTable *places) {
  for (const UppVariable *variable = annotator->routine->variables;
       variable && variable->slot < MOST_VARIABLES; variable = variable->next) {
    g_autofree char *read = g_strdup_printf("%d %s", line, variable->name),
                    *written = g_strdup_printf("0 %s", variable->name);
    const AsmNote *note = g_hash_table_lookup(notes, variable->name);
    if (g_hash_table_lookup(uses, read) && g_hash_table_contains(uses, written) &&
        !(note && note->place))
      add_place(places, variable->name,
                note && note->is_constant ? "a constant" : "another's place");
  }
}

// The frame may spell a slot from one register, and the note from another.
static bool is_slot_already(const Annotator *annotator, const AsmNote *note) {
  for (guint i = 0; annotator->frame.pointer && i < annotator->frame.slots->len; i++)
    if (g_strcmp0(g_array_index(annotator->frame.slots, Slot, i).variable, note->variable) == 0)
      return asm_is_address(note->place);
  return false;
}

static void add_noted_places(const Annotator *annotator, GHashTable *places) {
  const UppRoutine *routine = annotator->routine;
  const char *name = routine == annotator->program->main ? "main" : routine->name;
  g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        notes = g_hash_table_new(g_str_hash, g_str_equal),
                        lines_seen = g_hash_table_new(NULL, NULL);
  upp_walk(routine->body, (UppVisitor){note_read, note_write, uses});
  for (const AsmLine *line = annotator->code->lines; line; line = line->next) {
    if (line->kind == ASM_LABEL && !g_str_has_prefix(line->word, ".Ltmp") && *line->word != '$')
      g_hash_table_remove_all(notes); // LLVM repeats those that hold, at the start of each block
    if (line->note && g_str_equal(line->note->routine, name)) {
      g_hash_table_insert(notes, (char *)line->note->variable, line->note);
      if (line->note->place && !is_slot_already(annotator, line->note))
        add_place(places, line->note->variable, line->note->place);
    }
    if (line->kind == ASM_INSTRUCTION && annotator->build->settings.level == LEVEL_G &&
        g_hash_table_add(lines_seen, GINT_TO_POINTER(line->position.line)))
      add_missing_places(annotator, line->position.line, notes, uses, places);
  }
}

// From each variable's name to its places, in the order of the code. A formal's first is where it
// arrives.
static GHashTable *find_places(const Annotator *annotator) {
  const UppRoutine *routine = annotator->routine;
  GHashTable *places =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  const UppVariable *formal = routine->variables;
  for (int i = 0, offset; i < routine->formal_count; i++, formal = formal->next) {
    const char *place = frame_argument_place(annotator->build->settings.target, formal, &offset);
    add_place(places, formal->name, place ? place : place_on_entry(annotator, offset));
  }
  for (guint i = 0; i < annotator->frame.slots->len; i++) {
    const Slot *slot = &g_array_index(annotator->frame.slots, Slot, i);
    if (slot->variable)
      add_place(places, slot->variable, place_at(annotator, slot->offset));
  }
  if (annotator->build->settings.level <= LEVEL_G && routine->body)
    add_noted_places(annotator, places);
  return places;
}

static void append_places(GString *out, const GPtrArray *places, guint first) {
  for (guint i = first; i < MIN(places->len, first + MOST_PLACES); i++) {
    const char *place = places->pdata[i];
    g_string_append_printf(out, "%s%s %s", i == first ? "" : " or ",
                           asm_is_address(place) ? "at" : "in", place);
  }
  g_string_append(out, places->len > first + MOST_PLACES ? " or elsewhere" : "");
}

static void describe_variable(const Annotator *annotator, const UppVariable *variable,
                              const GPtrArray *places, GString *out) {
  bool is_formal = variable->slot < annotator->routine->formal_count;
  if (!is_formal &&
      (annotator->build->settings.level > LEVEL_G || (!places && upp_is_temporary(variable))))
    return;
  g_string_append_printf(out, "\n# - %s ", annotate_name(annotator->build->arena, variable->name));
  if (is_formal)
    g_string_append_printf(out, "arrives %s %s", asm_is_address(places->pdata[0]) ? "at" : "in",
                           (char *)places->pdata[0]);
  int offset;
  bool stays = is_formal && places->len == 2 &&
               !frame_argument_place(annotator->build->settings.target, variable, &offset) &&
               strcmp(places->pdata[1], place_at(annotator, offset)) == 0;
  if (!places)
    g_string_append(out, "needs no place of its own");
  else if (stays && annotator->build->settings.level <= LEVEL_G)
    g_string_append_printf(out, ", which is %s once the frame is made", (char *)places->pdata[1]);
  else if (places->len > is_formal && annotator->build->settings.level <= LEVEL_G)
    append_places(g_string_append(out, is_formal ? ", then lives " : "lives "), places, is_formal);
}

// The result has a line only if it has a slot, since in registers it comes and goes.
static void describe_variables(const Annotator *annotator, GString *out) {
  g_autoptr(GHashTable) places = find_places(annotator);
  const UppRoutine *routine = annotator->routine;
  for (const UppVariable *variable = routine->variables;
       variable && variable->slot < MOST_VARIABLES; variable = variable->next) {
    GPtrArray *own = g_hash_table_lookup(places, variable->name);
    if (variable != routine->result || (own && asm_is_address(own->pdata[0])))
      describe_variable(annotator, variable, own, out);
  }
  if (routine->variable_count > MOST_VARIABLES)
    g_string_append_printf(out, "\n# - and %d more", routine->variable_count - MOST_VARIABLES);
}

static void describe_globals(const Annotator *annotator, GString *out) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (const AsmLine *line = annotator->code->lines;
       line && g_hash_table_size(seen) < MOST_VARIABLES; line = line->next)
    for (int i = 0; line->kind == ASM_INSTRUCTION && i < line->operand_count; i++) {
      const char *global = ir_global_of_symbol(line->operands[i].symbol);
      if (global && !asm_line_is(line, "la") && g_hash_table_add(seen, (char *)global))
        g_string_append_printf(out, "\n# - %s is global, at %s", global, line->operands[i].text);
    }
}

void annotate_opening(const Annotator *annotator) {
  const UppRoutine *routine = annotator->routine;
  const Convention *convention = annotator->build->settings.target->convention;
  const char *result = routine->result ? convention->result_registers[routine->result->sort] : NULL;
  g_autoptr(GString) text = g_string_new("# ");
  if (routine == annotator->program->main)
    g_string_append(text, "The main block.");
  else if (result)
    g_string_append_printf(text, "The function %s. Its result leaves in %s.", routine->name,
                           result);
  else
    g_string_append_printf(text, "The %s %s.",
                           annotator->build->settings.level == LEVEL_3 ? "routine" : "procedure",
                           routine->name);
  describe_variables(annotator, text);
  describe_globals(annotator, text);
  AsmLine *opening = asm_lines(annotator->build->arena, "%s", text->str);
  opening->position = routine->position;
  asm_insert(&annotator->code->lines, opening);
}
