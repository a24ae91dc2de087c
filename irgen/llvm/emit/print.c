// Prints a module. LLVM's C API prints one instruction only by numbering the whole module, so a
// listing comes from the whole text, read beside the instructions.
#include "irgen/llvm/emit/ir.h"

#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

// What a run-time error quotes of the source is of no interest to a reader, so it goes last. LLVM
// reads a global wherever it stands.
static char *with_excerpts_last(const char *printed) {
  GString *text = g_string_new("");
  g_autoptr(GString) excerpts = g_string_new("");
  for (const char *line = printed, *end; (end = strchr(line, '\n')); line = end + 1) {
    bool is_excerpt = strncmp(line, "@place", strlen("@place")) == 0;
    g_string_append_len(is_excerpt ? excerpts : text, line, end + 1 - line);
  }
  if (excerpts->len)
    g_string_append_printf(text, "\n; What run-time errors quote of the source.\n%s",
                           excerpts->str);
  return g_string_free(text, false);
}

char *ir_print(LLVMModuleRef module, bool keeps_debug_info) {
  LLVMModuleRef stripped = keeps_debug_info ? NULL : LLVMCloneModule(module);
  if (stripped)
    LLVMStripModuleDebugInfo(stripped);
  char *message = LLVMPrintModuleToString(stripped ? stripped : module);
  char *text = with_excerpts_last(message);
  LLVMDisposeMessage(message);
  LLVMDisposeModule(stripped);
  return text;
}

static bool is_code(const char *line) {
  static const char *const OTHERS[] = {"; ",       "source_filename ", "target ",
                                       "declare ", "attributes ",      "@place"};
  for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
    if (g_str_has_prefix(line, OTHERS[i]))
      return false;
  return true;
}

typedef struct {
  LLVMValueRef function, next_instruction;
} Cursor;

// Returns the function, block or instruction that starts on the line. A switch has further lines.
static LLVMValueRef advance(Cursor *cursor, LLVMModuleRef module, const char *line) {
  if (g_str_has_prefix(line, "define ")) {
    do
      cursor->function =
          cursor->function ? LLVMGetNextFunction(cursor->function) : LLVMGetFirstFunction(module);
    while (LLVMIsDeclaration(cursor->function));
    cursor->next_instruction = ir_first_instruction(cursor->function);
    return cursor->function;
  }
  LLVMValueRef instruction = cursor->next_instruction;
  if (!instruction || !*line || g_str_has_prefix(line, "   ") || g_str_has_prefix(line, "  ]"))
    return NULL;
  if (*line != ' ')
    return LLVMBasicBlockAsValue(LLVMGetInstructionParent(instruction));
  cursor->next_instruction = ir_next_instruction(instruction);
  return instruction;
}

static void add_line(Listing *listing, const char *line, LLVMValueRef value) {
  bool is_definition = LLVMIsAFunction(value),
       has_place = is_definition || LLVMIsAInstruction(value);
  const char *metadata = has_place ? strstr(line, is_definition ? " !" : ", !") : NULL;
  if (is_definition)
    listing_enter(listing, ir_routine_of_symbol(ir_name(value)));
  listing_add_line(listing, has_place ? (int)LLVMGetDebugLocLine(value) : 0, "%.*s%s",
                   (int)(metadata ? (size_t)(metadata - line) : strlen(line)), line,
                   metadata && is_definition ? " {" : "");
  if (strcmp(line, "}") == 0)
    listing_enter(listing, NULL);
}

Listing *ir_listing(LLVMModuleRef module, GPtrArray *values) {
  g_autofree char *text = ir_print(module, false);
  g_auto(GStrv) lines = g_strsplit_set(g_strchomp(text), "\n", -1);
  Listing *listing = listing_new();
  Cursor cursor = {0};
  bool follows_gap = true;
  for (char **line = lines; *line && **line != '!'; line++) {
    if (!is_code(*line) || (follows_gap && !**line))
      continue;
    follows_gap = !**line;
    LLVMValueRef value = advance(&cursor, module, *line);
    add_line(listing, *line, value);
    if (values)
      g_ptr_array_add(values, value);
  }
  listing_finish(listing);
  return listing;
}
