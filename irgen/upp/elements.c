// Checks that an array is only accessed as what it was allocated to hold. An index check compares
// with a count of elements, so it would not stop words being stored in an array of flags.
//
// This is unification, as in sorts.c. A variable joins the arrays that it is given only if it is
// itself accessed, so a routine that just takes a length can be passed any array.
#include "irgen/upp/verify.h"

#include "irgen/upp/walk.h"

#include <glib.h>

// Arrays that may be taken for one another.
typedef struct Class {
  struct Class *parent; // NULL for the representative, which holds what is known
  bool is_known;
  UppSort element;
  Position origin;    // of the allocation or the access that showed the sort
  struct Class *rows; // the arrays that they hold
} Class;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  GHashTable *values;  // from each variable to the addresses that it is given
  GHashTable *classes; // by variable, and by allocation
} Checker;

static Class *representative(Class *class) {
  for (; class->parent; class = class->parent)
    if (class->parent->parent)
      class->parent = class->parent->parent;
  return class;
}

static void learn(const Checker *checker, Class *class, UppSort element, Position origin) {
  static const char *const SORTS[] = {"words", "flags", "addresses", "bytes"};
  if (!class->is_known) {
    *class = (Class){NULL, true, element, origin, class->rows};
  } else if (class->element != element) {
    diagnostics_error(checker->diagnostics, (Range){origin, origin},
                      "an array of %s is mixed up with an array of %s", SORTS[element],
                      SORTS[class->element]);
    diagnostics_note(checker->diagnostics, (Range){class->origin, class->origin},
                     "it holds %s here", SORTS[class->element]);
  }
}

static void unify(const Checker *checker, Class *kept, Class *other) {
  kept = representative(kept);
  other = representative(other);
  if (kept == other)
    return;
  other->parent = kept;
  if (other->is_known)
    learn(checker, kept, other->element, other->origin);
  if (!kept->rows)
    kept->rows = other->rows;
  else if (other->rows)
    unify(checker, kept->rows, other->rows);
}

static Class *class_of(const Checker *checker, const UppExpr *array);

static Class *rows_of(const Checker *checker, const UppExpr *array) {
  Class *class = class_of(checker, array);
  if (!class->rows)
    class->rows = ARENA_NEW(checker->arena, Class, .parent = NULL);
  return representative(class->rows);
}

static Class *class_of(const Checker *checker, const UppExpr *array) {
  if (array->kind == UPP_LOAD)
    return rows_of(checker, array->access.array);
  const void *key = array->kind == UPP_VARIABLE ? array->variable
                    : array->kind == UPP_CALL   ? array->call.routine->result
                                                : (const void *)array;
  Class *class = g_hash_table_lookup(checker->classes, key);
  if (class)
    return representative(class);
  class = ARENA_NEW(checker->arena, Class, .parent = NULL);
  g_hash_table_insert(checker->classes, (void *)key, class);
  if (array->kind == UPP_ALLOC)
    learn(checker, class, array->alloc.element, array->position);
  const GPtrArray *values = g_hash_table_lookup(checker->values, key);
  for (guint i = 0; values && i < values->len; i++)
    unify(checker, class, class_of(checker, values->pdata[i]));
  return representative(class);
}

static void note_value(const Checker *checker, UppVariable *variable, UppExpr *value) {
  if (variable->sort != UPP_ADDRESS)
    return;
  if (!g_hash_table_contains(checker->values, variable))
    g_hash_table_insert(checker->values, variable, g_ptr_array_new());
  g_ptr_array_add(g_hash_table_lookup(checker->values, variable), value);
}

static void note_arguments(UppExpr *expr, void *checker) {
  UppVariable *formal = expr->kind == UPP_CALL ? expr->call.routine->variables : NULL;
  for (; formal && formal->slot < expr->call.routine->formal_count; formal = formal->next)
    note_value(checker, formal, expr->call.arguments[formal->slot]);
}

static void note_assignment(UppStmt *stmt, void *checker) {
  if (stmt->kind == UPP_ASSIGN)
    note_value(checker, stmt->assign.variable, stmt->assign.value);
}

static void check_load(UppExpr *expr, void *checker) {
  if (expr->kind == UPP_LOAD)
    learn(checker, class_of(checker, expr->access.array), expr->access.element, expr->position);
}

static void check_store(UppStmt *stmt, void *checker) {
  if (stmt->kind != UPP_STORE)
    return;
  const UppAccess *access = &stmt->store.access;
  learn(checker, class_of(checker, access->array), access->element, stmt->position);
  if (access->element == UPP_ADDRESS) {
    Class *rows = rows_of(checker, access->array);
    unify(checker, rows, class_of(checker, stmt->store.value));
  }
}

void upp_verify_elements(const UppProgram *program, Diagnostics *diagnostics) {
  g_autoptr(GHashTable) values =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GHashTable) classes = g_hash_table_new(NULL, NULL);
  Checker checker = {arena_new(), diagnostics, values, classes};
  upp_walk_program(program, (UppVisitor){note_arguments, note_assignment, &checker});
  upp_walk_program(program, (UppVisitor){check_load, check_store, &checker});
  arena_free(checker.arena);
}
