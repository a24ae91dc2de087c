// Gathers what a compile makes into one value, for the tools that show it.
#include "irgen/pipeline/pipeline.h"

#include "frontend/support/job.h"
#include "frontend/syntax/parse.h"
#include "irgen/upp/print.h"

static void add(json_t *listings, const char *name, Listing *listing) {
  json_object_set_new(listings, name, listing_as_json(listing));
  listing_free(listing);
}

bool pipeline_list_ir(Compilation *compilation, const Observer *observer, json_t *listings) {
  if (!pipeline_run(compilation, stage_named("read-ir"), observer))
    return false;
  if (compilation->upp)
    add(listings, "upp", upp_print(compilation->upp));
  add(listings, "ir", ir_listing(compilation->module, NULL));
  if (!pipeline_run(compilation, stage_last(FORM_IR), observer))
    return false;
  add(listings, "optimised", ir_listing(compilation->module, NULL));
  return true;
}

bool pipeline_list_assembly(Compilation *compilation, const Observer *observer, json_t *listings) {
  if (!pipeline_run(compilation, stage_last(FORM_CODE), observer))
    return false;
  add(listings, "assembly", compilation_print_assembly(compilation, compilation->assembly));
  return true;
}

static json_t *tokens_of(const Compilation *compilation) {
  json_t *list = json_array();
  g_autoptr(GArray) tokens = pp_tokens(compilation->arena, compilation->input.source);
  for (guint i = 0; i < tokens->len; i++) {
    Token token = g_array_index(tokens, Token, i);
    json_array_append_new(list, json_pack("{s:s, s:o}", "kind", token_class(token.kind), "range",
                                          range_as_json(token.range)));
  }
  return list;
}

static json_t *routines_of(const PpProgram *program) {
  json_t *list = json_array();
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    json_array_append_new(list, json_pack("{s:s, s:o}", "name", routine->name.text, "range",
                                          range_as_json(routine->range)));
  return list;
}

static json_t *compile(void *context, int index) {
  (void)index;
  const Request *request = context;
  Compilation *compilation = compilation_new(request->input, request->settings);
  json_t *listings = json_object();
  bool is_compiled = pipeline_list_ir(compilation, NULL, listings) &&
                     pipeline_list_assembly(compilation, NULL, listings);
  return json_pack("{s:b, s:o, s:o*, s:o*, s:o}", "compiled", is_compiled, "diagnostics",
                   messages_take(), "tokens",
                   request->input.form == FORM_PP ? tokens_of(compilation) : NULL, "routines",
                   compilation->pp ? routines_of(compilation->pp) : NULL, "listings", listings);
}

json_t *request_answer(const Request *request) {
  json_auto_t *results = jobs_run((Batch){compile, (void *)request, .count = 1});
  return results ? json_incref(json_array_get(results, 0))
                 : json_pack("{s:b, s:o}", "compiled", false, "diagnostics", messages_take());
}
