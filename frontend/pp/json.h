// The checked tree as JSON.
#pragma once

#include "frontend/pp/pp.h"

#include <glib.h>

void pp_print_json(const PpProgram *program, GString *out);
