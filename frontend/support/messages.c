// Keeps the list of messages, and draws them as text.
#include "frontend/support/messages.h"

void (*on_fatal_error)(const char *message);

static json_t *messages;

json_t *json_text(const char *bytes, size_t length) {
  g_autofree char *valid = g_utf8_make_valid(length ? bytes : "", (gssize)length);
  return json_string(valid);
}

const char *json_string_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

int json_int_at(const json_t *object, const char *key) {
  return (int)json_integer_value(json_object_get(object, key));
}

void messages_add(json_t *message) {
  messages = messages ? messages : json_array();
  json_array_append_new(messages, message);
}

void messages_add_all(const json_t *list) {
  for (size_t i = 0; i < json_array_size(list); i++)
    messages_add(json_incref(json_array_get(list, i)));
}

json_t *messages_take(void) {
  return messages ? g_steal_pointer(&messages) : json_array();
}

G_GNUC_PRINTF(2, 0) static void add(const char *severity, const char *format, va_list arguments) {
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  messages_add(
      json_pack("{s:s, s:o}", "severity", severity, "message", json_text(text, strlen(text))));
}

bool complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add("error", format, arguments);
  va_end(arguments);
  return false;
}

void caution(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add("warning", format, arguments);
  va_end(arguments);
}

static const char *colour_of(const char *severity) {
  if (strcmp(severity, "error") == 0)
    return "\033[1;31m";
  return strcmp(severity, "warning") == 0 ? "\033[1;35m" : "\033[1;36m";
}

static void draw(const json_t *message, bool in_colour, GString *out) {
  const char *bold = in_colour ? "\033[1m" : "", *reset = in_colour ? "\033[0m" : "";
  const char *severity = json_string_at(message, "severity"),
             *file = json_string_at(message, "file");
  const json_t *range = json_object_get(message, "range");
  if (strcmp(severity, "output") == 0) {
    g_string_append(out, json_string_at(message, "message"));
    return;
  }
  g_string_append_printf(out, "%s%s:", bold, *file ? file : "ppc");
  if (range)
    g_string_append_printf(out, "%d:%d:", json_int_at(range, "line"), json_int_at(range, "column"));
  g_string_append_printf(out, " %s%s:%s %s%s%s\n", in_colour ? colour_of(severity) : "", severity,
                         reset, bold, json_string_at(message, "message"), reset);
  const char *excerpt = json_string_at(message, "excerpt"), *underline = strrchr(excerpt, '^');
  if (underline)
    g_string_append_printf(out, "%.*s%s%.*s%s\n", (int)(underline - excerpt), excerpt,
                           in_colour ? "\033[1;32m" : "", (int)strlen(underline) - 1, underline,
                           reset);
  messages_draw(json_object_get(message, "notes"), in_colour, out);
}

void messages_draw(const json_t *list, bool in_colour, GString *out) {
  for (size_t i = 0; i < json_array_size(list); i++)
    draw(json_array_get(list, i), in_colour, out);
}
