// Errors and warnings about a source. They are gathered, then printed in source order.
#pragma once

#include "frontend/support/source.h"

#include <stdio.h>

typedef struct Diagnostics Diagnostics;

typedef enum { WARNINGS_SHOWN, WARNINGS_HIDDEN, WARNINGS_ARE_ERRORS } WarningMode;

enum { DIAGNOSTICS_MAX_SHOWN = 20 };

#define MESSAGE_FORMAT __attribute__((format(printf, 3, 4)))

Diagnostics *diagnostics_new(const Source *source, WarningMode warnings);
void diagnostics_free(Diagnostics *diagnostics);

// With an empty Range, the message is about the file as a whole.
void diagnostics_error(Diagnostics *diagnostics, Range range, const char *format,
                       ...) MESSAGE_FORMAT;
void diagnostics_warning(Diagnostics *diagnostics, Range range, const char *format,
                         ...) MESSAGE_FORMAT;
// Belongs to the latest error or warning.
void diagnostics_note(Diagnostics *diagnostics, Range range, const char *format,
                      ...) MESSAGE_FORMAT;

// Reports that -std=course refuses `addition`.
void diagnostics_refuse_addition(Diagnostics *diagnostics, Range range, const char *addition);
void diagnostics_refuse_export(Diagnostics *diagnostics, const char *name);

// Warnings never count here, so that none of them cuts the checking short.
int diagnostics_error_count(const Diagnostics *diagnostics);
bool diagnostics_are_fatal(const Diagnostics *diagnostics);
void diagnostics_discard(Diagnostics *diagnostics);
void diagnostics_print(Diagnostics *diagnostics, FILE *stream, bool in_colour);
