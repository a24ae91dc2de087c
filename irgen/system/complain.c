// Prints ppc's own errors and warnings, one line each.
#include "irgen/system/complain.h"

#include <glib.h>
#include <stdio.h>

G_GNUC_PRINTF(2, 0) static void print(const char *severity, const char *format, va_list arguments) {
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  fprintf(stderr, "ppc: %s: %s\n", severity, message);
}

bool complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print("error", format, arguments);
  va_end(arguments);
  return false;
}

void caution(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print("warning", format, arguments);
  va_end(arguments);
}
