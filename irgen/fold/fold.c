// Applies the first rule that matches a node. The result is built from the leaves up, and each of
// its new nodes is folded in turn.
#include "irgen/fold/match.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

// Each node of the source pays for this many new ones, so any rules take linear time.
enum { FUEL_PER_NODE = 100, DEEPEST = 5000, LONGEST_CYCLE = 8 };

// One application of a rule, inside the application that built its node.
typedef struct Step {
  Match match;
  Rule *rule;
  UppExpr *expr;
  uint64_t used; // a bit for each place whose tree is in the result already
  int depth;
  const struct Step *outer;
} Step;

static UppExpr *fold(const Folder *folder, UppExpr *expr, const Step *outer, const char **name);

// After an error no rule is applied any more.
static bool has_stopped(const Folder *folder) {
  return diagnostics_error_count(folder->rules->diagnostics) > 0;
}

static void refuse(const Step *step, const char *problem) {
  const Folder *folder = step->match.folder;
  if (!has_stopped(folder))
    diagnostics_error(folder->rules->diagnostics, step->rule->range,
                      "the rule '%s' %s, on line %d of the program", step->rule->name, problem,
                      step->expr->position.line);
}

static UppExpr *build_letter(Step *step, const Pattern *pattern) {
  const Folder *folder = step->match.folder;
  UppExpr *tree = step->match.matched[pattern->place];
  bool is_used = step->used & UINT64_C(1) << pattern->place;
  step->used |= UINT64_C(1) << pattern->place;
  if (!is_used || has_stopped(folder))
    return tree;
  folder->rules->fuel -= upp_expr_node_count(tree);
  return upp_copy_expr(folder->arena, tree);
}

static int32_t build_constant(Step *step, const Pattern *pattern) {
  int32_t value;
  if (!match_compute(&step->match, pattern, &value))
    refuse(step, "divides by zero to compute a constant");
  return value;
}

static int32_t build_immediate(Step *step, const Pattern *unary) {
  const Folder *folder = step->match.folder;
  int32_t constant = unary->right ? build_constant(step, unary->right) : 0;
  if (unary_holds(unary->unary, folder->machine.immediate_bits, constant))
    return constant;
  refuse(step, arena_printf(folder->arena, "makes the constant %d, which does not fit its operator",
                            constant));
  return 0;
}

// Returns NULL if one of the new nodes closes a cycle.
static UppExpr *build(Step *step, const Pattern *pattern) {
  const Folder *folder = step->match.folder;
  if (pattern->kind == PATTERN_LETTER && !step->rule->letters[pattern->letter].is_constant)
    return build_letter(step, pattern);
  if (pattern->kind != PATTERN_UNARY && pattern->kind != PATTERN_BINARY)
    return upp_constant(folder->arena, pattern->sort, build_constant(step, pattern),
                        step->expr->position);
  Position at = step->match.matched[pattern->place]->position;
  UppExpr *left = build(step, pattern->left);
  UppExpr *right = left && pattern->kind == PATTERN_BINARY ? build(step, pattern->right) : left;
  if (!right)
    return NULL;
  UppExpr *expr =
      pattern->kind == PATTERN_UNARY
          ? upp_unary(folder->arena, pattern->unary, build_immediate(step, pattern), left, at)
          : upp_binary(folder->arena, pattern->binary, left, right, at);
  if (expr->kind == UPP_BINARY && !folder->has_checks)
    expr->binary.mark = UPP_UNMARKED;
  folder->rules->fuel--;
  return fold(folder, expr, step, NULL);
}

// Whether applying the rules has led back to a tree that they started from. If so, the tree is left
// as it is, which is as right as the rules are.
static bool closes_cycle(const Folder *folder, const UppExpr *expr, const Step *outer) {
  const Step *start = outer;
  for (int i = 0; start && !upp_same_tree(start->expr, expr); i++)
    start = i < LONGEST_CYCLE ? start->outer : NULL;
  if (!start || outer->rule->is_reported)
    return start;
  Diagnostics *diagnostics = folder->rules->diagnostics;
  diagnostics_warning(diagnostics, outer->rule->range,
                      "the rule '%s' loops on line %d of the program, and was stopped",
                      outer->rule->name, expr->position.line);
  outer->rule->is_reported = true;
  for (const Step *step = outer->outer; step != start->outer; step = step->outer) {
    if (!step->rule->is_reported)
      diagnostics_note(diagnostics, step->rule->range, "the rule '%s' is in the loop too",
                       step->rule->name);
    step->rule->is_reported = true;
  }
  return true;
}

