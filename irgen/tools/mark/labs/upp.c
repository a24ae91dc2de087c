// Judges UPP by interpreting it, as it stands.
#include "irgen/tools/mark/judge.h"

#include "irgen/fold/evaluate.h"
#include "irgen/upp/interpret.h"
#include "irgen/upp/walk.h"

enum { INSTRUCTIONS_PER_STEP = 10 }; // a step here is a call or an iteration

typedef struct {
  const Compilation *compilation;
  Attempt *attempt;
  size_t consumed, most_output;
  int64_t steps_left;
  GString *error;
} Session;

static size_t read_input(void *context, char *bytes, size_t capacity) {
  Session *session = context;
  const GString *input = session->attempt->trial->input;
  size_t count = MIN(capacity, input->len - session->consumed);
  memcpy(bytes, input->str + session->consumed, count);
  session->consumed += count;
  return count;
}

static void write_output(void *context, const char *bytes, size_t count) {
  Session *session = context;
  if (g_string_append_len(session->attempt->came.text, bytes, (gssize)count)->len >
      session->most_output)
    session->steps_left = 0;
}

static void write_error(void *context, const char *bytes, size_t count) {
  g_string_append_len(((Session *)context)->error, bytes, (gssize)count);
}

static void interpret(void *compilation, Attempt *attempt, int64_t most_steps, size_t most_output) {
  g_autoptr(GString) error = g_string_new("");
  Session session = {compilation, attempt, 0, most_output, most_steps / INSTRUCTIONS_PER_STEP,
                     error};
  int status = upp_interpret(session.compilation->upp,
                             &(PpcConsole){read_input, write_output, write_error, &session},
                             &session.steps_left);
  attempt->is_too_long = session.steps_left < 0;
  if (attempt->is_too_long)
    attempt->trouble = g_strdup("it is still running long after the reference has ended");
  else if (status != 0)
    attempt->trouble = g_strndup(error->str, strcspn(error->str, "\n"));
}

typedef struct {
  const Compilation *compilation;
  const Target *target;
} Limits;

static void check_immediate(const Limits *limits, Position position, int32_t constant, bool fits) {
  if (!fits)
    diagnostics_error(
        limits->compilation->diagnostics, upp_range_at(limits->compilation->upp, position),
        "the immediate %d does not fit in an instruction of %s, which has %d bits for it", constant,
        limits->target->name, limits->target->machine.immediate_bits);
}

static void check_access(const Limits *limits, const UppAccess *access, Position position) {
  check_immediate(limits, position, access->displacement,
                  immediate_fits(limits->target->machine.immediate_bits, access->displacement));
}

static void check_expr(UppExpr *expr, void *context) {
  const Limits *limits = context;
  if (expr->kind == UPP_UNARY && expr->unary.op >= UPP_ADD_CONSTANT)
    check_immediate(
        limits, expr->position, expr->unary.constant,
        unary_holds(expr->unary.op, limits->target->machine.immediate_bits, expr->unary.constant));
  if (expr->kind == UPP_LOAD)
    check_access(limits, &expr->access, expr->position);
}

static void check_stmt(UppStmt *stmt, void *context) {
  if (stmt->kind == UPP_STORE)
    check_access(context, &stmt->store.access, stmt->position);
}

static bool is_runnable(const Compilation *compilation) {
  upp_walk_program(
      compilation->upp,
      (UppVisitor){check_expr, check_stmt, &(Limits){compilation, compilation->settings.target}});
  const char *external = compilation_first_external(compilation);
  return diagnostics_publish(compilation->diagnostics) &&
         (!external || complain("its routine '%s' is external", external));
}

void judge_upp(Judgement *judgement) {
  Compilation *compilation =
      marker_read(judgement->marker, judgement_source(judgement), FORM_UPP, WARNINGS_HIDDEN);
  judgement->routines = "the student's whole program";
  if (compilation && is_runnable(compilation))
    judgement_examine(judgement, (Examination){&judgement->marker->whole, interpret, compilation,
                                               .is_exact = true});
  else
    judgement_take_errors(judgement);
}
