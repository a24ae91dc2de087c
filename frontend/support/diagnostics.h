// Errors and warnings about a source. They are gathered, then published in source order.
#pragma once

#include "frontend/support/messages.h"
#include "frontend/support/source.h"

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

// Offers, for the latest error, to put `text` in place of the range.
void diagnostics_fix(Diagnostics *diagnostics, Range range, const char *text);
// Reports that there is no such name. `meant` may be NULL.
void diagnostics_unknown(Diagnostics *diagnostics, Range range, const char *kind, const char *name,
                         const char *meant);

// Reports that -std=course refuses `addition`.
void diagnostics_refuse_addition(Diagnostics *diagnostics, Range range, const char *addition);
void diagnostics_refuse_export(Diagnostics *diagnostics, const char *name);

// Warnings never count here, so that none of them cuts the checking short.
int diagnostics_error_count(const Diagnostics *diagnostics);
void diagnostics_discard(Diagnostics *diagnostics);
// Replaces the errors in a file that is plainly no program by one that says so, and returns true.
bool diagnostics_refuse_whole(Diagnostics *diagnostics);
// Moves them to the process's messages. Returns whether the work can go on.
bool diagnostics_publish(Diagnostics *diagnostics);

json_t *range_as_json(Range range);
