// Builds the views.
#include "irgen/driver/products.h"

#include "frontend/call_graph.h"
#include "frontend/json.h"
#include "frontend/print.h"
#include "irgen/java/java.h"
#include "irgen/report/report.h"
#include "irgen/upp/print.h"

#include <string.h>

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
    return report_call_graph_picture(program, extension, out);
  call_graph_print(program, out);
  return true;
}

static bool view_lowered(Action action, const PpProgram *program, Settings settings, GString *out) {
  if (action == ACTION_EMIT_JAVA)
    settings.target = target_find("x86-64"); // on which an index always counts elements
  g_autoptr(Compilation) compilation = compilation_new(program, settings);
  if (action == ACTION_EMIT_JAVA)
    return java_print(compilation->upp, out);
  if (action != ACTION_PRINT_UPP)
    compilation_optimise_upp(compilation);
  if (action != ACTION_EMIT_LLVM)
    return append_listing(out, upp_print(compilation->upp));
  compilation_generate_ir(compilation);
  compilation_optimise_ir(compilation);
  g_autofree char *text = ir_print(compilation->module, true);
  g_string_append(out, text);
  return true;
}

static bool view(const Options *options, const PpProgram *program, GString *out) {
  Settings settings = settings_for(options, program);
  settings.keeps_names = true;
  switch (options->action) {
  case ACTION_PRINT_PP:
    return append_listing(out, pp_print(program));
  case ACTION_EMIT_AST:
    pp_print_json(program, out);
    return true;
  case ACTION_EMIT_CALL_GRAPH:
    return view_call_graph(options, program, out);
  case ACTION_EMIT_FRAMES:
    report_frames(program, settings, out);
    return true;
  case ACTION_COMPARE_FOLDING:
    report_folding(program, settings, out);
    return true;
  case ACTION_EMIT_HTML:
    return report_page(program, settings, out);
  default:
    return view_lowered(options->action, program, settings, out);
  }
}

int make_view(const Options *options, const PpProgram *program) {
  g_autoptr(GString) out = g_string_new("");
  return !(
      view(options, program, out) &&
      write_output(options, options->output ? options->output : "-", out->str, out->len, false));
}
