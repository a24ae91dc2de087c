// Fills in the embedded files that Java programs and pages are made from.
#pragma once

#include <glib.h>

typedef struct {
  const char *name, *text;
} Insert;

// Appends `template` with each @NAME@ replaced. What is inserted is not searched again, so a user's
// text is never taken for a name. Every name must be among `inserts`.
void template_fill(GString *out, const char *template, const Insert *inserts);
