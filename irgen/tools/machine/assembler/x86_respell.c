// LLVM's assembler refuses or misreads a few things that the GNU assembler takes. Each is respelt
// within its line.
#include "irgen/tools/machine/assembler/x86_respell.h"

#include <string.h>

#define FLAGS (G_REGEX_RAW | G_REGEX_CASELESS)

static void replace(GString *line, const char *pattern, const char *replacement) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, FLAGS, 0, NULL);
  g_autofree char *text = g_regex_replace(regex, line->str, -1, 0, replacement, 0, NULL);
  g_string_assign(line, text ? text : line->str);
}

Respeller respeller_new(const char *text, int address_size) {
  Respeller respeller = {address_size, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         false};
  if (!strstr(text, ".intel_syntax"))
    return respeller;
  g_autoptr(GRegex) definition = g_regex_new(
      "^[ \\t]*(?:\\.(?:equ|set)[ \\t]+)?(\\w+)[ \\t]*[=,][ \\t]*[\\w.$]+[ \\t]*-[ \\t]*[a-z_.]",
      FLAGS | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(definition, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL))
    g_hash_table_add(respeller.lengths, g_match_info_fetch(match, 1));
  return respeller;
}

// In `mov edx, len`, LLVM does not yet know that `len` is a number, and takes it for an address.
static void mark_length(const Respeller *respeller, GString *line) {
  size_t end = strcspn(line->str, "#");
  while (end > 0 && g_ascii_isspace(line->str[end - 1]))
    end--;
  size_t start = end;
  while (start > 0 && (g_ascii_isalnum(line->str[start - 1]) || line->str[start - 1] == '_'))
    start--;
  g_autofree char *name = g_strndup(line->str + start, end - start),
                  *before = g_strndup(line->str, start);
  if (g_hash_table_contains(respeller->lengths, name) &&
      g_regex_match_simple("^(\\s*\\w+:)*\\s*([a-z]+\\s[^,]*,|push\\s)\\s*$", before, FLAGS, 0))
    g_string_insert(line, (gssize)start, "offset ");
}

void respell(Respeller *respeller, GString *line) {
  if (strchr(line->str, '"'))
    return;
  g_string_replace(line, "\u00A0", "  ", 0); // a handout may have spaces that do not break
  respeller->is_intel |= strstr(line->str, ".intel_syntax") != NULL;
  respeller->is_intel &= strstr(line->str, ".att_syntax") == NULL;
  if (strstr(line->str, "$'")) // the closing quote is optional
    replace(line, "\\$'(\\\\.|[^\\\\])(?!')", "$'\\1'");
  if (!respeller->is_intel)
    return;
  mark_length(respeller, line);
  if (!strcasestr(line->str, "offset"))
    return;
  replace(line, "\\boffset\\s+flat:", "offset      ");
  // LLVM would push 16 bits of the address.
  replace(line, "\\bpush\\s+offset\\s+([^#;]*)",
          respeller->address_size == 4 ? ".att_syntax; pushl $\\1; .intel_syntax noprefix "
                                       : ".att_syntax; pushq $\\1; .intel_syntax noprefix ");
}
