// Completes a parsed program, in which nothing has its sort yet.
#include "irgen/upp/reader.h"

#include "irgen/upp/scale.h"
#include "irgen/upp/sorts.h"
#include "irgen/upp/walk.h"

// In the course's dialect everything is a word, so a conversion goes wherever another sort is due.
static void convert(const UppReader *reader, UppExpr **place, UppSort sort) {
  if (!reader->program->is_course_dialect || (*place)->sort == sort)
    return;
  if ((*place)->sort != UPP_WORD && sort != UPP_WORD)
    convert(reader, place, UPP_WORD);
  *place = upp_convert(reader->arena, *place, sort);
}

static void convert_to_word(UppExpr **place, void *reader) {
  convert(reader, place, UPP_WORD);
}

static void convert_to_flag(UppExpr **place, void *reader) {
  convert(reader, place, UPP_FLAG);
}

// Now that the element's size is known, an index in bytes can count elements. It stays in bytes
// only where the text's own arithmetic is the machine's: unchecked, with 32-bit addresses.
static void complete_access(const UppReader *reader, UppAccess *access, bool needs_index) {
  const UppProgram *program = reader->program;
  int shift = upp_sort_shift(program->machine, access->element);
  convert(reader, &access->array, UPP_ADDRESS);
  bool may_count_bytes = program->machine.address_size == 4 && !access->is_checked && !needs_index;
  if (access->shift || program->is_course_dialect || (access->index && may_count_bytes))
    return;
  access->shift = shift;
  if (access->index)
    access->index = upp_unscale(reader->arena, access->index, shift);
}

static void refuse_linear(UppExpr **place, void *context) {
  const UppReader *reader = context;
  if ((*place)->kind == UPP_LINEAR)
    diagnostics_error(reader->diagnostics, (Range){(*place)->position, (*place)->position},
                      "'linear' can only be the index of an unchecked access");
}

static void refuse_misplaced_linear(UppReader *reader, UppAccess *access) {
  if (access->index && access->is_checked)
    refuse_linear(&access->index, reader);
}

static void complete_expr(UppExpr **place, void *reader) {
  UppExpr *expr = *place;
  upp_each_operand(expr, complete_expr, reader);
  bool is_logical = upp_is_unary(expr, UPP_NOT) ||
                    (expr->kind == UPP_BINARY && operator_is_logical(expr->binary.op));
  if (expr->kind == UPP_LOAD || expr->kind == UPP_VALID) {
    complete_access(reader, &expr->access, expr->kind == UPP_VALID);
    refuse_misplaced_linear(reader, &expr->access);
  } else {
    upp_each_operand(expr, is_logical ? convert_to_flag : convert_to_word, reader);
    upp_each_operand(expr, refuse_linear, reader);
  }
  upp_summarise(expr);
}

static void complete_stmt(UppStmt **place, void *reader) {
  UppStmt *stmt = *place;
  upp_each_part(stmt, complete_expr, complete_stmt, reader);
  if (stmt->kind == UPP_STORE) {
    complete_access(reader, &stmt->store.access, false);
    refuse_misplaced_linear(reader, &stmt->store.access);
  }
  if (stmt->kind == UPP_STORE || stmt->kind == UPP_ASSIGN) {
    UppExpr **value = stmt->kind == UPP_STORE ? &stmt->store.value : &stmt->assign.value;
    convert_to_word(value, reader);
    refuse_linear(value, reader);
  } else if (upp_condition(stmt)) {
    convert_to_flag(upp_condition(stmt), reader);
  }
}

// Finds the locals that may be read before they are assigned. What an arm or a loop assigns counts
// only inside it.
typedef struct {
  bool *is_assigned, *needs_zero; // by slot
  GArray *assigned_slots;         // in the order of their assignments
} FirstUses;

static void note_read(UppExpr **place, void *context) {
  FirstUses *uses = context;
  const UppExpr *expr = *place;
  if (expr->kind == UPP_VARIABLE && !expr->variable->is_global)
    uses->needs_zero[expr->variable->slot] |= !uses->is_assigned[expr->variable->slot];
  upp_each_operand(*place, note_read, uses);
}

static void note_assignments(UppStmt **place, void *context);

static void note_inner_assignments(UppStmt **place, void *context) {
  FirstUses *uses = context;
  guint outer_count = uses->assigned_slots->len;
  note_assignments(place, uses);
  for (guint i = outer_count; i < uses->assigned_slots->len; i++)
    uses->is_assigned[g_array_index(uses->assigned_slots, int, i)] = false;
  g_array_set_size(uses->assigned_slots, outer_count);
}

static void note_assignments(UppStmt **place, void *context) {
  FirstUses *uses = context;
  UppStmt *stmt = *place;
  upp_each_part(stmt, note_read,
                stmt->kind == UPP_BLOCK ? note_assignments : note_inner_assignments, uses);
  const UppVariable *target = stmt->kind == UPP_ASSIGN ? stmt->assign.variable : NULL;
  if (target && !target->is_global && !uses->is_assigned[target->slot]) {
    uses->is_assigned[target->slot] = true;
    g_array_append_val(uses->assigned_slots, target->slot);
  }
}

static void zero_where_needed(Arena *arena, UppRoutine *routine) {
  g_autofree bool *is_assigned = g_new0(bool, (gsize)routine->variable_count);
  g_autofree bool *needs_zero = g_new0(bool, (gsize)routine->variable_count);
  g_autoptr(GArray) assigned_slots = g_array_new(false, false, sizeof(int));
  g_autoptr(GPtrArray) body = g_ptr_array_new();
  note_assignments(&routine->body, &(FirstUses){is_assigned, needs_zero, assigned_slots});
  for (UppVariable *local = routine->variables; local; local = local->next)
    if (local->slot >= routine->formal_count &&
        (needs_zero[local->slot] || (local == routine->result && !is_assigned[local->slot])))
      upp_append(body, upp_zeroing(arena, local, routine->position));
  upp_append(body, routine->body);
  routine->body = upp_block(arena, body);
}

static gboolean link_global(void *slot, void *global, void *link) {
  (void)slot;
  **(UppVariable ***)link = global;
  *(UppVariable ***)link = &((UppVariable *)global)->next;
  return false;
}

void reader_complete(UppReader *reader) {
  UppProgram *program = reader->program;
  UppVariable **link = &program->globals;
  g_tree_foreach(reader->globals, link_global, &link);
  if (!program->is_course_dialect)
    upp_infer_sorts(program, reader->stated);
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine->body) {
      complete_stmt(&routine->body, reader);
      zero_where_needed(reader->arena, routine);
    }
}
