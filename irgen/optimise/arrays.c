// Finds the length that all the arrays of a region share, the arrays that are made only once, and
// those among them that are tables of constants.
#include "irgen/optimise/regions.h"

#include "irgen/upp/build.h"
#include "irgen/upp/scale.h"
#include "irgen/upp/walk.h"

// In elements. They take room in the executable.
enum { LONGEST_SINGLE = 1 << 13, ROOM_FOR_SINGLES = 1 << 16 };

typedef struct {
  Arrays *arrays;
  Period now;
} Census;

static void count_allocation(const Census *census, const UppExpr *alloc) {
  const Arrays *arrays = census->arrays;
  RegionNode *node = regions_of(arrays, alloc);
  Region *region = &node->region;
  int shift = upp_sort_shift(arrays->facts->program->machine, alloc->alloc.element);
  UppExpr *length =
      timeline_settled(census->arrays->timeline,
                       upp_unscale(arrays->arena, alloc->alloc.size, shift), census->now.first);
  region->element = alloc->alloc.element;
  region->length =
      node->allocation_count++ == 0 || upp_same_value(length, region->length) ? length : NULL;
}

static void count_expr(UppExpr *expr, void *context) {
  const Census *census = context;
  if (expr->kind == UPP_ALLOC)
    count_allocation(census, expr);
  if (expr->kind == UPP_LOAD) {
    RegionNode *node = regions_of(census->arrays, expr->access.array);
    node->first_load = MIN(node->first_load, census->now.first);
  }
}

// Returns -1 unless the index is a constant.
static int64_t constant_index(const UppAccess *access) {
  if (access->index && !upp_is_constant(access->index))
    return -1;
  return (int64_t)(access->index ? access->index->constant : 0) + upp_index_offset(access);
}

static void count_store(const Census *census, UppStmt *store) {
  const Arrays *arrays = census->arrays;
  const UppAccess *access = &store->store.access;
  RegionNode *node = regions_of(arrays, access->array);
  bool is_constant =
      timeline_is_milestone(census->arrays->timeline, store) &&
      upp_is_constant(store->store.value) && access->array->kind == UPP_VARIABLE &&
      constant_index(access) >= 0 &&
      access->shift == upp_sort_shift(arrays->facts->program->machine, access->element) &&
      arrays_region_if_allocated(arrays, access->array);
  node->last_store = is_constant ? MAX(node->last_store, census->now.last) : INT_MAX;
  if (!is_constant)
    return;
  if (!node->constant_stores)
    node->constant_stores = g_ptr_array_new();
  g_ptr_array_add(node->constant_stores, store);
}

static void count_stmt(UppStmt *stmt, void *context) {
  Census *census = context;
  census->now = timeline_of_stmt(census->arrays->timeline, stmt, census->now);
  if (stmt->kind == UPP_STORE)
    count_store(census, stmt);
  if (stmt->kind == UPP_ASSIGN && stmt->assign.value->kind == UPP_ALLOC) {
    RegionNode *node = regions_of(census->arrays, stmt->assign.value);
    node->is_made_once = timeline_is_milestone(census->arrays->timeline, stmt);
    node->region.name = stmt->assign.variable->name;
  }
}

// The stores are not in the order of time, so no two may be to one element.
static int32_t *contents_of(const Arrays *arrays, const RegionNode *node, int32_t length) {
  if (!node->constant_stores || node->last_store >= node->first_load)
    return NULL;
  int32_t *contents = ARENA_ARRAY(arrays->arena, int32_t, (size_t)length);
  g_autofree bool *is_stored = g_new0(bool, (gsize)length);
  for (guint i = 0; i < node->constant_stores->len; i++) {
    const UppStmt *store = node->constant_stores->pdata[i];
    uint64_t index = (uint64_t)constant_index(&store->store.access);
    if (index >= (uint64_t)length || is_stored[index] ||
        store->store.access.element != node->region.element)
      return NULL;
    is_stored[index] = true;
    contents[index] = store->store.value->constant;
  }
  return contents;
}

