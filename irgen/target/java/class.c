// Puts the cases in the class that runs them, with only the support code that they use. In the
// template, a line `## a b` starts a piece that is wanted if the names a and b are both used.
#include "irgen/target/java/translator.h"

#include "frontend/support/embed.h"
#include "frontend/support/template.h"
#include "irgen/config.h"
#include "runtime/messages.h"

EMBED_FILE(class_template, PPC_SOURCE_DIR "/irgen/target/java/ProgTrad.java.in");

enum { STACK_END = 1 << 23, HEAP_END = 1 << 25 };

static const char *end_of_string(const char *quote) {
  const char *at = quote + 1;
  while (*at && *at != '"')
    at += at[0] == '\\' && at[1] ? 2 : 1;
  return at;
}

static void use(Translator *translator, const char *name, size_t length) {
  g_hash_table_add(translator->used_names, g_strndup(name, length));
}

// A word or a string takes one instruction of 3 bytes at most, and a sign one of 1. In a large
// method a conditional jump takes 8 bytes.
int java_scan(Translator *translator, const char *code) {
  int size = 0;
  for (const char *at = code; *at; at++) {
    const char *start = at;
    if (*at == '"') {
      at = end_of_string(at);
      size += 3;
    } else if (g_ascii_isalnum(*at)) {
      while (g_ascii_isalnum(at[1]) || at[1] == '_')
        at++;
      if (start == code || start[-1] != '.')
        use(translator, start, (size_t)(at + 1 - start));
      size += 3;
    } else {
      size += strchr("&|(", *at) ? 5 : !strchr(" ;])", *at);
    }
  }
  return size;
}

static bool is_wanted(const Translator *translator, const char *piece) {
  g_autofree char *heading = g_strndup(piece, strcspn(piece, "\n"));
  g_auto(GStrv) names = g_strsplit(g_strstrip(heading), " ", -1);
  for (char **name = names; *name; name++)
    if (!java_uses(translator, *name))
      return false;
  return true;
}

// A wanted piece may use more names, and so bring in more pieces.
static GString *wanted_pieces(Translator *translator) {
  g_auto(GStrv) pieces = g_strsplit(class_template.start + strlen("##"), "##", -1);
  g_autoptr(GRegex) not_code = g_regex_new("//.*|@\\w+@", 0, 0, NULL);
  GString *wanted = g_string_new("");
  guint name_count;
  do {
    name_count = g_hash_table_size(translator->used_names);
    g_string_truncate(wanted, 0);
    for (char **piece = pieces; *piece; piece++)
      if (is_wanted(translator, *piece))
        g_string_append(wanted, strchr(*piece, '\n') + 1);
    g_autofree char *code = g_regex_replace_literal(not_code, wanted->str, -1, 0, "", 0, NULL);
    java_scan(translator, code);
  } while (g_hash_table_size(translator->used_names) > name_count);
  return wanted;
}

static const char *number(const Translator *translator, int value) {
  return java_number(translator, value).text;
}

void java_print_class(Translator *translator, bool has_tracer, GString *out) {
  g_hash_table_add(translator->used_names, g_strdup(has_tracer ? "trace" : "plain"));
  int cells = translator->cell_count;
  int heap = java_uses(translator, "SP") ? STACK_END : MAX(cells, 1);
  g_autoptr(GString) template = wanted_pieces(translator);
  g_autoptr(GString) map = java_map_cells(translator);
#define MESSAGE(name) {#name, PPC_MESSAGE_##name},
  template_fill(
      out, template->str,
      (Insert[]){{"USAGE", has_tracer ? " [--trace]" : ""},
                 {"FILE", java_string(translator->arena, translator->program->source->name)},
                 {"MAP", map->str},
                 {"CASES", translator->cases->str},
                 {"CELLS", number(translator, cells)},
                 {"SP", number(translator, translator->stack_pointer_cell)},
                 {"HP", number(translator, translator->heap_pointer_cell)},
                 {"RESULT", number(translator, translator->result_cell)},
                 // A call's arguments are stored below the stack pointer.
                 {"STACK_LIMIT", number(translator, cells + translator->largest_frame)},
                 {"HEAP", number(translator, heap)},
                 {"SIZE", number(translator, java_uses(translator, "HP") ? HEAP_END : heap)},
                 PPC_EACH_MESSAGE(MESSAGE){"PREFIX", PPC_ERROR_PREFIX}});
}
