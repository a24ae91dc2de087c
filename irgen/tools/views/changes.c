// Shows what each pass changed, as a diff, and what ppc's own passes decided.
#include "irgen/tools/views/passes.h"

#include "frontend/support/process.h"
#include "irgen/upp/print.h"
#include "irgen/upp/walk.h"

#include <unistd.h>

typedef struct {
  PassCounter counter;
  Focus focus;
  Form form;
  GString *text; // after the latest pass
  int size;
  GString *out;
  bool has_stopped;
} Changes;

static bool is_in_focus(const Changes *changes, const char *routine) {
  return !changes->focus.routine || strcmp(routine, changes->focus.routine) == 0;
}

// Returns the program's text, and sets its size: in nodes of UPP, or in instructions.
static GString *snapshot(const Changes *changes, const Compilation *compilation, Form form,
                         int *size) {
  g_autoptr(Listing) listing =
      form == FORM_UPP ? upp_print(compilation->upp) : ir_listing(compilation->module, NULL);
  GString *text = g_string_new("");
  listing_append_to(listing, changes->focus.routine, text);
  *size = 0;
  if (form == FORM_UPP && compilation->upp)
    for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next)
      *size +=
          routine->body && is_in_focus(changes, routine->name) ? upp_node_count(routine->body) : 0;
  else
    FOR_EACH_FUNCTION (function, compilation->module)
      *size += is_in_focus(changes, ir_routine_of_symbol(ir_name(function)))
                   ? ir_instruction_count(function)
                   : 0;
  return text;
}

static bool append_diff(const GString *before, const GString *after, GString *out) {
  int old = descriptor_in_memory(before->str, before->len),
      new = descriptor_in_memory(after->str, after->len);
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", old);
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, "diff", "--unified=2", "--text", "--speed-large-files",
              "--label=", "--label=", path, "-", NULL);
  g_autoptr(GString) diff = g_string_new("");
  bool has_run = old >= 0 && new >= 0 && command_read(command, "diff", new, diff);
  close(old);
  close(new);
  const char *hunks = strstr(diff->str, "\n@@");
  g_string_append(out, hunks ? hunks + 1 : "");
  return has_run;
}

static bool show(Compilation *compilation, const Stage *stage, void *context) {
  Changes *changes = context;
  const char *name = pass_name(&changes->counter, compilation->arena, stage),
             *unit = stage->form == FORM_UPP ? "nodes" : "instructions";
  int size;
  g_autoptr(GString) before = changes->text;
  g_autoptr(GString) remarks = g_string_new("");
  changes->text = snapshot(changes, compilation, stage->form, &size);
  json_auto_t *said = pass_take_remarks(compilation, changes->focus.routine);
  size_t index;
  const json_t *remark;
  json_array_foreach (said, index, remark)
    g_string_append_printf(remarks, "line %d: %s\n", json_int_at(remark, "line"),
                           json_string_at(remark, "text"));
  bool is_new = !before || stage->form != changes->form, is_shown = true;
  if (is_new)
    g_string_append_printf(changes->out, "%s=== %s: %d %s\n%s", before ? "\n" : "", name, size,
                           unit, changes->text->str);
  else if (remarks->len || !g_string_equal(before, changes->text))
    g_string_append_printf(changes->out, "\n=== %s: %d -> %d %s\n%s", name, changes->size, size,
                           unit, remarks->str);
  if (!is_new && !g_string_equal(before, changes->text))
    is_shown = append_diff(before, changes->text, changes->out);
  changes->form = stage->form;
  changes->size = size;
  changes->has_stopped = is_shown && g_strcmp0(name, changes->focus.stop) == 0;
  return is_shown && !changes->has_stopped;
}

bool view_changes(Compilation *compilation, Focus focus, GString *out) {
  Changes changes = {.focus = focus, .out = out};
  const Stage *first = stage_named(compilation->pp    ? "lower"
                                   : compilation->upp ? "read-upp"
                                                      : "read-ir");
  bool is_shown = show(compilation, first, &changes) &&
                  pipeline_run(compilation, stage_last(FORM_IR), &(Observer){show, &changes, true});
  g_string_free(changes.text, true);
  return is_shown || changes.has_stopped;
}
