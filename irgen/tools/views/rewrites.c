// Reports the folder's rewrites, in the order in which it made them.
#include "irgen/tools/views/views.h"
#include "irgen/upp/print.h"

void view_describe_rewrite(const Rewrite *rewrite, const UppProgram *program, GString *out) {
  if (!rewrite->after && strcmp(rewrite->rule, FOLD_WHILE_FALSE) == 0) {
    g_string_append(out, "while false do s  =>  nothing");
  } else if (!rewrite->after) {
    g_string_append(out, rewrite->before->constant ? "if true then s else t  =>  s"
                                                   : "if false then s else t  =>  t");
  } else {
    upp_print_briefly(out, program, rewrite->before);
    g_string_append(out, "  =>  ");
    upp_print_briefly(out, program, rewrite->after);
  }
}

Compilation *view_fold(const Compilation *original) {
  Compilation *compilation = compilation_fork(original, original->settings);
  compilation->settings.keeps_rewrites = true;
  pipeline_run(compilation, stage_named("fold"), NULL);
  return compilation;
}

void view_rewrites(const Compilation *original) {
  g_autoptr(Compilation) compilation = view_fold(original);
  const char *file = original->input.source->name;
  for (guint i = 0; i < compilation->rewrites->len; i++) {
    const Rewrite *rewrite = &g_array_index(compilation->rewrites, Rewrite, i);
    g_autoptr(GString) text = g_string_new(rewrite->rule);
    view_describe_rewrite(rewrite, compilation->upp, g_string_append(text, ": "));
    messages_add(json_pack("{s:s, s:o, s:o, s:o}", "severity", "remark", "file",
                           json_text(file, strlen(file)), "range",
                           range_as_json((Range){rewrite->position, rewrite->position}), "message",
                           json_text(text->str, text->len)));
  }
}
