// Both kinds of assembly start a comment with '#'.
#include "irgen/target/assembly/handwritten.h"

#include <string.h>

static size_t name_length(const char *text) {
  size_t length = 0;
  while (g_ascii_isalnum(text[length]) || text[length] == '_' || text[length] == '.')
    length++;
  return length;
}

// The length of the string or character constant at `text`, or 0.
static size_t quoted_length(const char *text) {
  if (*text == '\'')
    return text[1] == '\\' && text[2] ? 3 + (text[3] == '\'') : text[1] ? 2 + (text[2] == '\'') : 1;
  size_t length = *text == '"';
  while (length && text[length] && text[length] != '"')
    length += 1 + (text[length] == '\\' && text[length + 1]);
  return length + (length && text[length]);
}

// Copies the text with `names` applied, if there are any, and adds what it names to `found`.
static const char *map_names(const Handwritten *file, const char *text, GHashTable *names,
                             GHashTable *found) {
  g_autoptr(GString) out = g_string_new("");
  for (const char *at = text; *at;) {
    size_t length = name_length(at);
    bool is_register = at > text && (at[-1] == '%' || (at[-1] == '$' && file->is_mips));
    char *name = length && !is_register ? arena_string(file->arena, at, length) : NULL;
    const char *other = name && names ? g_hash_table_lookup(names, name) : NULL;
    if (name && found)
      g_hash_table_add(found, name);
    length = length ? length : MAX(quoted_length(at), 1);
    g_string_append_len(out, other ? other : at, other ? -1 : (gssize)length);
    at += length;
  }
  return arena_string(file->arena, out->str, out->len);
}

static const char *take_labels(Handwritten *file, char **text, int number) {
  g_autoptr(GString) labels = g_string_new("");
  for (;;) {
    char *start = g_strchug(*text);
    size_t length = name_length(start + (*start == '$')) + (*start == '$');
    char *colon = start + length + strspn(start + length, " \t");
    if (length == 0 || *colon != ':')
      return arena_string(file->arena, labels->str, labels->len);
    g_hash_table_insert(file->labels, arena_string(file->arena, start, length),
                        GINT_TO_POINTER(number));
    g_string_append_printf(labels, "%.*s:", (int)length, start);
    *text = colon + 1;
  }
}

// SPIM cannot read a comment that is not ASCII.
static const char *take_comment(Arena *arena, char *text) {
  while (*text && *text != '#')
    text += MAX(quoted_length(text), 1);
  g_autofree char *plain = g_str_to_ascii(text, "C");
  *text = '\0';
  return arena_string(arena, plain, strlen(plain));
}

static HandLine read_line(Handwritten *file, char *text, int number, bool *is_in_code) {
  HandLine line = {.comment = take_comment(file->arena, text)};
  line.labels = take_labels(file, &text, number);
  size_t length = strcspn(g_strstrip(text), " \t");
  line.word = arena_string(file->arena, text, length);
  line.operands = map_names(file, g_strchug(text + length), NULL, file->mentions);
  if (g_strv_contains((const char *[]){".text", ".data", ".bss", ".rdata", ".kdata", ".ktext",
                                       ".section", NULL},
                      line.word))
    *is_in_code = strcmp(line.word, ".text") == 0 || g_str_has_prefix(line.operands, ".text");
  line.is_instruction = *is_in_code && g_ascii_isalpha(*line.word) && *line.operands != '=' &&
                        !strchr(line.word, '=');
  return line;
}

Handwritten *handwritten_read(Arena *arena, const Source *source, bool is_mips) {
  Handwritten *file = ARENA_NEW(arena, Handwritten, arena, source->name, is_mips,
                                ARENA_ARRAY(arena, HandLine, (size_t)source->line_count),
                                source->line_count, g_hash_table_new(g_str_hash, g_str_equal),
                                g_hash_table_new(g_str_hash, g_str_equal));
  bool is_in_code = true;
  for (int number = 1, length; number <= source->line_count; number++) {
    const char *start = source_line(source, number, &length);
    g_autoptr(GString) text = g_string_new_len(start, length);
    if (!strchr(text->str, '"')) // a handout may have spaces that do not break
      g_string_replace(text, "\u00A0", " ", 0);
    file->lines[number - 1] = read_line(file, text->str, number, &is_in_code);
  }
  return file;
}

void handwritten_free(Handwritten *file) {
  g_hash_table_unref(file->labels);
  g_hash_table_unref(file->mentions);
}

void handwritten_rename(Handwritten *file, GHashTable *names) {
  for (HandLine *line = file->lines; line < file->lines + file->line_count; line++) {
    line->labels = map_names(file, line->labels, names, NULL);
    line->operands = map_names(file, line->operands, names, NULL);
  }
}

void handwritten_print_line(const HandLine *line, GString *out) {
  g_string_append_printf(out, "%s%s%s%s%s", line->labels, *line->word ? "\t" : "", line->word,
                         *line->operands ? "\t" : "", line->operands);
  g_string_append_printf(out, "%s%s", *line->comment && (*line->word || *line->labels) ? "\t" : "",
                         line->comment);
}
