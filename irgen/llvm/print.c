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

// Cuts off the next block, and the empty line or the brace after it.
static IrBlockText take_block(Arena *arena, LLVMBasicBlockRef block, char **lines,
                              int *source_lines, int *at) {
  const char *label = *lines[*at] == ' ' ? "0" : lines[(*at)++];
  IrBlockText text = {block, arena_string(arena, label, strcspn(label, ":")), lines + *at,
                      source_lines + *at, 0};
  while (*text.lines[text.count] == ' ')
    text.count++;
  *at += text.count + 1;
  return text;
}

GHashTable *ir_blocks(Arena *arena, LLVMModuleRef module) {
  g_autoptr(Listing) listing = ir_listing(module);
  size_t count = listing->source_lines->len;
  char *rest = arena_string(arena, listing->text->str, listing->text->len),
       **lines = ARENA_ARRAY(arena, char *, count + 1);
  int *source_lines =
          count ? arena_copy(arena, listing->source_lines->data, count * sizeof(int)) : NULL,
      at = 0;
  for (size_t i = 0; i < count; i++)
    lines[i] = strsep(&rest, "\n");
  GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    if (LLVMIsDeclaration(function))
      continue;
    while (!g_str_has_prefix(lines[at++], "define "))
      continue;
    IrText *text = ARENA_NEW(arena, IrText,
                             ARENA_ARRAY(arena, IrBlockText, LLVMCountBasicBlocks(function)), 0);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      text->blocks[text->count++] = take_block(arena, block, lines, source_lines, &at);
    size_t length;
    g_hash_table_insert(texts, (char *)LLVMGetValueName2(function, &length), text);
  }
  return texts;
}
