// Lays out the fixed cells of `mem`: the globals from mem[0], then the variables of each routine
// that is not recursive, then the machine's own pointers.
#include "irgen/target/java/translator.h"

#include "irgen/upp/scale.h"
#include "irgen/upp/walk.h"

enum { MOST_FIXED_ELEMENTS = 1 << 22 };

typedef struct {
  int reads, indexings, assignments;
} Uses;

static void count_indexing(const UppExpr *array, Uses *uses) {
  if (array->kind == UPP_VARIABLE && array->variable->is_global)
    uses[array->variable->slot].indexings++;
}

static void count_in_expr(UppExpr *expr, void *context) {
  Uses *uses = context;
  if (expr->kind == UPP_VARIABLE && expr->variable->is_global)
    uses[expr->variable->slot].reads++;
  else if (expr->kind == UPP_LOAD || expr->kind == UPP_VALID)
    count_indexing(expr->access.array, uses);
  else if (expr->kind == UPP_LENGTH)
    count_indexing(expr->operand, uses);
}

static void count_in_stmt(UppStmt *stmt, void *context) {
  Uses *uses = context;
  if (stmt->kind == UPP_ASSIGN && stmt->assign.variable->is_global)
    uses[stmt->assign.variable->slot].assignments++;
  else if (stmt->kind == UPP_STORE)
    count_indexing(stmt->store.access.array, uses);
}

// The globals that some statements may read, themselves or through the routines that they call.
typedef struct {
  bool *is_read;    // by slot
  bool *is_visited; // by routine index
  GPtrArray *unvisited;
} Reads;

static void note_read(UppExpr *expr, void *context) {
  Reads *reads = context;
  if (expr->kind == UPP_VARIABLE && expr->variable->is_global)
    reads->is_read[expr->variable->slot] = true;
  if (expr->kind == UPP_CALL && !reads->is_visited[expr->call.routine->index]) {
    reads->is_visited[expr->call.routine->index] = true;
    g_ptr_array_add(reads->unvisited, expr->call.routine->body);
  }
}

static void note_reads(UppStmt *stmt, Reads *reads) {
  g_ptr_array_add(reads->unvisited, stmt);
  while (reads->unvisited->len > 0)
    upp_walk(g_ptr_array_steal_index(reads->unvisited, reads->unvisited->len - 1),
             (UppVisitor){note_read, NULL, reads});
}

// Returns -1 unless `stmt` gives a global a new array of a constant length.
static int created_length(const UppProgram *program, const UppStmt *stmt) {
  if (stmt->kind != UPP_ASSIGN || !stmt->assign.variable->is_global ||
      stmt->assign.value->kind != UPP_ALLOC || stmt->assign.value->alloc.text)
    return -1;
  const UppExpr *alloc = stmt->assign.value;
  UppAffine count;
  bool is_known = upp_count_of(alloc->alloc.size,
                               upp_sort_shift(program->machine, alloc->alloc.element), &count);
  if (is_known && count.core && upp_is_constant(count.core))
    return operator_apply(OP_ADD, count.offset,
                          operator_apply(OP_MULTIPLY, count.factor, count.core->constant));
  return is_known && !count.core ? count.offset : -1;
}

// The array's one creation must be a statement of the main block that runs before any use.
void java_find_fixed_arrays(Translator *translator) {
  const UppProgram *program = translator->program;
  g_autofree Uses *uses = g_new0(Uses, (gsize)program->global_count);
  upp_walk_program(program, (UppVisitor){count_in_expr, count_in_stmt, uses});
  g_autofree bool *is_read = g_new0(bool, (gsize)program->global_count);
  g_autofree bool *is_visited = g_new0(bool, (gsize)program->routine_count);
  g_autoptr(GPtrArray) unvisited = g_ptr_array_new();
  UppStmt *body = program->main->body;
  int room = MOST_FIXED_ELEMENTS;
  for (int i = 0; i < (body->kind == UPP_BLOCK ? body->block.count : 1); i++) {
    UppStmt *stmt = body->kind == UPP_BLOCK ? body->block.statements[i] : body;
    note_reads(stmt, &(Reads){is_read, is_visited, unvisited});
    int length = created_length(program, stmt);
    if (length <= 0 || length > room)
      continue;
    int slot = stmt->assign.variable->slot;
    if (uses[slot].assignments > 1 || is_read[slot])
      continue;
    translator->globals[slot] =
        (GlobalCells){0, stmt, length, uses[slot].reads > uses[slot].indexings};
    room -= length;
  }
}

