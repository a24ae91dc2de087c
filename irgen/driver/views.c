// Builds the views.
#include "irgen/driver/products.h"

#include "frontend/support/files.h"
#include "irgen/tools/page/page.h"
#include "irgen/tools/views/views.h"

static View *const VIEWS[] = {[ACTION_PRINT_PP] = view_pp,
                              [ACTION_PRINT_UPP] = view_folded_upp,
                              [ACTION_PRINT_OPTIMISED_UPP] = view_upp,
                              [ACTION_EMIT_LLVM] = view_ir,
                              [ACTION_EMIT_AST] = view_tree,
                              [ACTION_EMIT_CALL_GRAPH] = view_calls,
                              [ACTION_EMIT_JAVA] = view_java,
                              [ACTION_EMIT_FRAMES] = view_frames,
                              [ACTION_COMPARE_FOLDING] = view_folding,
                              [ACTION_PRINT_PASSES] = view_passes,
                              [ACTION_PRINT_CHANGED] = view_changes,
                              [ACTION_EMIT_CFG] = view_cfg,
                              [ACTION_PRINT_MIR] = view_machine_code,
                              [ACTION_EMIT_INTERFERENCE] = view_interference};

// With no -input, a page has no run.
static bool show_page(const Options *options, Compilation *compilation, GString *out) {
  g_autoptr(GBytes) input = options->input ? file_read(options->input, SOURCE_MAX_BYTES) : NULL;
  return (input || !options->input) && page_print(compilation, options->files, input, out);
}

// Returns NULL unless the view is a graph, and the output's name asks for a picture.
static char *picture_format(const Options *options) {
  Action action = options->action;
  const char *dot = options->output ? strrchr(options->output, '.') : NULL;
  g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
  bool is_graph = action == ACTION_EMIT_AST || action == ACTION_EMIT_CALL_GRAPH ||
                  action == ACTION_EMIT_CFG || action == ACTION_EMIT_INTERFERENCE;
  return is_graph && g_strv_contains((const char *[]){"svg", "png", "pdf", NULL}, extension)
             ? g_steal_pointer(&extension)
             : NULL;
}

int make_view(const Options *options, Compilation *compilation) {
  const UppRoutine *routine = options->routine && compilation->upp
                                  ? view_find_routine(compilation, options->routine)
                                  : NULL;
  if (options->routine && compilation->upp && !routine)
    return !complain("'%s' has no routine '%s'", options->source, options->routine);
  g_autofree char *format = picture_format(options);
  g_autoptr(GString) out = g_string_new("");
  Focus focus = {options->stop, routine ? routine->name : options->routine, format,
                 (int)options->colour_count, options->has_tracer};
  View *view = VIEWS[options->action];
  bool is_made = view ? view(compilation, focus, out) : show_page(options, compilation, out);
  return !(
      is_made && (!format || view_picture(out, format, out)) &&
      write_output(options, options->output ? options->output : "-", out->str, out->len, false));
}
