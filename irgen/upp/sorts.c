// Unification, on a union-find structure. Each use says that two sorts are one, or what one is.
#include "irgen/upp/sorts.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

typedef struct Class {
  UppSort *field;
  struct Class *parent; // NULL for the representative, which holds what is known
  bool is_known;
  UppSort sort;
} Class;

typedef struct {
  Arena *arena;
  GHashTable *classes; // by field
  GPtrArray *in_order;
  GHashTable *stated;
} Solver;

static Class *representative(Class *class) {
  for (; class->parent; class = class->parent)
    if (class->parent->parent)
      class->parent = class->parent->parent;
  return class;
}

static Class *class_of(Solver *solver, UppSort *field) {
  Class *class = g_hash_table_lookup(solver->classes, field);
  if (!class) {
    bool is_stated = g_hash_table_contains(solver->stated, field);
    class = ARENA_NEW(solver->arena, Class, field, NULL, is_stated, is_stated ? *field : UPP_WORD);
    g_hash_table_insert(solver->classes, field, class);
    g_ptr_array_add(solver->in_order, class);
  }
  return representative(class);
}

static void learn(Class *class, UppSort sort) {
  if (!class->is_known)
    *class = (Class){class->field, NULL, true, sort};
}

// Returns NULL if the expression's kind fixes its sort.
static UppSort *field_of(UppExpr *expr) {
  if (expr->kind == UPP_VARIABLE)
    return &expr->variable->sort;
  if (expr->kind == UPP_CALL && expr->call.routine->result)
    return &expr->call.routine->result->sort;
  return expr->kind == UPP_LOAD && expr->access.element != UPP_BYTE ? &expr->access.element : NULL;
}

static void expect(Solver *solver, UppExpr *expr, UppSort sort) {
  if (expr && field_of(expr))
    learn(class_of(solver, field_of(expr)), sort);
}

// Where both are known and differ, each keeps its own.
static void equate(Solver *solver, UppSort *field, UppExpr *expr) {
  Class *one = class_of(solver, field);
  Class *other = field_of(expr) ? class_of(solver, field_of(expr)) : NULL;
  if (!other)
    learn(one, expr->sort);
  else if (one != other && !other->is_known)
    other->parent = one;
  else if (one != other && !one->is_known)
    one->parent = other;
}

// A flag's access says `byte`, and only an address can take eight.
static void note_access(Solver *solver, UppAccess *access) {
  expect(solver, access->array, UPP_ADDRESS);
  expect(solver, access->index, UPP_WORD);
  if (access->element == UPP_BYTE)
    return;
  Class *element = class_of(solver, &access->element);
  if (access->element == UPP_FLAG)
    learn(element, UPP_FLAG);
  else if (access->index && access->shift == 3)
    learn(element, UPP_ADDRESS);
}

static void expect_word(UppExpr **operand, void *solver) {
  expect(solver, *operand, UPP_WORD);
}

static void expect_flag(UppExpr **operand, void *solver) {
  expect(solver, *operand, UPP_FLAG);
}

static void note_equality(Solver *solver, UppExpr *left, UppExpr *right) {
  if (field_of(left))
    equate(solver, field_of(left), right);
  else
    expect(solver, right, left->sort);
}

static void note_expr(UppExpr *expr, void *solver) {
  if (expr->kind == UPP_LOAD || expr->kind == UPP_VALID) {
    note_access(solver, &expr->access);
  } else if (expr->kind == UPP_LENGTH) {
    expect(solver, expr->operand, UPP_ADDRESS);
  } else if (expr->kind == UPP_CALL) {
    UppVariable *formal = expr->call.routine->variables;
    for (int i = 0; i < expr->call.routine->formal_count; i++, formal = formal->next)
      equate(solver, &formal->sort, expr->call.arguments[i]);
  } else if (upp_is_binary(expr, OP_EQUAL) || upp_is_binary(expr, OP_NOT_EQUAL)) {
    note_equality(solver, expr->binary.left, expr->binary.right);
  } else {
    bool is_logical = upp_is_unary(expr, UPP_NOT) ||
                      (expr->kind == UPP_BINARY && operator_is_logical(expr->binary.op));
    upp_each_operand(expr, is_logical ? expect_flag : expect_word, solver);
  }
}

static void note_stmt(UppStmt *stmt, void *solver) {
  if (stmt->kind == UPP_ASSIGN) {
    equate(solver, &stmt->assign.variable->sort, stmt->assign.value);
  } else if (stmt->kind == UPP_STORE) {
    note_access(solver, &stmt->store.access);
    if (stmt->store.access.element == UPP_BYTE)
      expect(solver, stmt->store.value, UPP_WORD);
    else
      equate(solver, &stmt->store.access.element, stmt->store.value);
  } else if (upp_condition(stmt)) {
    expect(solver, *upp_condition(stmt), UPP_FLAG);
  }
}

// Declarations come first, so that the printer prefers to state a sort there.
static Solver solve(const UppProgram *program, GHashTable *stated) {
  Solver solver = {arena_new(), g_hash_table_new(NULL, NULL), g_ptr_array_new(), stated};
  for (UppVariable *global = program->globals; global; global = global->next)
    class_of(&solver, &global->sort);
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    for (UppVariable *local = routine->variables; local; local = local->next)
      class_of(&solver, &local->sort);
  upp_walk_program(program, (UppVisitor){note_expr, note_stmt, &solver});
  return solver;
}

static void solver_clear(Solver *solver) {
  arena_free(solver->arena);
  g_hash_table_unref(solver->classes);
  g_ptr_array_unref(solver->in_order);
}

void upp_infer_sorts(UppProgram *program, GHashTable *stated) {
  Solver solver = solve(program, stated);
  for (guint i = 0; i < solver.in_order->len; i++) {
    Class *class = solver.in_order->pdata[i];
    *class->field = representative(class)->sort;
  }
  solver_clear(&solver);
}

GHashTable *upp_sorts_to_state(const UppProgram *program) {
  GHashTable *stated = g_hash_table_new(NULL, NULL);
  if (program->is_course_dialect)
    return stated;
  Solver solver = solve(program, stated);
  for (guint i = 0; i < solver.in_order->len; i++) {
    Class *class = solver.in_order->pdata[i];
    if (representative(class)->sort != *class->field) {
      learn(representative(class), *class->field);
      g_hash_table_add(stated, class->field);
    }
  }
  solver_clear(&solver);
  return stated;
}
