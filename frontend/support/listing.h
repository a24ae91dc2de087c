// Printed code whose lines remember which source line they come from.
#pragma once

#include <glib.h>

typedef struct {
  GString *text;
  GArray *source_lines; // an int for each line of `text`; 0 where it has no source
} Listing;

Listing *listing_new(void);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

// Ends the current line, if there is one, and starts another at `depth` levels of indentation.
void listing_start_line(Listing *listing, int source_line, int depth);
// Starts a line, with no indentation, and prints on it.
void listing_add_line(Listing *listing, int source_line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
// Ends the last line.
void listing_finish(Listing *listing);

// Appends `text` as a string literal of PP and UPP.
void listing_quote(GString *out, const char *text);
