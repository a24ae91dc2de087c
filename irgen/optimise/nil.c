// Finds where an array cannot be nil. Nil starts out in a variable that is not yet assigned, and in
// the rows of an array that is not yet filled. A read of one of those is suspect. If its value is
// only indexed, the matter ends there; if it is copied, nil may be anywhere in the region.
#include "irgen/optimise/regions.h"

#include "irgen/upp/walk.h"

typedef struct {
  Arrays *arrays;
  Period now;
  GHashTable *assigned; // the variables that surely are, on the way here
  GPtrArray *trail;     // the same, in order
  int depth;            // in ifs and loops
} Search;

static void note_assigned(const Search *search, UppVariable *variable) {
  if (g_hash_table_add(search->assigned, variable))
    g_ptr_array_add(search->trail, variable);
}

static void forget_since(const Search *search, guint mark) {
  while (search->trail->len > mark)
    g_hash_table_remove(search->assigned,
                        g_ptr_array_steal_index(search->trail, search->trail->len - 1));
}

static bool is_suspect(const Search *search, const UppExpr *array) {
  if (array->kind == UPP_LOAD)
    return regions_of(search->arrays, array->access.array)->open_fills > 0;
  if (array->kind != UPP_VARIABLE)
    return upp_is_constant(array);
  const UppVariable *variable = array->variable;
  return !g_hash_table_contains(search->assigned, variable) &&
         !(variable->is_global &&
           timeline_has_assigned(search->arrays->timeline, variable, search->now.first));
}

static void search_expr(UppExpr **place, void *context);
static void search_operands(Search *search, UppExpr *expr);

// Two places may share a node.
static void search_indexed(Search *search, UppExpr *array) {
  GHashTable *allocated = search->arrays->allocated;
  bool was_suspect =
      g_hash_table_contains(allocated, array) && !g_hash_table_lookup(allocated, array);
  g_hash_table_insert(allocated, array,
                      GINT_TO_POINTER(!was_suspect && !is_suspect(search, array)));
  search_operands(search, array);
}

static void search_access(Search *search, UppAccess *access) {
  search_indexed(search, access->array);
  if (access->index)
    search_expr(&access->index, search);
}

static void search_operands(Search *search, UppExpr *expr) {
  if (expr->kind == UPP_ALLOC && expr->alloc.element == UPP_ADDRESS) {
    RegionNode *rows = regions_rows(regions_of(search->arrays, expr));
    if (rows)
      rows->may_hold_nil = true;
  }
  if (expr->kind == UPP_LOAD || expr->kind == UPP_VALID)
    search_access(search, &expr->access);
  else if (expr->kind == UPP_LENGTH)
    search_indexed(search, expr->operand);
  else
    upp_each_operand(expr, search_expr, search);
}

static void search_expr(UppExpr **place, void *context) {
  Search *search = context;
  if ((*place)->sort == UPP_ADDRESS && is_suspect(search, *place))
    regions_of(search->arrays, *place)->may_hold_nil = true;
  search_operands(search, *place);
}

static void search_assignment(Search *search, UppStmt *stmt) {
  UppVariable *variable = stmt->assign.variable;
  bool only_starts_local = upp_is_constant(stmt->assign.value) && !variable->is_global &&
                           search->depth == 0 && !g_hash_table_contains(search->assigned, variable);
  if (only_starts_local)
    return;
  search_expr(&stmt->assign.value, search);
  if (variable->sort == UPP_ADDRESS)
    note_assigned(search, variable);
}

static void search_stmt(UppStmt **place, void *context);

// From the allocation of an array of arrays to the end of the loop that fills it, its rows are
// suspect.
static void search_block(Search *search, UppStmt *block) {
  int count = block->block.count;
  g_autofree RegionNode **filled_by = g_new0(RegionNode *, (gsize)count);
  g_autofree int *ends = g_new0(int, (gsize)count);
  for (int i = 0; i < count; i++) {
    UppStmt *stmt = block->block.statements[i];
    ends[i] = regions_find_fill(search->arrays, block, i);
    if (ends[i]) {
      filled_by[i] = regions_of_variable(search->arrays, stmt->assign.variable);
      filled_by[i]->open_fills++;
      note_assigned(search, stmt->assign.variable);
    } else {
      search_stmt(&block->block.statements[i], search);
    }
    for (int start = MAX(0, i - FARTHEST_FILL); start < i; start++)
      if (ends[start] == i)
        filled_by[start]->open_fills--;
  }
}

static void search_inner_stmt(UppStmt **place, void *context) {
  Search inner = *(Search *)context;
  guint mark = inner.trail->len;
  inner.depth++;
  search_stmt(place, &inner);
  forget_since(&inner, mark);
}

static void search_stmt(UppStmt **place, void *context) {
  Search *search = context;
  UppStmt *stmt = *place;
  search->now = timeline_of_stmt(search->arrays->timeline, stmt, search->now);
  if (stmt->kind == UPP_BLOCK) {
    search_block(search, stmt);
  } else if (stmt->kind == UPP_ASSIGN) {
    search_assignment(search, stmt);
  } else if (stmt->kind == UPP_STORE) {
    search_access(search, &stmt->store.access);
    search_expr(&stmt->store.value, search);
  } else {
    upp_each_part(stmt, search_expr, search_inner_stmt, search);
  }
}

void regions_find_nil(Arrays *arrays) {
  const Timeline *timeline = arrays->timeline;
  g_autoptr(GHashTable) assigned = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) trail = g_ptr_array_new();
  for (UppRoutine *routine = arrays->facts->program->routines; routine; routine = routine->next) {
    if (!routine->body || !facts_of(arrays->facts, routine)->is_reachable)
      continue;
    Search search = {arrays, timeline_of_routine(timeline, routine), assigned, trail, 0};
    UppVariable *formal = routine->variables;
    for (int i = 0; i < routine->formal_count; i++, formal = formal->next)
      note_assigned(&search, formal);
    search_stmt(&routine->body, &search);
    RegionNode *result = regions_of_variable(arrays, routine->result);
    if (result && !g_hash_table_contains(assigned, routine->result))
      result->may_hold_nil = true;
    forget_since(&search, 0);
  }
}
