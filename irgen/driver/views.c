// Builds the views.
#include "irgen/driver/products.h"

#include "frontend/check/call_graph.h"
#include "frontend/pp/json.h"
#include "frontend/pp/print.h"
#include "irgen/java/java.h"
#include "irgen/lecture/lecture.h"
#include "irgen/page/page.h"
#include "irgen/record/record.h"
#include "irgen/system/complain.h"
#include "irgen/system/files.h"
#include "irgen/upp/print.h"

static bool append_listing(GString *out, Listing *listing) {
  g_autoptr(Listing) owned = listing;
  g_string_append_len(out, owned->text->str, (gssize)owned->text->len);
  return true;
}

static bool view_ir(Compilation *compilation, Focus focus, GString *out) {
  g_autoptr(GPtrArray) symbols = lecture_run(compilation, focus.stop, FORM_IR)
                                     ? view_symbols(compilation, focus.routine)
                                     : NULL;
  if (!symbols)
    return false;
  g_autofree char *text = ir_print(compilation->module, true);
  g_string_append(out, text);
  return true;
}

// These are text in which each routine has its own part.
static bool view_routines(Action action, Compilation *compilation, Focus focus, GString *out) {
  if (action == ACTION_PRINT_PP)
    return append_listing(out, pp_print(compilation->pp));
  if (action == ACTION_EMIT_LLVM)
    return view_ir(compilation, focus, out);
  if (action == ACTION_EMIT_FRAMES)
    return view_frames(compilation, out);
  bool has_run = action == ACTION_PRINT_UPP && !focus.stop
                     ? pipeline_run(compilation, stage_named("fold"), NULL)
                     : lecture_run(compilation, focus.stop, FORM_UPP);
  return has_run && append_listing(out, upp_print(compilation->upp));
}

static bool view(Action action, Compilation *compilation, Focus focus, GString *out) {
  switch (action) {
  case ACTION_EMIT_AST:
    pp_print_json(compilation->pp, out);
    return !(focus.routine || focus.is_picture) || lecture_tree(focus, out);
  case ACTION_EMIT_CALL_GRAPH:
    call_graph_print(compilation->pp, out);
    if (focus.routine)
      view_keep_calls(compilation, focus.routine, out);
    return true;
  case ACTION_EMIT_JAVA:
    return pipeline_run(compilation, stage_named("analyse"), NULL) &&
           java_print(compilation->facts, out);
  case ACTION_COMPARE_FOLDING:
    return view_folding(compilation, focus.routine, out);
  case ACTION_PRINT_PASSES:
    return lecture_passes(compilation, out);
  case ACTION_PRINT_CHANGED:
    return lecture_changes(compilation, focus, out);
  case ACTION_EMIT_CFG:
    return lecture_cfg(compilation, focus, out);
  case ACTION_PRINT_MIR:
    return lecture_machine_code(compilation, focus, out);
  case ACTION_EMIT_INTERFERENCE:
    return lecture_interference(compilation, focus, out);
  default:
    if (!view_routines(action, compilation, focus, out))
      return false;
    if (focus.routine)
      view_keep_routine(compilation, focus.routine, out);
    return true;
  }
}

// With no -input, a trace has an empty one, and a page has no run.
static bool view_run(const Options *options, const Compilation *compilation, GString *out) {
  g_autoptr(GBytes) input =
      options->input ? file_read(options->input, SOURCE_MAX_BYTES) : g_bytes_new(NULL, 0);
  if (options->action == ACTION_TRACE)
    return input && record_trace(compilation, input, out);
  return input && page_print(compilation, options->input ? input : NULL, out);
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
  if (options->routine && compilation->upp && !view_find_routine(compilation, options->routine))
    return !complain("'%s' has no routine '%s'", options->source, options->routine);
  g_autofree char *format = picture_format(options);
  g_autoptr(GString) out = g_string_new("");
  bool is_made = options->action == ACTION_TRACE || options->action == ACTION_EMIT_HTML
                     ? view_run(options, compilation, out)
                     : view(options->action, compilation,
                            (Focus){options->stop, options->routine, format}, out);
  return !(
      is_made && (!format || view_picture(out, format, out)) &&
      write_output(options, options->output ? options->output : "-", out->str, out->len, false));
}
