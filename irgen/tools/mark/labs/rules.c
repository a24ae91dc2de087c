// Judges fold rules. They must be sound, and remove from each line of the reference as many nodes
// as the model's rules do.
#include "irgen/tools/mark/judge.h"

#include "irgen/fold/fold.h"
#include "irgen/fold/prove/prove.h"
#include "irgen/lower/lower.h"
#include "irgen/upp/walk.h"

enum { MOST_RULES = 300 };

typedef struct {
  int *counts; // by line
  int line;
} Tally;

static void count_expr(UppExpr **expr, void *context) {
  const Tally *tally = context;
  tally->counts[tally->line] += upp_expr_node_count(*expr);
}

static void skip_stmt(UppStmt **stmt, void *context) {
  (void)stmt, (void)context;
}

static void count_stmt(UppStmt *stmt, void *counts) {
  upp_each_part(stmt, count_expr, skip_stmt, &(Tally){counts, stmt->position.line});
}

// Returns the nodes of each line, once the rules have folded the reference.
static const int *nodes_left_by(const Judgement *judgement, RuleSet *rules) {
  const PpProgram *reference = judgement->marker->reference->pp;
  UppMachine machine = judgement->marker->settings.target->machine;
  UppProgram *program =
      lower_program(judgement->arena, reference, (LowerOptions){machine, .has_checks = true});
  fold_program(&(Folder){judgement->arena, rules, machine, .has_checks = true}, program);
  int *counts = ARENA_ARRAY(judgement->arena, int, (size_t)reference->source->line_count + 1);
  upp_walk_program(program, (UppVisitor){NULL, count_stmt, counts});
  return counts;
}

static RuleSet *read_rules(const Source *source) {
  RuleSet *rules = rules_read(arena_new(), source, WARNINGS_HIDDEN);
  if (rules->rules->len > MOST_RULES)
    diagnostics_error(rules->diagnostics, (Range){0}, "there are more than %d rules", MOST_RULES);
  return diagnostics_publish(rules->diagnostics) ? rules : NULL;
}

// What the folder does with no rule at all earns nothing.
static void compare_folding(Judgement *judgement, const int *own, RuleSet *model) {
  const int *bare = nodes_left_by(judgement, read_rules(source_new(judgement->arena, "", "", 0)));
  const int *best = nodes_left_by(judgement, model);
  int removed = 0, removable = 0, first_line = 0;
  for (int line = judgement->marker->reference->pp->source->line_count; line >= 0; line--) {
    int possible = MAX(bare[line] - best[line], 0),
        done = CLAMP(bare[line] - own[line], 0, possible);
    removable += possible;
    removed += done;
    first_line = done < possible ? line : first_line;
  }
  judgement_credit(judgement, removed, removable);
  const char *shortfall = arena_printf(
      judgement->arena,
      "its rules remove %d of the %d nodes that %s remove from the reference; the first that they "
      "leave is on line %d",
      removed, removable, judgement->marker->model_rules ? "the model's" : "ppc's own", first_line);
  if (removed < removable && (judgement->marker->model_rules || removed == 0))
    judgement->wrong = shortfall;
  else if (removed < removable)
    judgement_add_doubt(judgement, "%s", shortfall);
}

void judge_folding(Judgement *judgement) {
  const Source *model_source = judgement->marker->model_rules;
  RuleSet *rules = read_rules(judgement_source(judgement));
  const int *own = rules ? nodes_left_by(judgement, rules) : NULL;
  RuleSet *model = model_source ? read_rules(model_source) : rules_built_in();
  if (rules && diagnostics_publish(rules->diagnostics) && model)
    compare_folding(judgement, own, model);
  else
    judgement_take_errors(judgement);
}

// One unsound rule makes a wrong compiler. It halves the credit, which then goes by the share of
// sound rules.
void judge_soundness(Judgement *judgement) {
  RuleSet *rules = read_rules(judgement_source(judgement));
  int sound_count = 0;
  const char *refutation = NULL;
  for (guint i = 0; i < rules->rules->len && !judgement->unbuilt; i++) {
    const Rule *rule = rules->rules->pdata[i];
    g_autoptr(GString) proof = g_string_new("");
    Verdict verdict = prove_rule(rules, rule, proof);
    char *program = strstr(proof->str, "  This program shows it");
    const char *text =
        arena_string(judgement->arena, proof->str,
                     (program ? (size_t)(program - proof->str) : proof->len) - (proof->len > 0));
    sound_count += verdict != VERDICT_REFUTED;
    refutation = verdict == VERDICT_REFUTED && !refutation ? text : refutation;
    if (verdict == VERDICT_NOT_PROVED)
      judgement_add_doubt(judgement, "%s", text);
    if (verdict == VERDICT_NONE)
      judgement_add_doubt(judgement, "its rules are not proved, since Z3 could not be run");
  }
  judgement->wrong = refutation ? refutation : judgement->wrong;
  judgement->share_sum *= refutation ? 0.5 * sound_count / rules->rules->len : 1;
}
