// Small questions about the PP tree.
#include "frontend/pp.h"

#include <glib.h>
#include <string.h>

char *pp_type_name(PpType type) {
  GString *name = g_string_new("");
  for (int i = 0; i < type.dimensions; i++)
    g_string_append(name, "array of ");
  g_string_append(name, type.base == PP_TYPE_BOOLEAN ? "boolean" : "integer");
  return g_string_free(name, false);
}

PpRoutine *pp_find_routine(const PpProgram *program, const char *name) {
  for (PpRoutine *routine = program->routines; routine != program->main; routine = routine->next)
    if (strcmp(routine->name.text, name) == 0)
      return routine;
  return NULL;
}
