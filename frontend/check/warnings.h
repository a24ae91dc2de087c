// Warnings that need the whole checked program and its call graph.
#pragma once

#include "frontend/pp/pp.h"
#include "frontend/support/diagnostics.h"

void pp_warn_about_declarations(const PpProgram *program, Diagnostics *diagnostics);
