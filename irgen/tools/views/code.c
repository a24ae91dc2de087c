// The views that print the program as one stage has it.
#include "irgen/tools/views/passes.h"

#include "frontend/pp/print.h"
#include "irgen/target/java/java.h"
#include "irgen/upp/print.h"

const UppRoutine *view_find_routine(const Compilation *compilation, const char *name) {
  const UppRoutine *routine = compilation->upp->routines;
  while (routine && strcmp(routine->name, name) != 0)
    routine = routine->next;
  return !routine && strcmp(name, "main") == 0 ? compilation->upp->main : routine;
}

GPtrArray *view_own_functions(const Compilation *compilation, Focus focus) {
  g_autoptr(GPtrArray) functions = g_ptr_array_new();
  FOR_EACH_FUNCTION (function, compilation->module) {
    const char *symbol = ir_name(function);
    bool is_plain = *symbol && !g_ascii_isdigit(*symbol) &&
                    !symbol[strspn(symbol, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._")];
    bool is_in_focus = !focus.routine || strcmp(ir_routine_of_symbol(symbol), focus.routine) == 0 ||
                       (!compilation->upp && strcmp(symbol, focus.routine) == 0);
    if (!LLVMIsDeclaration(function) && is_plain && is_in_focus)
      g_ptr_array_add(functions, function);
  }
  if (!focus.routine || functions->len > 0)
    return g_steal_pointer(&functions);
  complain("'%s' has no code of its own here; if its calls were inlined, -Og keeps it",
           focus.routine);
  return NULL;
}

GPtrArray *view_functions(Compilation *compilation, Focus focus, Form form) {
  return view_run(compilation, focus.stop, form) ? view_own_functions(compilation, focus) : NULL;
}

static bool append(Listing *listing, Focus focus, GString *out) {
  listing_append_to(listing, focus.routine, out);
  listing_free(listing);
  return true;
}

bool view_pp(Compilation *compilation, Focus focus, GString *out) {
  return append(pp_print(compilation->pp), focus, out);
}

bool view_upp(Compilation *compilation, Focus focus, GString *out) {
  return view_run(compilation, focus.stop, FORM_UPP) &&
         append(upp_print(compilation->upp), focus, out);
}

bool view_folded_upp(Compilation *compilation, Focus focus, GString *out) {
  if (focus.stop)
    return view_upp(compilation, focus, out);
  return pipeline_run(compilation, stage_named("fold"), NULL) &&
         append(upp_print(compilation->upp), focus, out);
}

bool view_java(Compilation *compilation, Focus focus, GString *out) {
  return pipeline_run(compilation, stage_named("analyse"), NULL) &&
         java_print(compilation->facts, focus.has_tracer, out);
}

bool view_ir(Compilation *compilation, Focus focus, GString *out) {
  g_autoptr(GPtrArray) functions = view_functions(compilation, focus, FORM_IR);
  if (functions && !focus.routine) {
    g_autofree char *text = ir_print(compilation->module, true);
    g_string_append(out, text);
  }
  for (guint i = 0; functions && focus.routine && i < functions->len; i++) {
    char *text = LLVMPrintValueToString(functions->pdata[i]);
    g_string_append(out, text);
    LLVMDisposeMessage(text);
  }
  return functions;
}
