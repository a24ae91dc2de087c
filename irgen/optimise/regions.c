// Steensgaard's points-to analysis: wherever an array is copied, the regions on the two sides are
// merged, and so are those of their rows.
#include "irgen/optimise/regions.h"

#include "irgen/upp/walk.h"

static RegionNode *representative(RegionNode *node) {
  for (; node && node->merged; node = node->merged)
    if (node->merged->merged)
      node->merged = node->merged->merged;
  return node;
}

RegionNode *regions_foreign(const Arrays *arrays) {
  return representative(arrays->foreign);
}

RegionNode *regions_rows(const RegionNode *node) {
  return node ? representative(node->rows) : NULL;
}

RegionNode *regions_of_variable(const Arrays *arrays, const UppVariable *variable) {
  return representative(g_hash_table_lookup(arrays->nodes, variable));
}

// What stands for an array that is not loaded from another.
static const void *key_of(const UppExpr *array) {
  if (array->kind == UPP_VARIABLE)
    return array->variable;
  return array->kind == UPP_CALL ? (const void *)array->call.routine->result : array;
}

RegionNode *regions_of(const Arrays *arrays, const UppExpr *array) {
  if (array->kind == UPP_LOAD)
    return regions_rows(regions_of(arrays, array->access.array));
  return representative(g_hash_table_lookup(arrays->nodes, key_of(array)));
}

static RegionNode *new_node(const Arrays *arrays) {
  RegionNode *node = ARENA_NEW(arrays->arena, RegionNode, .region.number = (int)arrays->all->len,
                               .first_load = INT_MAX, .last_store = -1);
  g_ptr_array_add(arrays->all, node);
  return node;
}

static RegionNode *node_for_key(const Arrays *arrays, const void *key) {
  if (!g_hash_table_contains(arrays->nodes, key))
    g_hash_table_insert(arrays->nodes, (void *)key, new_node(arrays));
  return representative(g_hash_table_lookup(arrays->nodes, key));
}

static RegionNode *node_for(const Arrays *arrays, const UppExpr *array);

static RegionNode *node_for_rows(const Arrays *arrays, const UppExpr *array) {
  RegionNode *node = node_for(arrays, array);
  if (!node->rows)
    node->rows = new_node(arrays);
  return regions_rows(node);
}

static RegionNode *node_for(const Arrays *arrays, const UppExpr *array) {
  return array->kind == UPP_LOAD ? node_for_rows(arrays, array->access.array)
                                 : node_for_key(arrays, key_of(array));
}

static void merge(RegionNode *a, RegionNode *b) {
  a = representative(a);
  b = representative(b);
  if (a == b)
    return;
  b->merged = a;
  if (a->rows && b->rows)
    merge(a->rows, b->rows);
  else if (b->rows)
    a->rows = b->rows;
}

static void follow_expr(UppExpr *expr, void *context) {
  const Arrays *arrays = context;
  if (expr->sort == UPP_ADDRESS)
    node_for(arrays, expr);
  if (expr->kind != UPP_CALL)
    return;
  const UppVariable *formal = expr->call.routine->variables;
  for (int i = 0; i < expr->call.routine->formal_count; i++, formal = formal->next)
    if (formal->sort == UPP_ADDRESS) {
      RegionNode *own = node_for_key(arrays, formal);
      merge(own, node_for(arrays, expr->call.arguments[i]));
    }
}

static void follow_stmt(UppStmt *stmt, void *context) {
  const Arrays *arrays = context;
  if (stmt->kind == UPP_ASSIGN && stmt->assign.variable->sort == UPP_ADDRESS) {
    RegionNode *own = node_for_key(arrays, stmt->assign.variable);
    merge(own, node_for(arrays, stmt->assign.value));
  }
  if (stmt->kind == UPP_STORE && stmt->store.access.element == UPP_ADDRESS) {
    RegionNode *own = node_for_rows(arrays, stmt->store.access.array);
    merge(own, node_for(arrays, stmt->store.value));
  }
}

// C may do anything with the arrays that it gets, and with their rows, so all of them are one
// region.
static void share_with_c(Arrays *arrays, const UppRoutine *routine) {
  for (const UppVariable *variable = routine->variables; variable; variable = variable->next)
    if (variable->sort == UPP_ADDRESS &&
        (variable->slot < routine->formal_count || variable == routine->result)) {
      if (!arrays->foreign)
        arrays->foreign = new_node(arrays);
      arrays->foreign->rows = arrays->foreign;
      merge(arrays->foreign, node_for_key(arrays, variable));
    }
}

void regions_find(Arrays *arrays) {
  for (const UppRoutine *routine = arrays->facts->program->routines; routine;
       routine = routine->next)
    if (!routine->body || routine->is_exported)
      share_with_c(arrays, routine);
  upp_walk_program(arrays->facts->program, (UppVisitor){follow_expr, follow_stmt, arrays});
}
