// On x86, LLVM turns `i >= 126` into `i > 125`, which a reader takes for a slip. This turns it
// back.
#include "irgen/target/linux/linux.h"

#include <inttypes.h>

static bool has_number(const Source *source, int line, int64_t number) {
  int length;
  const char *start = source_line(source, line, &length);
  g_autofree char *text = g_strndup(start, (gsize)length);
  g_autofree char *pattern = g_strdup_printf("\\b%" PRId64 "\\b", ABS(number));
  return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static bool reads_flags(const AsmLine *line) {
  return (*line->word == 'j' && !asm_line_is(line, "jmp")) || g_str_has_prefix(line->word, "set") ||
         g_str_has_prefix(line->word, "cmov") || asm_line_is_among(line, " adcl sbbl ");
}

// LLVM may let one comparison serve a second test, which would then be wrong.
static bool shares_comparisons(const AsmPart *function) {
  bool is_compared = false; // since the last label or test
  for (AsmLine *line = function->lines; line; line = asm_next_statement(line)) {
    bool is_test = line->kind == ASM_INSTRUCTION && reads_flags(line);
    if (is_test && !is_compared)
      return true;
    if (is_test || line->kind != ASM_INSTRUCTION)
      is_compared = false;
    else
      is_compared |= g_str_has_prefix(line->word, "cmp") || g_str_has_prefix(line->word, "test") ||
                     asm_line_is_among(line, " addl subl incl decl andl orl negl ");
  }
  return false;
}

void linux_restore_bounds(const Build *build, AsmPart *function) {
  static const struct {
    const char *jump, *other;
    int change;
  } FORMS[] = {{"jg", "jge", 1}, {"jle", "jl", 1}, {"jl", "jle", -1}, {"jge", "jg", -1}};
  if (shares_comparisons(function))
    return;
  for (AsmLine *test = function->lines; test; test = test->next) {
    if (!asm_line_is(test, "cmpl") || *test->operands->text != '$' || test->position.line == 0)
      continue;
    AsmLine *jump = asm_next_statement(test);
    size_t form = 0;
    while (form < G_N_ELEMENTS(FORMS) && !asm_line_is(jump, FORMS[form].jump))
      form++;
    int64_t bound = test->operands->number;
    int64_t other = form < G_N_ELEMENTS(FORMS) ? bound + FORMS[form].change : bound;
    if (other != (int32_t)other || has_number(build->source, test->position.line, bound) ||
        !has_number(build->source, test->position.line, other))
      continue;
    test->operands[0] = asm_operand(build->arena, "$%" PRId64, other);
    jump->word = FORMS[form].other;
  }
}
