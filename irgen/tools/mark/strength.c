// Says how good the inputs are. A mutant is the reference with one small mistake in it, such as `<`
// for `<=`. Inputs that tell the mutants from the reference will catch a student's slips too.
#include "irgen/tools/mark/trials.h"

enum { MOST_MUTANTS = 150, MUTATION_STEPS = 8000000, MOST_SHOWN = 6 };

static void note_unless_reached(GHashTable *reached, const PpStmt *stmt, bool holds,
                                const char *what, GPtrArray *unreached) {
  if (!g_hash_table_contains(reached, (const char *)stmt + holds))
    g_ptr_array_add(unreached, g_strdup_printf("line %d: %s", stmt->range.begin.line, what));
}

typedef struct {
  GHashTable *reached;
  GPtrArray *lines;
} Coverage;

// Nothing is said of a test that was not reached at all, since one around it explains that.
static void find_unreached(PpStmt *stmt, void *context) {
  const Coverage *coverage = context;
  GHashTable *reached = coverage->reached;
  if (!g_hash_table_contains(reached, stmt) && !g_hash_table_contains(reached, (char *)stmt + true))
    return;
  if (stmt->kind == PP_IF) {
    note_unless_reached(reached, stmt, true, "the test is never true", coverage->lines);
    note_unless_reached(reached, stmt, false, "the test is never false", coverage->lines);
  } else if (stmt->kind == PP_REPEAT) {
    note_unless_reached(reached, stmt, false, "the loop never repeats", coverage->lines);
  } else if (stmt->kind == PP_WHILE || stmt->kind == PP_FOR) {
    note_unless_reached(reached, stmt, true, "the loop's body never runs", coverage->lines);
  }
}

static void append_lines(const GPtrArray *lines, GString *out) {
  for (guint i = 0; i < MIN(lines->len, MOST_SHOWN); i++)
    g_string_append_printf(out, "  %s\n", (char *)lines->pdata[i]);
  if (lines->len > MOST_SHOWN)
    g_string_append_printf(out, "  and %u more\n", lines->len - MOST_SHOWN);
}

static void describe_coverage(const Subject *subject, GString *out) {
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
  const PpProgram *program = subject->program;
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine == program->main || !routine->body ||
        g_hash_table_contains(subject->reached, (char *)routine->body + true))
      pp_walk(routine->body,
              (PpVisitor){NULL, find_unreached, &(Coverage){subject->reached, lines}});
    else
      g_ptr_array_add(lines, g_strdup_printf("line %d: '%s' is never called",
                                             routine->name.range.begin.line, routine->name.text));
  g_string_append(out, lines->len ? "Left unreached in the reference:\n"
                                  : "Every branch of the reference is reached.\n");
  append_lines(lines, out);
}

static void note_site(PpExpr *expr, void *sites) {
  if (expr->kind == PP_BINARY || expr->kind == PP_NUMBER || expr->kind == PP_TRUTH)
    g_ptr_array_add(sites, expr);
}

// Returns a description, which the caller frees.
static char *mutate(PpExpr *expr) {
  static const Operator SLIPS[] = {
      [OP_ADD] = OP_SUBTRACT,    [OP_SUBTRACT] = OP_ADD,          [OP_MULTIPLY] = OP_ADD,
      [OP_DIVIDE] = OP_MODULO,   [OP_MODULO] = OP_DIVIDE,         [OP_LESS] = OP_LESS_EQUAL,
      [OP_LESS_EQUAL] = OP_LESS, [OP_GREATER] = OP_GREATER_EQUAL, [OP_GREATER_EQUAL] = OP_GREATER,
      [OP_EQUAL] = OP_NOT_EQUAL, [OP_NOT_EQUAL] = OP_EQUAL,       [OP_AND] = OP_OR,
      [OP_OR] = OP_AND};
  int line = expr->range.begin.line;
  if (expr->kind == PP_TRUTH) {
    expr->truth = !expr->truth;
    return g_strdup_printf("line %d: %s", line, expr->truth ? "true for false" : "false for true");
  }
  if (expr->kind == PP_NUMBER) {
    int32_t old = expr->number.value;
    return g_strdup_printf("line %d: %d for %d", line,
                           expr->number.value = wrap32((int64_t)old + 1), old);
  }
  Operator old = expr->binary.op;
  expr->binary.op = SLIPS[old];
  return g_strdup_printf("line %d: %s for %s", line, OPERATORS[SLIPS[old]].spelling,
                         OPERATORS[old].spelling);
}

static bool is_caught(const Subject *subject, int64_t *steps_left) {
  for (guint i = 0; i < subject->trials->len; i++) {
    const Trial *trial = subject->trials->pdata[i];
    ReferenceEnding ending;
    g_autoptr(Trial) mutant = reference_run(
        subject, (Draw){.text = trial->input, .most_steps = 4 * trial->steps + 1000}, &ending);
    *steps_left -= mutant->steps + 20;
    if (ending == REFERENCE_FAILED || !g_string_equal(mutant->expected.text, trial->expected.text))
      return true;
  }
  return false;
}

static void describe_mutants(const Subject *subject, GString *out) {
  g_autoptr(GPtrArray) sites = g_ptr_array_new(),
                       survivors = g_ptr_array_new_with_free_func(g_free);
  for (const PpRoutine *routine = subject->program->routines; routine; routine = routine->next)
    pp_walk(routine->body, (PpVisitor){note_site, NULL, sites});
  guint count = 0;
  int64_t steps_left = MUTATION_STEPS;
  for (guint i = 0; i < sites->len && steps_left > 0; i += 1 + sites->len / MOST_MUTANTS, count++) {
    PpExpr *site = sites->pdata[i], original = *site;
    g_autofree char *description = mutate(site);
    if (!is_caught(subject, &steps_left))
      g_ptr_array_add(survivors, g_steal_pointer(&description));
    *site = original;
  }
  if (count == 0)
    return;
  g_string_append_printf(out, "They catch %u of %u mutants of the reference (%u%%).%s\n",
                         count - survivors->len, count, 100 * (count - survivors->len) / count,
                         survivors->len ? " The rest may mean the same as it does:" : "");
  append_lines(survivors, out);
}

void subject_describe(const Subject *subject, GString *out) {
  guint count = subject->trials->len;
  g_string_append_printf(out, "%u %sinput%s used", count,
                         ((const Trial *)subject->trials->pdata[0])->name ? "" : "generated ",
                         count == 1 ? " was" : "s were");
  if (subject->dropped_count)
    g_string_append_printf(out, "; %d more make the reference fail or run too long",
                           subject->dropped_count);
  describe_coverage(subject, g_string_append(out, ". "));
  describe_mutants(subject, out);
}
