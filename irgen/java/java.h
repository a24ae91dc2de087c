// The flat machine of the first-year course, written in Java.
#pragma once

#include "irgen/upp/upp.h"

#include <glib.h>

// The program's addresses must be 8 bytes wide, so that its indexes count elements. Complains and
// returns false if it does not fit in one Java method.
bool java_print(const UppProgram *program, GString *out);
