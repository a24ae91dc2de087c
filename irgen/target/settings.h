// What the user asks of a compile.
#pragma once

#include "irgen/llvm/emit/ir.h"

typedef struct Target Target;

// From the least optimised to the most. LEVEL_G is -Og, the textbook level.
typedef enum { LEVEL_0, LEVEL_G, LEVEL_1, LEVEL_2, LEVEL_3 } Level;
// The character after -O, by level.
#define LEVEL_NAMES "0g123"

typedef enum {
  PRODUCT_EXECUTABLE, // an object, to be linked with the runtime's
  PRODUCT_OBJECT,
  PRODUCT_ASSEMBLY,
} Product;

typedef struct {
  const Target *target;
  const char *cpu; // NULL for the target's default
  Level level;
  Product product;
  IrDebug debug;
  bool has_checks, folds, collects_always;
  bool has_runtime;    // in an object or in assembly
  bool is_run;         // at once, by ppc
  bool is_for_c;       // C will call it
  bool meets_c;        // it will be linked with the C library, if the target has one
  bool joins_assembly; // a simulator's file will also hold the user's own
  bool keeps_names;    // of LLVM's values and blocks
  bool keeps_rewrites;
  bool keeps_address_size;  // of a UPP source, since no target was named
  struct RuleSet *rules;    // for the folder; NULL for ppc's own
  const char *only_pass;    // of those from UPP to UPP; NULL for all that the level has
  const char *skipped_pass; // or NULL
} Settings;
