// Narrows a view to one routine.
#include "irgen/views/views.h"

#include "irgen/system/complain.h"

#include <llvm-c/Core.h>

const UppRoutine *view_find_routine(const Compilation *compilation, const char *name) {
  const UppRoutine *routine = compilation->upp->routines;
  while (routine && strcmp(routine->name, name) != 0)
    routine = routine->next;
  return !routine && strcmp(name, "main") == 0 ? compilation->upp->main : routine;
}

static const char *symbol_of(const Compilation *compilation, const char *name) {
  if (compilation->upp)
    return compilation_symbol(compilation, view_find_routine(compilation, name));
  return LLVMGetNamedFunction(compilation->module, name)
             ? name
             : arena_printf(compilation->arena, "pp.%s", name);
}

GPtrArray *view_symbols(const Compilation *compilation, const char *routine) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  const char *only = routine ? symbol_of(compilation, routine) : NULL;
  for (LLVMValueRef function = LLVMGetFirstFunction(compilation->module); function;
       function = LLVMGetNextFunction(function)) {
    size_t length;
    const char *symbol = LLVMGetValueName2(function, &length);
    bool is_plain = strspn(symbol, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._") == length &&
                    length > 0 && !g_ascii_isdigit(*symbol);
    if (!LLVMIsDeclaration(function) && is_plain && (!only || strcmp(symbol, only) == 0))
      g_ptr_array_add(symbols, (char *)symbol);
  }
  if (only && symbols->len == 0)
    complain("'%s' has no code of its own here; if its calls were inlined, -Og keeps it", routine);
  return only && symbols->len == 0 ? NULL : g_steal_pointer(&symbols);
}

// How each view starts the routine's text.
static char *heading_pattern(const Compilation *compilation, const char *name) {
  const UppRoutine *routine = compilation->upp ? view_find_routine(compilation, name) : NULL;
  g_autofree char *symbol =
      g_regex_escape_string(compilation->module ? symbol_of(compilation, name) : "", -1);
  g_autofree char *own = g_regex_escape_string(routine ? routine->name : name, -1);
  const char *main =
      routine && routine == compilation->upp->main ? "|(?<=\n\n)begin$|main block$" : "";
  return g_strdup_printf("^(?:(?:function|procedure) \"?%s\\b|define .*@%s\\(%s)", own, symbol,
                         main);
}

void view_keep_routine(const Compilation *compilation, const char *name, GString *text) {
  g_autofree char *pattern = heading_pattern(compilation, name);
  g_autoptr(GRegex) heading = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int start = (int)text->len;
  if (g_regex_match(heading, text->str, 0, &match))
    g_match_info_fetch_pos(match, 0, &start, NULL);
  g_string_erase(text, 0, start);
  const char *ending = g_str_has_prefix(text->str, "define ") ? "\n}\n" : "\n\n",
             *end = strstr(text->str, ending);
  if (end)
    g_string_truncate(text, (gsize)(end - text->str) + strlen(ending) - (ending[1] == '\n'));
}

void view_keep_calls(const Compilation *compilation, const char *name, GString *graph) {
  const UppRoutine *routine = view_find_routine(compilation, name);
  g_autofree char *node =
      g_strdup_printf("\"%s\" ", routine == compilation->upp->main ? "main block" : name);
  g_auto(GStrv) lines = g_strsplit(graph->str, "\n", -1);
  g_string_truncate(graph, 0);
  for (char **line = lines; **line; line++) {
    g_autofree char *spaced = g_strdelimit(g_strdup(*line), ";", ' ');
    if (!g_str_has_prefix(*line, "  \"") || strstr(spaced, node))
      g_string_append_printf(graph, "%s\n", *line);
  }
}
