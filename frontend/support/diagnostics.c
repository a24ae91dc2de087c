// Gathers diagnostics, and picks those that are worth showing.
#include "frontend/support/diagnostics.h"

#include "frontend/support/excerpt.h"

#include <glib.h>

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct Diagnostic {
  Severity severity;
  Range range;
  char *message;
  struct Diagnostic *note;
  json_t *fix; // or NULL
} Diagnostic;

struct Diagnostics {
  const Source *source;
  WarningMode warnings;
  GPtrArray *list;
  Diagnostic *latest; // NULL when the latest was hidden
  int error_count;
};

static const char *const SEVERITY_NAMES[] = {"error", "warning", "note"};

static void diagnostic_free(void *pointer) {
  Diagnostic *diagnostic = pointer;
  if (diagnostic->note)
    diagnostic_free(diagnostic->note);
  json_decref(diagnostic->fix);
  g_free(diagnostic->message);
  g_free(diagnostic);
}

Diagnostics *diagnostics_new(const Source *source, WarningMode warnings) {
  Diagnostics *diagnostics = g_new(Diagnostics, 1);
  *diagnostics =
      (Diagnostics){source, warnings, g_ptr_array_new_with_free_func(diagnostic_free), NULL, 0};
  return diagnostics;
}

void diagnostics_free(Diagnostics *diagnostics) {
  g_ptr_array_unref(diagnostics->list);
  g_free(diagnostics);
}

G_GNUC_PRINTF(4, 0)
static void add(Diagnostics *diagnostics, Severity severity, Range range, const char *format,
                va_list arguments) {
  Diagnostic *diagnostic = g_new(Diagnostic, 1);
  *diagnostic = (Diagnostic){severity, range, g_strdup_vprintf(format, arguments), NULL, NULL};
  if (severity == SEVERITY_NOTE)
    diagnostics->latest->note = diagnostic;
  else
    g_ptr_array_add(diagnostics->list, diagnostic);
  diagnostics->latest = diagnostic;
  diagnostics->error_count += severity == SEVERITY_ERROR;
  if (severity == SEVERITY_WARNING && diagnostics->warnings == WARNINGS_ARE_ERRORS)
    diagnostic->severity = SEVERITY_ERROR;
}

void diagnostics_error(Diagnostics *diagnostics, Range range, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add(diagnostics, SEVERITY_ERROR, range, format, arguments);
  va_end(arguments);
}

void diagnostics_warning(Diagnostics *diagnostics, Range range, const char *format, ...) {
  if (diagnostics->warnings == WARNINGS_HIDDEN) {
    diagnostics->latest = NULL;
    return;
  }
  va_list arguments;
  va_start(arguments, format);
  add(diagnostics, SEVERITY_WARNING, range, format, arguments);
  va_end(arguments);
}

void diagnostics_note(Diagnostics *diagnostics, Range range, const char *format, ...) {
  if (!diagnostics->latest)
    return;
  va_list arguments;
  va_start(arguments, format);
  add(diagnostics, SEVERITY_NOTE, range, format, arguments);
  va_end(arguments);
}

json_t *range_as_json(Range range) {
  return json_pack("{s:i, s:i, s:i, s:i}", "line", range.begin.line, "column", range.begin.column,
                   "end_line", range.end.line, "end_column", range.end.column);
}

void diagnostics_fix(Diagnostics *diagnostics, Range range, const char *text) {
  Diagnostic *error = diagnostics->list->pdata[diagnostics->list->len - 1];
  json_decref(error->fix);
  error->fix = json_pack("{s:o, s:s}", "range", range_as_json(range), "text", text);
}

void diagnostics_unknown(Diagnostics *diagnostics, Range range, const char *kind, const char *name,
                         const char *meant) {
  if (!meant) {
    diagnostics_error(diagnostics, range, "there is no %s '%s'", kind, name);
    return;
  }
  diagnostics_error(diagnostics, range, "there is no %s '%s'; did you mean '%s'?", kind, name,
                    meant);
  diagnostics_fix(diagnostics, range, meant);
}

void diagnostics_refuse_addition(Diagnostics *diagnostics, Range range, const char *addition) {
  diagnostics_error(diagnostics, range, "-std=course does not allow %s", addition);
}

void diagnostics_refuse_export(Diagnostics *diagnostics, const char *name) {
  diagnostics_error(diagnostics, (Range){0},
                    "cannot export '%s': the program defines no such routine", name);
}

int diagnostics_error_count(const Diagnostics *diagnostics) {
  return diagnostics->error_count;
}

void diagnostics_discard(Diagnostics *diagnostics) {
  g_ptr_array_set_size(diagnostics->list, 0);
  diagnostics->latest = NULL;
  diagnostics->error_count = 0;
}

static json_t *as_message(const Source *source, const Diagnostic *diagnostic) {
  json_t *message = json_pack(
      "{s:s, s:o, s:o, s:O*}", "severity", SEVERITY_NAMES[diagnostic->severity], "file",
      json_text(source->name, strlen(source->name)), "message",
      json_text(diagnostic->message, strlen(diagnostic->message)), "fix", diagnostic->fix);
  if (diagnostic->range.begin.line) {
    g_autoptr(GString) excerpt = g_string_new("");
    excerpt_append(excerpt, source, diagnostic->range);
    json_object_set_new(message, "range", range_as_json(diagnostic->range));
    json_object_set_new(message, "excerpt", json_text(excerpt->str, excerpt->len));
  }
  if (diagnostic->note)
    json_object_set_new(message, "notes", json_pack("[o]", as_message(source, diagnostic->note)));
  return message;
}

static int compare_places(const void *left, const void *right) {
  return (*(Diagnostic *const *)left)->range.begin.offset -
         (*(Diagnostic *const *)right)->range.begin.offset;
}

bool diagnostics_publish(Diagnostics *diagnostics) {
  bool can_go_on = diagnostics->error_count == 0 &&
                   (diagnostics->warnings != WARNINGS_ARE_ERRORS || diagnostics->list->len == 0);
  g_ptr_array_sort(diagnostics->list, compare_places);
  int shown = 0;
  int latest_error_offset = -1;
  for (guint i = 0; i < diagnostics->list->len; i++) {
    const Diagnostic *diagnostic = diagnostics->list->pdata[i];
    bool is_error = diagnostic->severity == SEVERITY_ERROR;
    // A second error at one place is a consequence of the first, and warnings would hide errors.
    if (is_error ? diagnostic->range.begin.offset == latest_error_offset
                 : diagnostics->error_count > 0)
      continue;
    if (shown++ == DIAGNOSTICS_MAX_SHOWN) {
      g_autofree char *text =
          g_strdup_printf("too many %ss; only the first %d are shown",
                          SEVERITY_NAMES[diagnostic->severity], DIAGNOSTICS_MAX_SHOWN);
      messages_add(as_message(diagnostics->source, &(Diagnostic){SEVERITY_NOTE, .message = text}));
      break;
    }
    latest_error_offset = diagnostic->range.begin.offset;
    messages_add(as_message(diagnostics->source, diagnostic));
  }
  diagnostics_discard(diagnostics);
  return can_go_on;
}

bool diagnostics_refuse_whole(Diagnostics *diagnostics) {
  const char *problem =
      diagnostics_error_count(diagnostics) ? source_problem(diagnostics->source) : NULL;
  if (problem) {
    diagnostics_discard(diagnostics);
    diagnostics_error(diagnostics, (Range){0}, "%s", problem);
  }
  return problem;
}
