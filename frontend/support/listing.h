// Printed code whose lines remember which source line and routine they come from.
#pragma once

#include "frontend/support/messages.h"

typedef struct {
  GString *text;
  GArray *source_lines; // an int for each line of `text`; 0 where it has no source
  GPtrArray *routines;  // the name of each line's routine, interned; or NULL
  const char *routine;  // of the lines that are added next
} Listing;

Listing *listing_new(void);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

// The lines that follow belong to this routine, or with NULL to none.
void listing_enter(Listing *listing, const char *routine);
// Ends the current line, if there is one, and starts another at `depth` levels of indentation.
void listing_start_line(Listing *listing, int source_line, int depth);
// Starts a line, with no indentation, and prints on it.
void listing_add_line(Listing *listing, int source_line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
// Ends the last line.
void listing_finish(Listing *listing);

// Appends the lines of one routine, or with NULL all the text.
void listing_append_to(const Listing *listing, const char *routine, GString *out);
// Its `text`, the source line of each line in `lines`, and in `routines` each name with its first
// line.
json_t *listing_as_json(const Listing *listing);

// Appends `text` as a string literal of PP and UPP.
void listing_quote(GString *out, const char *text);
