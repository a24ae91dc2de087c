// Comments that tie assembly to the program's variables.
#pragma once

#include "irgen/target/target.h"

// Opens each routine with where its arguments and variables live, and names what each load and
// store touches. `frame_layouts` is as frame.h describes, or NULL.
void annotate_assembly(const Build *build, Assembly *assembly, const Facts *facts,
                       GHashTable *frame_layouts);
