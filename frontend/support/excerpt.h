// A line of the source with a part of it underlined, as messages and run-time errors show it.
#pragma once

#include "frontend/support/source.h"

#include <glib.h>

// Appends two lines.
void excerpt_append(GString *out, const Source *source, Range range);
