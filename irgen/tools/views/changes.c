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

// LLVM prints only the function that a pass changed, or for a pass on a loop only that loop. A diff
// is with the latest text of the same heading.
static bool show_inner_passes(Compilation *compilation, Changes *changes) {
  g_autoptr(GArray) passes =
      compilation->settings.level == LEVEL_3 ? view_inner_passes(compilation, true) : NULL;
  g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; passes && i < passes->len; i++) {
    InnerPass pass = g_array_index(passes, InnerPass, i);
    const char *place = strstr(pass.description, " on "),
               *symbol = strrchr(pass.description, ' ') + 1;
    g_autofree char *bare = g_strdelimit(g_strdup(symbol), "()", ' ');
    if (!pass.text || !place || !is_in_focus(changes, ir_routine_of_symbol(g_strstrip(bare))))
      continue;
    g_string_append_printf(changes->out, "\n=== O3.%d: %s\n", pass.number, pass.description);
    g_autoptr(GString) before = g_string_new(g_hash_table_lookup(latest, place)),
                       after = g_string_new(pass.text);
    g_hash_table_insert(latest, (char *)place, (char *)pass.text);
    if (before->len == 0)
      g_string_append(changes->out, pass.text);
    else if (!append_diff(before, after, changes->out))
      return false;
  }
  return true;
}

bool view_changes(Compilation *compilation, Focus focus, GString *out) {
  Changes changes = {.focus = focus, .out = out};
  const Stage *first = stage_named(compilation->pp    ? "lower"
                                   : compilation->upp ? "read-upp"
                                                      : "read-ir");
  Observer observer = {show, &changes, true};
  bool is_shown = show(compilation, first, &changes) &&
                  pipeline_run(compilation, stage_named("O3") - 1, &observer) &&
                  show_inner_passes(compilation, &changes) &&
                  pipeline_run(compilation, stage_last(FORM_IR), &observer);
  g_string_free(changes.text, true);
  return is_shown || changes.has_stopped;
}
