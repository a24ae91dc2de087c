// LLVM does not say which register it gave each virtual one, so this lays the code before the
// rewriting beside the code after it. They match, but that a copy from a register to itself is
// gone. Every other instruction gives registers at once; a run of copies is then matched where it
// can be in just one way, which gives more.
#include "irgen/tools/views/registers.h"

enum { MOST_TRIES = 20000 };

typedef struct {
  const Compilation *compilation;
  const char **given;
  GArray *trail; // the virtual registers that the current attempt has given
  int tries;
} Matcher;

typedef struct {
  const MirInstruction *before, *before_end, *after, *after_end;
  bool is_done;
} Copies;

static const char *register_of(const Matcher *matcher, const MirOperand *operand) {
  return operand->virtual_register >= 0 ? matcher->given[operand->virtual_register]
                                        : machine_real_register(matcher->compilation, operand);
}

// Returns false if the operand is known to be another register.
static bool give(Matcher *matcher, const MirOperand *operand, const char *name) {
  const char *known = register_of(matcher, operand);
  if (!name || strstr(operand->text, "_hi"))
    return true;
  if (known || operand->virtual_register < 0)
    return !known || strcmp(known, name) == 0;
  matcher->given[operand->virtual_register] = name;
  g_array_append_val(matcher->trail, operand->virtual_register);
  return true;
}

static void take_back(Matcher *matcher, guint length) {
  while (matcher->trail->len > length) {
    matcher->given[g_array_index(matcher->trail, int, matcher->trail->len - 1)] = NULL;
    g_array_set_size(matcher->trail, matcher->trail->len - 1);
  }
}

static bool match_operands(Matcher *matcher, const MirInstruction *before,
                           const MirInstruction *after) {
  bool matches = true;
  for (int i = 0; i < MIN(before->operand_count, after->operand_count); i++)
    if (!before->operands[i].is_implicit || before->operands[i].virtual_register >= 0)
      matches &= give(matcher, &before->operands[i], register_of(matcher, &after->operands[i]));
  return matches;
}

static bool match_deleted(Matcher *matcher, const MirInstruction *copy) {
  return give(matcher, &copy->operands[0], register_of(matcher, &copy->operands[1])) &&
         give(matcher, &copy->operands[1], register_of(matcher, &copy->operands[0]));
}

// Counts the ways to match, up to `enough`. The way that reaches `enough` stays in force.
static int count_matches(Matcher *matcher, Copies rest, int enough) {
  if (rest.before == rest.before_end || matcher->tries++ > MOST_TRIES)
    return rest.after == rest.after_end;
  guint length = matcher->trail->len;
  int count = 0;
  for (int is_kept = 1; is_kept >= 0 && count < enough; is_kept--) {
    take_back(matcher, length);
    bool is_possible = is_kept
                           ? rest.after < rest.after_end && rest.before->line == rest.after->line &&
                                 match_operands(matcher, rest.before, rest.after)
                           : rest.before_end - rest.before > rest.after_end - rest.after &&
                                 match_deleted(matcher, rest.before);
    if (is_possible)
      count += count_matches(
          matcher,
          (Copies){rest.before + 1, rest.before_end, rest.after + is_kept, rest.after_end, false},
          enough - count);
  }
  if (count < enough)
    take_back(matcher, length);
  return count;
}

// Matches each run of copies that can be matched in only one way. With `guesses`, matches just one
// run that is ambiguous, in any way that fits. Returns whether more registers are now known.
static bool match_copies(Matcher *matcher, GArray *runs, bool guesses) {
  guint start = matcher->trail->len;
  for (guint i = 0; i < runs->len && !(guesses && matcher->trail->len > start); i++) {
    Copies *run = &g_array_index(runs, Copies, i);
    guint length = matcher->trail->len;
    matcher->tries = 0;
    bool is_sure = !run->is_done && (guesses || count_matches(matcher, *run, 2) == 1);
    take_back(matcher, length);
    matcher->tries = 0;
    if (is_sure)
      count_matches(matcher, *run, 1);
    run->is_done |= run->before_end - run->before == run->after_end - run->after;
  }
  return matcher->trail->len > start;
}

static const MirInstruction *after_copies(const MirInstruction *at, const MirInstruction *end) {
  while (at < end && (mir_is(at, "COPY") || mir_is(at, "KILL")))
    at++;
  return at;
}

static void match_block(Matcher *matcher, const MirBlock *block, const MirBlock *rewritten,
                        GArray *runs) {
  if (block->instructions->len == 0)
    return;
  const MirInstruction *before = MIR_INSTRUCTION(block, 0),
                       *before_end = before + block->instructions->len;
  const MirInstruction *after = MIR_INSTRUCTION(rewritten, 0),
                       *after_end = after + rewritten->instructions->len;
  for (;; before++, after++) {
    Copies run = {before, after_copies(before, before_end), after, after_copies(after, after_end),
                  false};
    if (run.before < run.before_end)
      g_array_append_val(runs, run);
    before = run.before_end;
    after = run.after_end;
    if (before == before_end || after == after_end)
      return;
    match_operands(matcher, before, after);
  }
}

const char **allocation_read(const Compilation *compilation, const MirFunction *before,
                             const MirFunction *after) {
  g_autoptr(GArray) trail = g_array_new(false, false, sizeof(int));
  g_autoptr(GArray) runs = g_array_new(false, false, sizeof(Copies));
  Matcher matcher = {compilation,
                     ARENA_ARRAY(compilation->arena, const char *, before->variables->len + 1),
                     trail, 0};
  for (guint i = 0; i < MIN(before->blocks->len, after->blocks->len); i++)
    match_block(&matcher, MIR_BLOCK(before, i), MIR_BLOCK(after, i), runs);
  while (match_copies(&matcher, runs, false) || match_copies(&matcher, runs, true))
    continue;
  return matcher.given;
}
