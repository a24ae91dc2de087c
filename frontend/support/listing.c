// Listings.
#include "frontend/support/listing.h"

#include <stdbool.h>

// Deeper levels are not indented further, so that the text grows only as fast as the program.
enum { MAX_DEPTH = 40 };

Listing *listing_new(void) {
  Listing *listing = g_new(Listing, 1);
  *listing = (Listing){g_string_new(""), g_array_new(false, false, sizeof(int))};
  return listing;
}

void listing_free(Listing *listing) {
  g_string_free(listing->text, true);
  g_array_unref(listing->source_lines);
  g_free(listing);
}

void listing_start_line(Listing *listing, int source_line, int depth) {
  listing_finish(listing);
  g_array_append_val(listing->source_lines, source_line);
  for (int i = 0; i < MIN(depth, MAX_DEPTH); i++)
    g_string_append(listing->text, "  ");
}

void listing_add_line(Listing *listing, int source_line, const char *format, ...) {
  listing_start_line(listing, source_line, 0);
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(listing->text, format, arguments);
  va_end(arguments);
}

void listing_finish(Listing *listing) {
  if (listing->source_lines->len > 0)
    g_string_append_c(listing->text, '\n');
}

void listing_quote(GString *out, const char *text) {
  g_string_append_c(out, '\'');
  for (; *text; text++) {
    if (*text == '\'')
      g_string_append_c(out, '\'');
    g_string_append_c(out, *text);
  }
  g_string_append_c(out, '\'');
}
