// Checks sorts, the shapes of accesses, and that each name belongs where it is used.
#include "irgen/upp/verify.h"

#include "irgen/upp/build.h"
#include "irgen/upp/scale.h"
#include "irgen/upp/walk.h"

typedef struct {
  const UppProgram *program;
  Diagnostics *diagnostics;
  GHashTable *variables; // the globals, and the locals of the routine being checked
} Verifier;

static void require(const Verifier *verifier, bool holds, Position at, const char *message) {
  if (!holds)
    diagnostics_error(verifier->diagnostics, (Range){at, at}, "%s", message);
}

static void require_sort(const Verifier *verifier, const UppExpr *expr, UppSort sort,
                         const char *role) {
  static const char *const SORTS[] = {"a word", "a flag", "an address"};
  if (expr->sort != sort)
    diagnostics_error(verifier->diagnostics, (Range){expr->position, expr->position},
                      "%s must be %s, not %s", role, SORTS[sort], SORTS[expr->sort]);
}

static void verify_variable(const Verifier *verifier, const UppVariable *variable, Position at) {
  require(verifier, g_hash_table_contains(verifier->variables, variable), at,
          "this variable is neither a global nor the routine's own");
}

static void verify_access(const Verifier *verifier, const UppAccess *access, Position at) {
  int shift = upp_sort_shift(verifier->program->machine, access->element);
  require_sort(verifier, access->array, UPP_ADDRESS, "an array");
  if (access->index)
    require_sort(verifier, access->index, UPP_WORD, "an index");
  require(verifier, access->shift == shift || (access->shift == 0 && !access->is_checked), at,
          "the index must be scaled by the size of an element");
  require(verifier, access->displacement % (1 << access->shift) == 0, at,
          "the displacement must be a multiple of the size of an element");
  require(verifier, ABS((int64_t)access->displacement) <= UPP_LARGEST_DISPLACEMENT, at,
          "the displacement is too large; add it to the index");
}

static void verify_binary(const Verifier *verifier, const UppExpr *expr) {
  Operator op = expr->binary.op;
  bool takes_either = op == OP_EQUAL || op == OP_NOT_EQUAL;
  bool takes_flags =
      operator_is_logical(op) || (takes_either && expr->binary.left->sort == UPP_FLAG);
  require_sort(verifier, expr->binary.left, takes_flags ? UPP_FLAG : UPP_WORD, "this operand");
  require_sort(verifier, expr->binary.right, takes_flags ? UPP_FLAG : UPP_WORD, "this operand");
  require(verifier, expr->binary.mark != UPP_CHECKED || operator_is_division(op), expr->position,
          "only a division can be checked with '?'");
  require(verifier, expr->binary.mark != UPP_EXACT || op == OP_ADD, expr->position,
          "only a sum can be marked with '!'");
}

static void verify_call(const Verifier *verifier, const UppExpr *call) {
  const UppVariable *formal = call->call.routine->variables;
  for (int i = 0; i < call->call.routine->formal_count; i++, formal = formal->next)
    require_sort(verifier, call->call.arguments[i], formal->sort, "this argument");
  require(verifier, call->call.routine != verifier->program->main, call->position,
          "the main block cannot be called");
}

static void require_word(UppExpr **operand, void *verifier) {
  require_sort(verifier, *operand, UPP_WORD, "this operand");
}

