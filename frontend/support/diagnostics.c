// Gathers diagnostics and prints them as clang does: place, message, source line, underline.
#include "frontend/support/diagnostics.h"

#include "frontend/support/excerpt.h"

#include <glib.h>

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct Diagnostic {
  Severity severity;
  Range range;
  char *message;
  struct Diagnostic *note;
} Diagnostic;

struct Diagnostics {
  const Source *source;
  WarningMode warnings;
  GPtrArray *list;
  Diagnostic *latest; // NULL when the latest was hidden
  int error_count;
};

typedef struct {
  const char *bold, *underline, *reset, *severity[3];
} Palette;

static const Palette COLOURS = {
    "\033[1m", "\033[1;32m", "\033[0m", {"\033[1;31m", "\033[1;35m", "\033[1;36m"}};
static const Palette NO_COLOURS = {"", "", "", {"", "", ""}};
static const char *const SEVERITY_NAMES[] = {"error", "warning", "note"};

static void diagnostic_free(void *pointer) {
  Diagnostic *diagnostic = pointer;
  if (diagnostic->note)
    diagnostic_free(diagnostic->note);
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
  *diagnostic = (Diagnostic){severity, range, g_strdup_vprintf(format, arguments), NULL};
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

bool diagnostics_are_fatal(const Diagnostics *diagnostics) {
  return diagnostics->error_count > 0 ||
         (diagnostics->warnings == WARNINGS_ARE_ERRORS && diagnostics->list->len > 0);
}

void diagnostics_discard(Diagnostics *diagnostics) {
  g_ptr_array_set_size(diagnostics->list, 0);
  diagnostics->latest = NULL;
  diagnostics->error_count = 0;
}

static void print_diagnostic(const Source *source, const Diagnostic *diagnostic, FILE *stream,
                             const Palette *palette) {
  Position place = diagnostic->range.begin;
  g_autoptr(GString) excerpt = g_string_new("");
  fprintf(stream, "%s%s:", palette->bold, source->name);
  if (place.line)
    fprintf(stream, "%d:%d:", place.line, place.column);
  fprintf(stream, " %s%s:%s %s%s%s\n", palette->severity[diagnostic->severity],
          SEVERITY_NAMES[diagnostic->severity], palette->reset, palette->bold, diagnostic->message,
          palette->reset);
  if (place.line)
    excerpt_append(excerpt, source, diagnostic->range, palette->underline, palette->reset);
  fputs(excerpt->str, stream);
  if (diagnostic->note)
    print_diagnostic(source, diagnostic->note, stream, palette);
}

static int compare_places(const void *left, const void *right) {
  return (*(Diagnostic *const *)left)->range.begin.offset -
         (*(Diagnostic *const *)right)->range.begin.offset;
}

void diagnostics_print(Diagnostics *diagnostics, FILE *stream, bool in_colour) {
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
      fprintf(stream, "%s: too many %ss; only the first %d are shown\n", diagnostics->source->name,
              SEVERITY_NAMES[diagnostic->severity], DIAGNOSTICS_MAX_SHOWN);
      return;
    }
    latest_error_offset = diagnostic->range.begin.offset;
    print_diagnostic(diagnostics->source, diagnostic, stream, in_colour ? &COLOURS : &NO_COLOURS);
  }
}
