// From the GNU assembler's habits to LLVM's.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
  int address_size;
  GHashTable *lengths; // the names of distances, as in `len = . - text`; the caller frees it
  bool is_intel;
} Respeller;

Respeller respeller_new(const char *text, int address_size);
// Takes the text's lines in order.
void respell(Respeller *respeller, GString *line);
