// Prints a module. For the views, debug locations are taken out of the text and into the listing.
#include "irgen/llvm/ir.h"

#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

// Maps the number of each metadata node that has a line to that line.
static GHashTable *find_source_lines(char **lines) {
  GHashTable *source_lines = g_hash_table_new(NULL, NULL);
  for (; *lines; lines++) {
    const char *field = **lines == '!' ? strstr(*lines, "line: ") : NULL;
    if (field)
      g_hash_table_insert(source_lines, GINT_TO_POINTER(strtol(*lines + 1, NULL, 10)),
                          GINT_TO_POINTER(strtol(field + strlen("line: "), NULL, 10)));
  }
  return source_lines;
}

// Cuts the metadata off an instruction or a definition, and returns its source line.
static int take_source_line(char *line, GHashTable *source_lines) {
  bool is_definition = g_str_has_prefix(line, "define ");
  if (!is_definition && *line != ' ')
    return 0;
  const char *location = strstr(line, "!dbg !");
  long node = location ? strtol(location + strlen("!dbg !"), NULL, 10) : -1;
  char *metadata = strstr(line, is_definition ? " !" : ", !");
  if (metadata)
    g_strlcpy(metadata, is_definition ? " {" : "", strlen(metadata) + 1);
  return GPOINTER_TO_INT(g_hash_table_lookup(source_lines, GINT_TO_POINTER(node)));
}

char *ir_print(LLVMModuleRef module, bool keeps_debug_info) {
  LLVMModuleRef stripped = keeps_debug_info ? NULL : LLVMCloneModule(module);
  if (stripped)
    LLVMStripModuleDebugInfo(stripped);
  char *message = LLVMPrintModuleToString(stripped ? stripped : module);
  char *text = g_strdup(message);
  LLVMDisposeMessage(message);
  LLVMDisposeModule(stripped);
  return text;
}

static bool is_code(const char *line) {
  static const char *const OTHERS[] = {"; ",       "source_filename ", "target ",
                                       "declare ", "attributes ",      "    #dbg_"};
  for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
    if (g_str_has_prefix(line, OTHERS[i]))
      return false;
  return true;
}

Listing *ir_listing(LLVMModuleRef module) {
  g_autofree char *text = ir_print(module, true);
  g_auto(GStrv) lines = g_strsplit_set(g_strchomp(text), "\n", -1);
  g_autoptr(GHashTable) source_lines = find_source_lines(lines);
  Listing *listing = listing_new();
  bool follows_gap = true;
  for (char **line = lines; *line && **line != '!'; line++) {
    if (!is_code(*line) || (follows_gap && !**line))
      continue;
    follows_gap = !**line;
    int source_line = take_source_line(*line, source_lines);
    listing_add_line(listing, source_line, "%s", *line);
  }
  listing_finish(listing);
  return listing;
}
