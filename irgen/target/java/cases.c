// Writes the cases of the switch, each of which does one thing.
#include "irgen/target/java/translator.h"

#include <string.h>

enum { COMMENT_COLUMN = 72, BREAK_SIZE = 5 };

Label java_new_label(Translator *translator) {
  if ((guint)translator->label_count == translator->addresses->len)
    g_array_set_size(translator->addresses, translator->addresses->len + 1);
  return translator->label_count++;
}

static int *address_of(const Translator *translator, Label label) {
  return &g_array_index(translator->addresses, int, label);
}

void java_place(Translator *translator, Label label) {
  *address_of(translator, label) = translator->next_case;
}

// Backslashes are doubled, since Java reads an escape like \u000a even inside a comment.
static void quote_source(Translator *translator) {
  g_autofree char *quote = source_quote(translator->program->source, translator->line);
  g_autofree char *escaped = g_strescape(quote, "\"");
  g_string_append_printf(translator->cases, "        // %s\n", escaped);
  translator->quoted_line = translator->line;
}

static void add_case(Translator *translator, const char *action, const char *remark) {
  if (translator->line != translator->quoted_line)
    quote_source(translator);
  g_autofree char *code = g_strdup_printf("case %d: %s; break;", translator->next_case++, action);
  g_string_append_printf(translator->cases, "        %-*s // line %d%s\n", COMMENT_COLUMN - 8, code,
                         translator->line, remark);
  translator->case_count++;
  translator->bytecode_size += BREAK_SIZE + java_scan(translator, action);
}

void java_case(Translator *translator, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *action = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  add_case(translator, action, "");
}

// The switch has already moved `ic` to the next case.
void java_jump(Translator *translator, const char *test, Label target) {
  int address = *address_of(translator, target), distance = address - (translator->next_case + 1);
  const char *jump = JAVA(translator, "ic = ic %c %d", distance < 0 ? '-' : '+', ABS(distance));
  add_case(translator, test ? JAVA(translator, "if (%s) %s", test, jump) : jump,
           JAVA(translator, ", %s to %d", distance < 0 ? "back" : "on", address));
}

void java_call(Translator *translator, const UppRoutine *callee) {
  int address = *address_of(translator, callee->index);
  add_case(translator, JAVA(translator, "stack.push(ic); ic = %d", address),
           JAVA(translator, ", call %s at %d", callee->name, address));
}

void java_check(Translator *translator, const char *test, const char *failure) {
  Label fine = java_new_label(translator);
  java_jump(translator, test, fine);
  java_case(translator, "%s", failure);
  java_place(translator, fine);
}

// The machine's streams are Latin-1, so each character of a literal stands for one byte.
const char *java_string(Arena *arena, const char *bytes) {
  g_autofree char *escaped = g_strescape(bytes, "\v"); // the one escape of C's that Java lacks
  return arena_printf(arena, "\"%s\"", escaped);
}
