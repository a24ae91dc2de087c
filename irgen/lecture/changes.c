// Shows what each pass changed, as a diff, and what ppc's own passes decided.
#include "irgen/lecture/passes.h"

#include "irgen/system/process.h"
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

static bool is_in_focus(const Changes *changes, const Compilation *compilation,
                        const UppRoutine *routine) {
  return !changes->focus.routine ||
         routine == view_find_routine(compilation, changes->focus.routine);
}

// Returns the program's text, and sets its size: in nodes of UPP, or in instructions.
static GString *snapshot(const Changes *changes, const Compilation *compilation, Form form,
                         int *size) {
  g_autoptr(Listing) listing =
      form == FORM_UPP ? upp_print(compilation->upp) : ir_listing(compilation->module);
  GString *text = g_string_new(listing->text->str);
  if (changes->focus.routine)
    view_keep_routine(compilation, changes->focus.routine, text);
  *size = 0;
  if (form == FORM_UPP && compilation->upp)
    for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next)
      *size += routine->body && is_in_focus(changes, compilation, routine)
                   ? upp_node_count(routine->body)
                   : 0;
  else
    for (const char *at = text->str; (at = strstr(at, "\n  ")); at++)
      *size += at[3] != ' ' && at[3] != ']';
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
  pass_take_remarks(compilation, changes->focus.routine, remarks);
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

bool lecture_changes(Compilation *compilation, Focus focus, GString *out) {
  Changes changes = {.focus = focus, .out = out};
  const Stage *first = stage_named(compilation->pp    ? "lower"
                                   : compilation->upp ? "read-upp"
                                                      : "read-ir");
  bool is_shown = show(compilation, first, &changes) &&
                  pipeline_run(compilation, stage_last(FORM_IR), &(Observer){show, &changes, true});
  g_string_free(changes.text, true);
  return is_shown || changes.has_stopped;
}
