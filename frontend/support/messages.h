// What ppc has to say, as data. No library prints: it adds a message to the process's list, and the
// program's `main` takes the list and shows it, on a terminal, in a page or in an editor.
//
// A message is a JSON object. docs/architecture.md lists its fields.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// Adds an error that is about no place in a source. Returns false, for the caller to return.
bool complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
void caution(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Takes over the reference.
void messages_add(json_t *message);
// Adds those of a list, which stays the caller's.
void messages_add_all(const json_t *list);
// Returns the messages so far, as an array, and starts an empty list.
json_t *messages_take(void);
// Appends messages as clang shows them: place, text, source line and underline.
void messages_draw(const json_t *list, bool in_colour, GString *out);

// Each program's `main` sets this. It is called, perhaps by a signal handler, when the process
// cannot go on, and it must end the process.
extern void (*on_fatal_error)(const char *message);

// A string of JSON, in which each byte that is not UTF-8 has become a replacement character.
json_t *json_text(const char *bytes, size_t length);
// The field of an object, or "" or 0 if it has none such.
const char *json_string_at(const json_t *object, const char *key);
int json_int_at(const json_t *object, const char *key);
