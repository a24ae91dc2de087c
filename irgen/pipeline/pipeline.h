// The stages from source to machine code. stages.c has their one table; the driver, every view and
// the fuzzer run it through `pipeline_run`.
#pragma once

#include "irgen/pipeline/compilation.h"

// Which of LLVM's pass managers runs a pass.
typedef enum { OVER_MODULE, OVER_FUNCTIONS, OVER_LOOPS, OVER_LOOPS_WITH_MEMORY } PassScope;

struct Stage {
  const char *name;
  Form form;                                       // that it leaves
  bool (*applies)(const Compilation *compilation); // NULL for always
  const char *description;
  // Either ppc's own work, which returns false after an error,
  bool (*run)(Compilation *compilation);
  // or a pass of LLVM's, in the syntax of opt.
  const char *pass;
  PassScope scope;
  // or a step inside the back end, which runs with the last stage. This flag and pass stop there.
  const char *machine_stop, *machine_pass;
};

// Ends with a stage that has no name.
extern const Stage STAGES[];
enum { MOST_STAGES = 128 };

// The first of that name, or NULL.
const Stage *stage_named(const char *name);
const Stage *stage_last(Form form);
// Whether it is one of ppc's passes from UPP to UPP, which -only-pass can pick.
bool stage_is_upp_pass(const Stage *stage);
// `stage` may be NULL.
bool stage_can_be_skipped(const Stage *stage);

typedef struct {
  // Called after each stage that ran. Returns false to stop the compile as failed.
  bool (*after)(Compilation *compilation, const Stage *stage, void *context);
  void *context;
  // Otherwise LLVM's passes run in batches, which is faster, and only a batch's last is seen.
  bool sees_every_pass;
} Observer;

// Runs the stages up to `last`, from where an earlier call stopped. `observer` may be NULL. Returns
// false if a stage failed, and has then said why.
bool pipeline_run(Compilation *compilation, const Stage *last, const Observer *observer);
// Runs the remaining stages for an executable. Returns its objects, each a GBytes, or NULL.
GPtrArray *pipeline_make_objects(Compilation *compilation);
// These run the stages up to optimised IR, and from there to assembly. They add to `listings` those
// that they make: "upp", "ir" and "optimised", and then "assembly".
bool pipeline_list_ir(Compilation *compilation, const Observer *observer, json_t *listings);
bool pipeline_list_assembly(Compilation *compilation, const Observer *observer, json_t *listings);
