// Sort inference. The text of UPP leaves out the sorts of variables and elements, since their uses
// nearly always tell: what is indexed is an address, and what is tested is a flag. What nothing
// tells is a word. The printer runs the same inference, and states a sort only where it would fail.
//
// A sort is identified by the field that holds it: a variable's `sort` or an access's `element`.
#pragma once

#include "irgen/upp/upp.h"

#include <glib.h>

// Fills in the sorts that are not in the set `stated`. The verifier then finds any conflict.
void upp_infer_sorts(UppProgram *program, GHashTable *stated);

// Returns the set of sorts that the program's text must state.
GHashTable *upp_sorts_to_state(const UppProgram *program);