static void verify_node(Verifier *verifier, UppExpr *expr) {
  UppAffine length;
  switch (expr->kind) {
  case UPP_CONSTANT:
    break;
  case UPP_VARIABLE:
    verify_variable(verifier, expr->variable, expr->position);
    break;
  case UPP_UNARY:
    require_sort(verifier, expr->unary.operand, expr->unary.op == UPP_NOT ? UPP_FLAG : UPP_WORD,
                 "this operand");
    require(verifier, expr->unary.op != UPP_SHIFT_LEFT || (uint32_t)expr->unary.constant < 32,
            expr->position, "a shift must be by 0 to 31 bits");
    break;
  case UPP_BINARY:
    verify_binary(verifier, expr);
    break;
  case UPP_LOAD:
  case UPP_VALID:
    verify_access(verifier, &expr->access, expr->position);
    break;
  case UPP_LENGTH:
    require_sort(verifier, expr->operand, UPP_ADDRESS, "an array");
    break;
  case UPP_ALLOC:
    require_sort(verifier, expr->alloc.size, UPP_WORD, "a size");
    require(verifier,
            upp_count_of(expr->alloc.size,
                         upp_sort_shift(verifier->program->machine, expr->alloc.element), &length),
            expr->position, "the size must be a length times the size of an element");
    break;
  case UPP_CALL:
    verify_call(verifier, expr);
    break;
  case UPP_CONVERT:
    require(verifier, verifier->program->is_course_dialect, expr->position,
            "only the course's dialect mixes sorts");
    break;
  case UPP_PRIMITIVE:
  case UPP_LINEAR:
    upp_each_operand(expr, require_word, verifier);
    break;
  }
}

static void verify_expr(UppExpr **place, void *context) {
  UppExpr *expr = *place, afresh = *expr;
  upp_each_operand(expr, verify_expr, context);
  verify_node(context, expr);
  upp_summarise(&afresh);
  require(context, afresh.sort == expr->sort && afresh.makes_call <= expr->makes_call,
          expr->position, "this node does not agree with its operands");
}

static void verify_stmt(UppStmt **place, void *context) {
  Verifier *verifier = context;
  UppStmt *stmt = *place;
  upp_each_part(stmt, verify_expr, verify_stmt, verifier);
  switch (stmt->kind) {
  case UPP_BLOCK:
    for (int i = 0; i < stmt->block.count; i++)
      require(verifier, stmt->block.statements[i]->kind != UPP_BLOCK, stmt->position,
              "a block holds a block");
    break;
  case UPP_PERFORM:
    require(verifier, !upp_gives_value(stmt->action), stmt->position, "this value must be used");
    break;
  case UPP_ASSIGN:
    verify_variable(verifier, stmt->assign.variable, stmt->position);
    require_sort(verifier, stmt->assign.value, stmt->assign.variable->sort, "the assigned value");
    break;
  case UPP_STORE:
    verify_access(verifier, &stmt->store.access, stmt->position);
    require_sort(verifier, stmt->store.value, upp_value_sort(&stmt->store.access),
                 "the stored value");
    break;
  case UPP_IF:
  case UPP_WHILE:
  case UPP_REPEAT:
    require_sort(verifier, *upp_condition(stmt), UPP_FLAG, "a condition");
    break;
  }
}

static void verify_first_value(const Verifier *verifier, const UppVariable *global) {
  require(verifier, global->sort != UPP_FLAG || (uint32_t)global->initial_value <= 1,
          global->position, "this global is a flag, so its first value must be 0 or 1");
  require(verifier, global->sort != UPP_ADDRESS || global->initial_value == 0, global->position,
          "this global is an address, so it can only start as nil");
}

void upp_verify(const UppProgram *program, Diagnostics *diagnostics) {
  g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
  Verifier verifier = {program, diagnostics, variables};
  int earlier_errors = diagnostics_error_count(diagnostics);
  for (UppVariable *global = program->globals; global; global = global->next) {
    verify_first_value(&verifier, global);
    g_hash_table_add(variables, global);
  }
  for (UppRoutine *routine = program->routines; routine; routine = routine->next) {
    int slot = 0;
    for (UppVariable *local = routine->variables; local; local = local->next) {
      require(&verifier, local->slot == slot++ && !local->is_global, local->position,
              "this local is out of place");
      g_hash_table_add(variables, local);
    }
    if (routine->body)
      verify_stmt(&routine->body, &verifier);
    for (UppVariable *local = routine->variables; local; local = local->next)
      g_hash_table_remove(variables, local);
  }
  if (!program->is_course_dialect && diagnostics_error_count(diagnostics) == earlier_errors)
    upp_verify_elements(program, diagnostics);
}
