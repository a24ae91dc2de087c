// Builds the views.
#include "irgen/driver/products.h"

#include "frontend/check/call_graph.h"
#include "frontend/pp/json.h"
#include "frontend/pp/print.h"
#include "irgen/java/java.h"
#include "irgen/upp/print.h"
#include "irgen/views/views.h"

static bool append_listing(GString *out, Listing *listing) {
  g_autoptr(Listing) owned = listing;
  g_string_append_len(out, owned->text->str, (gssize)owned->text->len);
  return true;
}

static bool view_call_graph(const Options *options, const PpProgram *program, GString *out) {
  static const char *const PICTURE_FORMATS[] = {"svg", "png", "pdf", NULL};
  const char *dot = options->output ? strrchr(options->output, '.') : NULL;
  g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
  if (g_strv_contains(PICTURE_FORMATS, extension))
    return view_call_graph_picture(program, extension, out);
  call_graph_print(program, out);
  return true;
}

static bool view_upp(Compilation *compilation, const Stage *last, GString *out) {
  return pipeline_run(compilation, last, NULL) && append_listing(out, upp_print(compilation->upp));
}

static bool view_ir(Compilation *compilation, GString *out) {
  if (!pipeline_run(compilation, stage_last(FORM_IR), NULL))
    return false;
  g_autofree char *text = ir_print(compilation->module, true);
  g_string_append(out, text);
  return true;
}

static bool view(const Options *options, Compilation *compilation, GString *out) {
  switch (options->action) {
  case ACTION_PRINT_PP:
    return append_listing(out, pp_print(compilation->pp));
  case ACTION_PRINT_UPP:
    return view_upp(compilation, stage_named("fold"), out);
  case ACTION_PRINT_OPTIMISED_UPP:
    return view_upp(compilation, stage_last(FORM_UPP), out);
  case ACTION_EMIT_LLVM:
    return view_ir(compilation, out);
  case ACTION_EMIT_AST:
    pp_print_json(compilation->pp, out);
    return true;
  case ACTION_EMIT_CALL_GRAPH:
    return view_call_graph(options, compilation->pp, out);
  case ACTION_EMIT_JAVA:
    return pipeline_run(compilation, stage_named("analyse"), NULL) &&
           java_print(compilation->facts, out);
  case ACTION_EMIT_FRAMES:
    return view_frames(compilation, out);
  case ACTION_COMPARE_FOLDING:
    return view_folding(compilation, out);
  case ACTION_EMIT_HTML:
    return view_page(compilation, out);
  default:
    g_assert_not_reached();
  }
}

int make_view(const Options *options, Compilation *compilation) {
  g_autoptr(GString) out = g_string_new("");
  return !(
      view(options, compilation, out) &&
      write_output(options, options->output ? options->output : "-", out->str, out->len, false));
}
