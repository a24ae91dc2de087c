// Listings.
#include "frontend/support/listing.h"

#include <stdbool.h>

// Deeper levels are not indented further, so that the text grows only as fast as the program.
enum { MAX_DEPTH = 40 };

Listing *listing_new(void) {
  Listing *listing = g_new(Listing, 1);
  *listing =
      (Listing){g_string_new(""), g_array_new(false, false, sizeof(int)), g_ptr_array_new(), NULL};
  return listing;
}

void listing_free(Listing *listing) {
  g_string_free(listing->text, true);
  g_array_unref(listing->source_lines);
  g_ptr_array_unref(listing->routines);
  g_free(listing);
}

void listing_enter(Listing *listing, const char *routine) {
  listing->routine = g_intern_string(routine);
}

void listing_start_line(Listing *listing, int source_line, int depth) {
  listing_finish(listing);
  g_array_append_val(listing->source_lines, source_line);
  g_ptr_array_add(listing->routines, (char *)listing->routine);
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

void listing_append_to(const Listing *listing, const char *routine, GString *out) {
  const char *line = listing->text->str, *wanted = g_intern_string(routine);
  for (guint row = 0; row < listing->routines->len; row++) {
    size_t length = strcspn(line, "\n") + 1;
    if (!wanted || listing->routines->pdata[row] == wanted)
      g_string_append_len(out, line, (gssize)length);
    line += length;
  }
}

json_t *listing_as_json(const Listing *listing) {
  json_t *lines = json_array(), *routines = json_array();
  for (guint row = 0; row < listing->source_lines->len; row++) {
    json_array_append_new(lines, json_integer(g_array_index(listing->source_lines, int, row)));
    if (row == 0 || listing->routines->pdata[row] != listing->routines->pdata[row - 1])
      json_array_append_new(routines,
                            json_pack("[s?, i]", listing->routines->pdata[row], (int)row));
  }
  return json_pack("{s:o, s:o, s:o}", "text", json_text(listing->text->str, listing->text->len),
                   "lines", lines, "routines", routines);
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
