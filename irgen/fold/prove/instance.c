// Says what it means for a rule to be wrong. The values may be known or not.
#include "irgen/fold/prove/prover.h"

#define APPLY(op, left, right) value_apply(arithmetic, op, left, right)

static int letter_count_of(const Rule *rule, const Pattern *pattern) {
  if (!pattern)
    return 0;
  return (pattern->kind == PATTERN_LETTER && !pattern_is_constant(rule, pattern)) +
         letter_count_of(rule, pattern->left) + letter_count_of(rule, pattern->right);
}

int rule_call_count(const Rule *rule) {
  return MAX(letter_count_of(rule, rule->from), letter_count_of(rule, rule->to));
}

int instance_value_count(const Instance *instance, int letter) {
  return instance->roles[letter] == AS_CONSTANT ? 1 : 1 + rule_call_count(instance->rule);
}

static void note_call(Outcome *outcome, int place) {
  const Arithmetic *arithmetic = outcome->instance->arithmetic;
  Value is_made = evaluation_is_running(&outcome->evaluation);
  for (int rank = 0; rank <= outcome->most_calls; rank++) {
    Value is_next = APPLY(OP_AND, is_made, APPLY(OP_EQUAL, outcome->call_count, value_known(rank)));
    outcome->calls[rank] =
        value_choose(arithmetic, is_next, value_known(place), outcome->calls[rank]);
  }
  outcome->call_count = APPLY(OP_ADD, outcome->call_count, is_made);
  outcome->most_calls++;
}

static Value look_up(Evaluation *evaluation, const Pattern *pattern) {
  Outcome *outcome = evaluation->context;
  const Instance *instance = outcome->instance;
  const Arithmetic *arithmetic = instance->arithmetic;
  if (pattern->kind == PATTERN_FUNCTION) {
    Role role = instance->roles[pattern->left->letter];
    return value_known(pattern->function == FUNCTION_PURE ? role != AS_CALL : role == AS_CONSTANT);
  }
  Role role = instance->roles[pattern->letter];
  const Value *values = instance->values[pattern->letter];
  Value value = values[0];
  for (int calls = 1; role != AS_CONSTANT && calls <= outcome->most_calls; calls++)
    value = value_choose(arithmetic, APPLY(OP_EQUAL, outcome->call_count, value_known(calls)),
                         values[calls], value);
  if (role == AS_CALL)
    note_call(outcome, pattern->place);
  return value;
}

static void start(const Instance *instance, Outcome *outcome) {
  *outcome = (Outcome){instance, .evaluation = {instance->arithmetic, instance->immediate_bits,
                                                look_up, .context = outcome}};
}

void instance_evaluate(const Instance *instance, const Pattern *side, Outcome *outcome) {
  start(instance, outcome);
  outcome->result = evaluate_side(&outcome->evaluation, side);
}

Value instance_applies(const Instance *instance) {
  const Arithmetic *arithmetic = instance->arithmetic;
  const Rule *rule = instance->rule;
  Outcome left, condition;
  instance_evaluate(instance, rule->from, &left);
  start(instance, &condition);
  Value holds = rule->condition ? evaluate_constant(&condition.evaluation, rule->condition)
                                : value_known(true);
  holds = APPLY(OP_AND, holds, evaluation_is_running(&condition.evaluation));
  return APPLY(OP_AND, holds, value_not(arithmetic, left.evaluation.is_misfit));
}

Value instance_refutes(const Instance *instance) {
  const Arithmetic *arithmetic = instance->arithmetic;
  Value applies = instance_applies(instance);
  if (value_is(applies, false))
    return applies;
  Outcome left, right;
  instance_evaluate(instance, instance->rule->from, &left);
  instance_evaluate(instance, instance->rule->to, &right);
  const Evaluation *before = &left.evaluation, *after = &right.evaluation;
  Value differs =
      APPLY(OP_AND, evaluation_is_running(before), APPLY(OP_NOT_EQUAL, left.result, right.result));
  differs = APPLY(OP_OR, differs, APPLY(OP_NOT_EQUAL, before->failure, after->failure));
  differs = APPLY(OP_OR, differs, APPLY(OP_NOT_EQUAL, before->dividend, after->dividend));
  for (int rank = 0; rank < MAX(left.most_calls, right.most_calls); rank++)
    differs = APPLY(OP_OR, differs, APPLY(OP_NOT_EQUAL, left.calls[rank], right.calls[rank]));
  return APPLY(OP_AND, applies, APPLY(OP_OR, differs, after->is_misfit));
}
