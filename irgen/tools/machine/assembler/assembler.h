// What the two assemblers share.
#pragma once

#include "frontend/support/diagnostics.h"
#include "irgen/tools/machine/assembler/image.h"

// image.c
Image *image_new(const Target *target, const GPtrArray *units);
// Publishes the diagnostics. Returns whether there was no error.
bool image_finish(Image *image);
Diagnostics *image_diagnostics(Image *image, const Source *source);
// Returns false.
bool image_error(Image *image, Place place, const char *format, ...) MESSAGE_FORMAT;

// Returns NULL if the unit has that name already.
Label *image_define(Image *image, Label label);
// Looks in the unit, which may be NULL, and then in the others.
Label *image_find_label(const Image *image, const Unit *unit, const char *name);
// `meant` may be NULL.
void image_report_misspelt(Image *image, Place place, const char *kind, const char *name,
                           const char *meant);
void image_report_unknown(Image *image, Place place, const char *name, const char *const *library);

enum { DEEPEST_INCLUSION = 16 };
// The file that a unit includes at that place. Returns NULL after an error.
const Source *image_include(Image *image, const Unit *unit, Place place, const char *name);

// mips.c
void mips_assemble(Image *image);
// gnu.c
void gnu_assemble(Image *image, const char *const *library);