static UppExpr *computed(const Folder *folder, UppExpr *expr) {
  int32_t value;
  if (expr->kind == UPP_UNARY && upp_is_constant(expr->unary.operand))
    value = upp_unary_apply(expr->unary.op, expr->unary.constant, expr->unary.operand->constant);
  else if (expr->kind == UPP_BINARY && upp_is_constant(expr->binary.left) &&
           upp_is_constant(expr->binary.right) && !expr->has_effect)
    value =
        operator_apply(expr->binary.op, expr->binary.left->constant, expr->binary.right->constant);
  else
    return NULL;
  return upp_constant(folder->arena, expr->sort, value, expr->position);
}

// Sets `*name`, if it is wanted, to the rule that applies. Returns NULL to a step that would close
// a cycle.
static UppExpr *fold(const Folder *folder, UppExpr *expr, const Step *outer, const char **name) {
  UppExpr *constant = computed(folder, expr);
  if (constant && name)
    *name = FOLD_CONSTANT;
  if (constant)
    return constant;
  bool is_unary = expr->kind == UPP_UNARY;
  const GPtrArray *rules =
      folder->rules
          ->by_root[rule_root(is_unary, is_unary ? (int)expr->unary.op : (int)expr->binary.op)];
  Step step = {.expr = expr, .depth = outer ? outer->depth + 1 : 0, .outer = outer};
  for (guint i = 0; i < rules->len && !step.rule; i++)
    step.rule = match_rule(&step.match, folder, rules->pdata[i], expr) ? rules->pdata[i] : NULL;
  if (step.rule && (step.depth == DEEPEST || folder->rules->fuel < 0))
    refuse(&step, step.depth == DEEPEST ? "loops, and never reaches a result"
                                        : "loops or blows up: it keeps building new nodes");
  if (!step.rule || has_stopped(folder))
    return expr;
  if (closes_cycle(folder, expr, outer))
    return NULL;
  if (name)
    *name = step.rule->name;
  UppExpr *result = build(&step, step.rule->to);
  return result ? result : expr;
}

static void record(const Folder *folder, Rewrite rewrite) {
  if (rewrite.rule && folder->rewrites && rewrite.position.column)
    g_array_append_val(folder->rewrites, rewrite);
}

UppExpr *fold_node(const Folder *folder, UppExpr *expr) {
  if (expr->kind != UPP_UNARY && (expr->kind != UPP_BINARY || expr->binary.mark == UPP_EXACT))
    return expr;
  folder->rules->fuel += FUEL_PER_NODE;
  const char *name = NULL;
  UppExpr *result = fold(folder, expr, NULL, &name);
  if (has_stopped(folder))
    return expr;
  record(folder, (Rewrite){name, expr->position, expr, result});
  return result;
}

UppAccess fold_access(const Folder *folder, UppAccess access, Position position) {
  if (!access.index)
    return access;
  UppAccess folded = access;
  int32_t offset = upp_is_constant(access.index) ? access.index->constant : 0;
  folded.index =
      upp_is_constant(access.index) ? NULL : match_offset(folder->arena, access.index, &offset);
  int64_t displacement = access.displacement + (int64_t)offset * (1 << access.shift);
  bool looks_like_length = !folded.index && displacement == -4 && !access.is_checked;
  if ((folded.index && offset == 0) ||
      !immediate_fits(folder->machine.immediate_bits, displacement) ||
      ABS(displacement) > UPP_LARGEST_DISPLACEMENT || looks_like_length)
    return access;
  folded.displacement = (int32_t)displacement;
  record(folder, (Rewrite){FOLD_DISPLACEMENT, position, upp_load(folder->arena, access, position),
                           upp_load(folder->arena, folded, position)});
  return folded;
}