const GlobalCells *java_fixed_array(const Translator *translator, const UppExpr *expr) {
  if (expr->kind != UPP_VARIABLE || !expr->variable->is_global)
    return NULL;
  const GlobalCells *cells = &translator->globals[expr->variable->slot];
  return cells->creation ? cells : NULL;
}

void java_assign_cells(Translator *translator) {
  const UppProgram *program = translator->program;
  int next_cell = 0;
  for (const UppVariable *global = program->globals; global; global = global->next) {
    GlobalCells *cells = &translator->globals[global->slot];
    cells->cell = next_cell + cells->escapes;
    next_cell = cells->cell + (cells->creation ? cells->length : 1);
  }
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next) {
    Storage *storage = &translator->storage[routine->index];
    storage->first_cell = next_cell;
    if (java_is_recursive(translator, routine))
      translator->largest_frame = MAX(translator->largest_frame, storage->size);
    else
      next_cell += storage->size;
  }
  translator->stack_pointer_cell = java_uses(translator, "SP") ? next_cell++ : -1;
  translator->result_cell = java_uses(translator, "RESULT") ? next_cell++ : -1;
  translator->heap_pointer_cell = java_uses(translator, "HP") ? next_cell++ : -1;
  translator->cell_count = next_cell;
}

const char *java_local_cell(const Translator *translator, const UppRoutine *routine, int slot,
                            int shift) {
  if (!java_is_recursive(translator, routine))
    return JAVA(translator, "mem[%d]", translator->storage[routine->index].first_cell + slot);
  int offset = slot + shift;
  return JAVA(translator, "mem[mem[SP] %c %d]", offset < 0 ? '-' : '+', ABS(offset));
}

const char *java_cell(const Translator *translator, const UppVariable *variable) {
  if (variable->is_global)
    return JAVA(translator, "mem[%d]", translator->globals[variable->slot].cell);
  return java_local_cell(translator, translator->routine, variable->slot, 0);
}

static void map_cell(GString *map, const char *cell, const char *name, const char *remark) {
  g_string_append_printf(map, "  //   %-18s %s, %s\n", cell, name, remark);
}

static void map_global(const Translator *translator, const UppVariable *global, GString *map) {
  const GlobalCells *cells = &translator->globals[global->slot];
  if (cells->escapes)
    map_cell(map, JAVA(translator, "mem[%d]", cells->cell - 1), global->name, "its length");
  if (cells->creation)
    map_cell(map, JAVA(translator, "mem[%d-%d]", cells->cell, cells->cell + cells->length - 1),
             global->name, "its elements");
  else
    map_cell(map, java_cell(translator, global), global->name, "global");
}

static void map_routine(const Translator *translator, const UppRoutine *routine, GString *map) {
  const char *owner = JAVA(translator, "in %s",
                           routine == translator->program->main ? "the main block" : routine->name);
  const UppVariable *variable = routine->variables;
  for (int slot = 0; slot < translator->storage[routine->index].size; slot++) {
    map_cell(map, java_local_cell(translator, routine, slot, 0),
             variable ? variable->name : "a temporary", owner);
    variable = variable ? variable->next : NULL;
  }
}

GString *java_map_cells(const Translator *translator) {
  GString *map = g_string_new("");
  for (const UppVariable *global = translator->program->globals; global; global = global->next)
    map_global(translator, global, map);
  for (const UppRoutine *routine = translator->program->routines; routine; routine = routine->next)
    map_routine(translator, routine, map);
  if (java_uses(translator, "RESULT"))
    map_cell(map, "mem[RESULT]", "the result", "of the latest recursive call");
  return map;
}
