// The passes inside LLVM's own pipeline, which -O3 runs as one stage. The C API cannot watch them,
// so this reads LLVM's report. The Nth run of a pass is named `O3.N`.
#include "irgen/llvm/passes/passes.h"
#include "irgen/tools/views/passes.h"

#include "frontend/support/job.h"

typedef struct {
  Compilation *compilation;
  bool wants_changes;
} Order;

static bool report_on_pipeline(void *context, GString *out) {
  const Order *order = context;
  const GString *report = ir_report_passes(INT_MAX - 1, order->wants_changes);
  ir_run_passes(order->compilation->module, order->compilation->machine, stage_named("O3")->pass);
  return g_string_append_len(out, report->str, (gssize)report->len);
}

// An entry is "(7) NAME on PLACE". If the pass changed anything, a heading and the IR follow.
static InnerPass read_entry(Arena *arena, const char *entry, const char *end) {
  char *name;
  InnerPass pass = {.number = (int)strtol(entry + 1, &name, 10)};
  name += strlen(") ");
  pass.description = arena_string(arena, name, strcspn(name, "\n"));
  const char *heading = g_strstr_len(entry, end - entry, "\n*** IR Dump After ");
  const char *text = heading ? strchr(heading + 1, '\n') + 1 : NULL;
  pass.text = text ? arena_string(arena, text, (size_t)(end - text)) : NULL;
  return pass;
}

GArray *view_inner_passes(Compilation *compilation, bool wants_changes) {
  const char *const START = "BISECT: running pass ";
  g_autoptr(GString) report = g_string_new("");
  if (!job_finish(job_start(report_on_pipeline, &(Order){compilation, wants_changes}), report))
    return NULL;
  GArray *passes = g_array_new(false, false, sizeof(InnerPass));
  for (const char *entry = strstr(report->str, START), *next; entry; entry = next) {
    next = strstr(entry + 1, START);
    InnerPass pass = read_entry(compilation->arena, entry + strlen(START),
                                next ? next : report->str + report->len);
    g_array_append_val(passes, pass);
  }
  return passes;
}
