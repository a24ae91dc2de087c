// One source on its way to one target, and all that the stages have made of it so far.
#pragma once

#include "frontend/pp/pp.h"
#include "irgen/target/target.h"

// What a source is written in, and what each stage leaves behind.
typedef enum { FORM_PP, FORM_UPP, FORM_IR, FORM_CODE } Form;

typedef struct {
  const Source *source;
  Form form;
  Standard standard;
  const char *const *exports; // up to a NULL
  WarningMode warnings;
} Input;

extern const char *const NO_EXPORTS[];

typedef struct Stage Stage;

typedef struct {
  Arena *arena;
  Input input;
  Settings settings;
  const Stage *next_stage;
  bool has_plain_back_end; // which does not optimise

  Diagnostics *diagnostics;
  PpProgram *pp;
  UppProgram *upp;
  GArray *rewrites; // of Rewrite, if the settings keep them
  // Side tables:
  Facts *facts;
  InliningPlan *inlining;

  LLVMContextRef context;
  LLVMTargetMachineRef machine;
  LLVMModuleRef module;
  GHashTable *frame_layouts; // by symbol, if the product is assembly
  GBytes *object;
  Assembly *assembly;
} Compilation;

Compilation *compilation_new(Input input, Settings settings);
// Starts afresh on a source that `original` found valid. It shares the checked PP, if there is any.
Compilation *compilation_fork(const Compilation *original, Settings settings);
void compilation_free(Compilation *compilation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compilation, compilation_free)

// Once there is UPP. They are found on first use.
const Facts *compilation_facts(Compilation *compilation);
// The name of a routine that C must supply, or NULL.
const char *compilation_first_external(const Compilation *compilation);
bool compilation_has_main(const Compilation *compilation);
// The symbol under which a routine's code is found.
const char *compilation_symbol(const Compilation *compilation, const UppRoutine *routine);

Build compilation_build(const Compilation *compilation);
Listing *compilation_print_assembly(const Compilation *compilation, const Assembly *assembly);
// Generates code for a copy of the module, without the runtime. Returns NULL after a complaint.
Assembly *compilation_assembly_of_copy(const Compilation *compilation);

// result.c. One request gives one result, as data. docs/architecture.md lists its fields.
typedef struct {
  Input input;
  Settings settings;
} Request;
// Compiles in a fresh process. A result with errors has only what was made before them.
json_t *request_answer(const Request *request);