static void find_singles(const Arrays *arrays) {
  int room = ROOM_FOR_SINGLES;
  for (guint i = 0; i < arrays->all->len; i++) {
    RegionNode *node = arrays->all->pdata[i];
    Region *region = &node->region;
    int32_t length =
        region->length && upp_is_constant(region->length) ? region->length->constant : 0;
    region->is_single = node->allocation_count == 1 && node->is_made_once && length > 0 &&
                        length <= MIN(room, LONGEST_SINGLE) &&
                        (region->element == UPP_WORD || region->element == UPP_FLAG);
    if (region->is_single) {
      room -= length;
      region->contents = contents_of(arrays, node, length);
    }
    g_clear_pointer(&node->constant_stores, g_ptr_array_unref);
  }
}

Arrays *arrays_find(Arena *arena, const Facts *facts) {
  if (facts->program->is_course_dialect)
    return NULL;
  Arrays *arrays = ARENA_NEW(arena, Arrays, arena, facts, g_hash_table_new(NULL, NULL),
                             g_hash_table_new(NULL, NULL), .all = g_ptr_array_new());
  regions_find(arrays);
  return arrays;
}

void arrays_find_lengths(Arrays *arrays) {
  const Facts *facts = arrays->facts;
  Timeline *timeline = arrays->timeline = timeline_find(arrays->arena, facts);
  regions_find(arrays); // again, for the nodes that passes have made
  RegionNode *foreign = regions_foreign(arrays);
  if (foreign) { // C may make more arrays of any length, and pass NULL
    foreign->may_hold_nil = true;
    foreign->allocation_count = 2;
  }
  regions_find_nil(arrays);
  for (const UppRoutine *routine = facts->program->routines; routine; routine = routine->next)
    if (routine->body && facts_of(facts, routine)->is_reachable)
      upp_walk(routine->body,
               (UppVisitor){count_expr, count_stmt,
                            &(Census){arrays, timeline_of_routine(timeline, routine)}});
  find_singles(arrays);
}

void arrays_free(Arrays *arrays) {
  g_hash_table_unref(arrays->nodes);
  g_hash_table_unref(arrays->allocated);
  g_ptr_array_unref(arrays->all);
  g_clear_pointer(&arrays->timeline, timeline_free);
}

const Region *arrays_region(const Arrays *arrays, const UppExpr *array) {
  const RegionNode *node = arrays ? regions_of(arrays, array) : NULL;
  return node ? &node->region : NULL;
}

const Region *arrays_region_if_allocated(const Arrays *arrays, const UppExpr *array) {
  const RegionNode *node = arrays ? regions_of(arrays, array) : NULL;
  return node && !node->may_hold_nil && g_hash_table_lookup(arrays->allocated, array)
             ? &node->region
             : NULL;
}

typedef struct {
  const Arrays *arrays;
  const UppRoutine *routine;
  bool is_in_scope;
} Translation;

// The routine's own tests will name its formal, so that is better even than a global.
static void name_by_formals(UppExpr **place, void *context) {
  enum { MOST_FORMALS = 12 };
  Translation *translation = context;
  const Arrays *arrays = translation->arrays;
  const UppRoutine *routine = translation->routine;
  UppVariable *formal = routine->variables;
  for (int i = 0; i < MIN(routine->formal_count, MOST_FORMALS) && !upp_is_constant(*place);
       i++, formal = formal->next) {
    UppExpr *name = upp_variable(arrays->arena, formal, (*place)->position);
    if (upp_same_value(timeline_settled(arrays->timeline, name, 0), *place)) {
      *place = name;
      return;
    }
  }
  if ((*place)->kind == UPP_VARIABLE && !(*place)->variable->is_global)
    translation->is_in_scope &= routine == arrays->facts->program->main;
  upp_each_operand(*place, name_by_formals, translation);
}

UppExpr *arrays_length_in(const Arrays *arrays, const Region *region, const UppRoutine *routine) {
  if (!region->length)
    return NULL;
  UppExpr *length = upp_copy_expr(arrays->arena, region->length);
  Translation translation = {arrays, routine, true};
  name_by_formals(&length, &translation);
  return translation.is_in_scope ? length : NULL;
}
