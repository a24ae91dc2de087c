// Lists the stages of a compile, and stops after one of them.
#include "irgen/tools/views/passes.h"

#include "irgen/llvm/passes/passes.h"

const char *pass_name(PassCounter *counter, Arena *arena, const Stage *stage) {
  int *count = &counter->runs[stage_named(stage->name) - STAGES];
  return ++*count == 1 ? stage->name : arena_printf(arena, "%s.%d", stage->name, *count);
}

static int compare_lines(const void *a, const void *b) {
  return ((const Remark *)a)->line - ((const Remark *)b)->line;
}

// A loop that was copied gets each remark twice.
json_t *pass_take_remarks(const Compilation *compilation, const char *routine) {
  json_t *list = json_array();
  if (!compilation->facts)
    return list;
  facts_keep_remarks(compilation->facts);
  GArray *remarks = compilation->facts->remarks;
  g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const UppRoutine *only = routine ? view_find_routine(compilation, routine) : NULL;
  g_array_sort(remarks, compare_lines);
  for (guint i = 0; i < remarks->len; i++) {
    Remark remark = g_array_index(remarks, Remark, i);
    char *text = g_strdup_printf("line %d: %s\n", remark.line, remark.text);
    if (g_hash_table_add(said, text) &&
        (!only || (remark.line >= only->position.line && remark.line <= only->end.line)))
      json_array_append_new(list,
                            json_pack("{s:i, s:s}", "line", remark.line, "text", remark.text));
  }
  g_array_set_size(remarks, 0);
  return list;
}

const Stage *view_stage(const char *stop) {
  g_autofree char *name = g_strndup(stop, strcspn(stop, "."));
  return stage_named(name);
}

typedef struct {
  PassCounter counter;
  const char *stop;
  bool is_reached;
  GString *out;
} Walk;

static bool list(Compilation *compilation, const Stage *stage, void *context) {
  Walk *walk = context;
  g_string_append_printf(walk->out, "%-26s%-6s%s\n",
                         pass_name(&walk->counter, compilation->arena, stage),
                         stage->run ? "ppc" : "LLVM", stage->description);
  return true;
}

bool view_passes(Compilation *compilation, Focus focus, GString *out) {
  (void)focus;
  Walk walk = {.out = out};
  for (const Stage *stage = STAGES; stage < compilation->next_stage; stage++)
    if (stage->applies(compilation))
      list(compilation, stage, &walk);
  Observer lister = {list, &walk, true};
  if (!pipeline_run(compilation, stage_named("O3") - 1, &lister))
    return false;
  g_autoptr(GArray) inner =
      compilation->settings.level == LEVEL_3 ? view_inner_passes(compilation, false) : NULL;
  for (guint i = 0; inner && i < inner->len; i++) {
    InnerPass pass = g_array_index(inner, InnerPass, i);
    g_string_append_printf(out, "O3.%-23dLLVM  %s\n", pass.number, pass.description);
  }
  if (!pipeline_run(compilation, stage_last(FORM_IR), &lister))
    return false;
  for (const Stage *stage = compilation->next_stage; stage->name; stage++)
    list(compilation, stage, &walk);
  return true;
}

static bool goes_on(Compilation *compilation, const Stage *stage, void *context) {
  Walk *walk = context;
  walk->is_reached = strcmp(pass_name(&walk->counter, compilation->arena, stage), walk->stop) == 0;
  return !walk->is_reached;
}

static bool run_to_stop(Compilation *compilation, const char *stop, Form form) {
  const Stage *stage = view_stage(stop);
  if (stage && stage->form > form)
    return complain("'%s' comes after what this view shows; use %s", stop,
                    stage->form == FORM_IR ? "-emit-llvm, -emit-cfg or -dmir" : "-dmir");
  if (stage &&
      (stage->form == FORM_CODE || (stage->form >= FORM_UPP && stage < compilation->next_stage)))
    return stage->form != FORM_CODE || pipeline_run(compilation, stage_last(FORM_IR), NULL);
  if (g_str_has_prefix(stop, "O3.") && form == FORM_IR && compilation->settings.level == LEVEL_3) {
    if (!pipeline_run(compilation, stage - 1, NULL))
      return false;
    ir_report_passes((int)strtol(stop + strlen("O3."), NULL, 10), false);
    return pipeline_run(compilation, stage, NULL);
  }
  Walk walk = {.stop = stop};
  bool has_ended = stage && pipeline_run(compilation, stage_last(MIN(form, FORM_IR)),
                                         &(Observer){goes_on, &walk, true});
  if (stage && !has_ended)
    return walk.is_reached;
  return complain("this compile has no pass '%s' to stop after; -print-passes lists them", stop);
}

// Runs a stage that cannot be left out, if it is still to come.
static bool skip_to(Compilation *compilation, const char *name) {
  compilation->next_stage = MAX(compilation->next_stage, stage_named(name));
  return pipeline_run(compilation, stage_named(name), NULL);
}

bool view_run(Compilation *compilation, const char *stop, Form form) {
  if (stop ? !run_to_stop(compilation, stop, form)
           : !pipeline_run(compilation, stage_last(MIN(form, FORM_IR)), NULL))
    return false;
  return (form < FORM_IR || skip_to(compilation, "generate-ir")) &&
         (form < FORM_CODE || skip_to(compilation, "runtime"));
}
