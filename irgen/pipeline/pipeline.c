// Runs the table. LLVM's passes go to it in batches, so that they share their analyses and each
// function stays in the cache.
#include "irgen/pipeline/stages.h"

#include "irgen/upp/verify.h"

#include <llvm-c/Analysis.h>

const Stage *stage_named(const char *name) {
  const Stage *stage = STAGES;
  while (stage->name && strcmp(stage->name, name) != 0)
    stage++;
  return stage->name ? stage : NULL;
}

const Stage *stage_last(Form form) {
  const Stage *stage = STAGES;
  while (stage[1].name && stage[1].form <= form)
    stage++;
  return stage;
}

bool stage_is_upp_pass(const Stage *stage) {
  return stage >= stage_named("fold") && stage <= stage_named("loop-versioning") &&
         stage != stage_named("analyse") && stage != stage_named("regions");
}

bool stage_can_be_skipped(const Stage *stage) {
  return stage && stage >= stage_named("fold") && stage->form < FORM_CODE &&
         stage != stage_named("analyse") && stage != stage_named("generate-ir") &&
         stage != stage_named("read-ir");
}

static bool applies(const Compilation *compilation, const Stage *stage) {
  if (g_strcmp0(compilation->settings.skipped_pass, stage->name) == 0)
    return false;
  const char *only_pass = compilation->settings.only_pass;
  if (only_pass && stage_is_upp_pass(stage))
    return compilation->upp && strcmp(only_pass, stage->name) == 0;
  return !stage->applies || stage->applies(compilation);
}

// Once it is known what functions read and write, the passes on each can be told.
static void change_scope(GString *text, PassScope from, const Stage *stage) {
  PassScope to = stage ? stage->scope : OVER_MODULE;
  if (from != to && from > OVER_FUNCTIONS)
    g_string_append_c(text, ')');
  if (from != OVER_MODULE && to == OVER_MODULE)
    g_string_append_c(text, ')');
  if (stage && text->len)
    g_string_append_c(text, ',');
  if (from == OVER_MODULE && to != OVER_MODULE)
    g_string_append(text, stage > stage_named("function-attrs")
                              ? "require<globals-aa>,function(invalidate<aa>,"
                              : "function(");
  if (from != to && to > OVER_FUNCTIONS)
    g_string_append(text, to == OVER_LOOPS ? "loop(" : "loop-mssa(");
}

// Runs a batch of passes from `first`, and returns the last of them.
static const Stage *run_passes(const Compilation *compilation, const Stage *first,
                               const Stage *last) {
  g_autoptr(GString) text = g_string_new("");
  const Stage *latest = NULL;
  for (const Stage *stage = first; stage <= last && stage->pass; stage++) {
    if (!applies(compilation, stage))
      continue;
    change_scope(text, latest ? latest->scope : OVER_MODULE, stage);
    g_string_append_printf(text, strcmp(stage->name, "function-attrs") ? "%s" : "cgscc(%s)",
                           stage->pass);
    latest = stage;
  }
  g_assert(latest); // `first` applies
  change_scope(text, latest->scope, NULL);
  ir_run_passes(compilation->module, compilation->machine, text->str);
  return latest;
}

// The tests ask for this. A failure is ppc's own fault.
static void verify_after(Compilation *compilation, const Stage *stage) {
  if (stage->form == FORM_IR)
    LLVMVerifyModule(compilation->module, LLVMAbortProcessAction, NULL);
  if (stage->form != FORM_UPP)
    return;
  upp_verify(compilation->upp, compilation->diagnostics);
  if (!diagnostics_publish(compilation->diagnostics))
    on_fatal_error(
        arena_printf(compilation->arena, "the stage '%s' left invalid UPP", stage->name));
}

bool pipeline_run(Compilation *compilation, const Stage *last, const Observer *observer) {
  bool verifies = g_getenv("PPC_VERIFY");
  while (compilation->next_stage <= last) {
    const Stage *stage = compilation->next_stage++;
    if (!applies(compilation, stage) || stage->machine_stop)
      continue;
    if (stage->pass)
      stage = run_passes(compilation, stage, observer && observer->sees_every_pass ? stage : last);
    else if (!stage->run(compilation))
      return false;
    compilation->next_stage = stage + 1;
    if (verifies)
      verify_after(compilation, stage);
    if (observer && !observer->after(compilation, stage, observer->context))
      return false;
  }
  return true;
}
