// Most wrong rules fail on a small number or an extreme one. Trying those is quicker than Z3, and
// also works on the divisions that it gives up on.
#include "irgen/fold/prove/prover.h"

enum { TRIES = 600 };

// The plainest come first.
static const int32_t NUMBERS[] = {
    1,        2,  3,  0,     -1,    4,      5,      7,     8,       -2,        16,
    31,       32, -3, 32767, 32768, -32768, -32769, 65536, 1 << 30, INT32_MAX, INT32_MIN + 1,
    INT32_MIN};

static int32_t draw_number(GRand *random, UppSort sort) {
  if (sort == UPP_FLAG)
    return g_rand_boolean(random);
  return NUMBERS[g_rand_int_range(random, 0, G_N_ELEMENTS(NUMBERS))];
}

static void draw(Instance *instance, GRand *random) {
  static const Role ROLES[] = {AS_VARIABLE, AS_VARIABLE, AS_VARIABLE, AS_VARIABLE,
                               AS_CALL,     AS_CALL,     AS_CONSTANT};
  instance->immediate_bits = g_rand_boolean(random) ? WIDE_IMMEDIATE_BITS : NARROW_IMMEDIATE_BITS;
  for (int i = 0; i < instance->rule->letter_count; i++) {
    const Letter *letter = &instance->rule->letters[i];
    instance->roles[i] =
        letter->is_constant ? AS_CONSTANT : ROLES[g_rand_int_range(random, 0, G_N_ELEMENTS(ROLES))];
    for (int calls = instance_value_count(instance, i); calls-- > 0;)
      instance->values[i][calls] = value_known(draw_number(random, letter->sort));
  }
}

bool sample_search(const Rule *rule, Question question, GRand *random, Instance *found) {
  *found = (Instance){rule, .arithmetic = &FULL_ARITHMETIC};
  for (int i = 0; i < TRIES; i++) {
    draw(found, random);
    if (question(found).number)
      return true;
  }
  return false;
}

static bool adopt_if_wrong(Instance *counterexample, const Instance *plainer) {
  bool is_wrong = instance_refutes(plainer).number;
  if (is_wrong)
    *counterexample = *plainer;
  return is_wrong;
}

// Gives the letter the plainest value that will do, from that many calls on.
static void simplify_value(Instance *counterexample, int letter, int calls) {
  Instance plainer = *counterexample;
  bool is_flag = plainer.rule->letters[letter].sort == UPP_FLAG;
  for (int rank = calls ? -1 : 0; rank < (int)G_N_ELEMENTS(NUMBERS); rank++) {
    Value value = rank < 0 ? plainer.values[letter][calls - 1] : value_known(NUMBERS[rank]);
    if (is_flag && (uint32_t)value.number > 1)
      continue;
    for (int later = calls; later <= MOST_CALLS; later++)
      plainer.values[letter][later] = value;
    if (adopt_if_wrong(counterexample, &plainer))
      return;
    plainer = *counterexample;
    plainer.values[letter][calls] = value;
    if (adopt_if_wrong(counterexample, &plainer))
      return;
  }
}

void sample_simplify(Instance *counterexample) {
  const Rule *rule = counterexample->rule;
  Instance plainer = *counterexample;
  plainer.immediate_bits = WIDE_IMMEDIATE_BITS;
  adopt_if_wrong(counterexample, &plainer);
  for (int letter = 0; letter < rule->letter_count; letter++) {
    plainer = *counterexample;
    plainer.roles[letter] = rule->letters[letter].is_constant ? AS_CONSTANT : AS_VARIABLE;
    adopt_if_wrong(counterexample, &plainer);
  }
  for (int letter = 0; letter < rule->letter_count; letter++)
    for (int calls = 0; calls < instance_value_count(counterexample, letter); calls++)
      simplify_value(counterexample, letter, calls);
}
