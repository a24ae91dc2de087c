// Lays a program out. It changes only the white space between tokens.
#pragma once

#include "frontend/support/source.h"

#include <glib.h>

// Returns false if the source does not parse, and has then said why.
bool format_source(const Source *source, GString *out);
