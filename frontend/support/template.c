// Templates.
#include "frontend/support/template.h"

#include <string.h>

static const char *text_for(const char *name, const Insert *inserts) {
  while (strcmp(inserts->name, name) != 0)
    inserts++;
  return inserts->text;
}

void template_fill(GString *out, const char *template, const Insert *inserts) {
  g_auto(GStrv) pieces = g_strsplit(template, "@", -1);
  for (int i = 0; pieces[i]; i++)
    g_string_append(out, i % 2 ? text_for(pieces[i], inserts) : pieces[i]);
}
