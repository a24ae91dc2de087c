// Reports the folder's rewrites, in the order in which it made them.
#include "irgen/report/report.h"
#include "irgen/upp/print.h"

void report_describe_rewrite(const Rewrite *rewrite, UppMachine machine, GString *out) {
  if (rewrite->rule == RULE_WHILE_FALSE) {
    g_string_append(out, "while false do s  =>  nothing");
  } else if (rewrite->rule == RULE_IF_CONSTANT) {
    g_string_append(out, rewrite->before->constant ? "if true then s else t  =>  s"
                                                   : "if false then s else t  =>  t");
  } else {
    upp_print_briefly(out, machine, rewrite->before);
    g_string_append(out, "  =>  ");
    upp_print_briefly(out, machine, rewrite->after);
  }
}

void report_rewrites(const PpProgram *program, Settings settings, FILE *stream) {
  settings.keeps_rewrites = true;
  g_autoptr(Compilation) compilation = compilation_new(program, settings);
  g_autoptr(GString) out = g_string_new("");
  for (guint i = 0; i < compilation->rewrites->len; i++) {
    const Rewrite *rewrite = &g_array_index(compilation->rewrites, Rewrite, i);
    g_string_append_printf(out, "%s:%d:%d: remark: %s: ", program->source->name,
                           rewrite->position.line, rewrite->position.column,
                           fold_rule_name(rewrite->rule));
    report_describe_rewrite(rewrite, settings.target->machine, out);
    g_string_append_c(out, '\n');
  }
  fputs(out->str, stream);
}
