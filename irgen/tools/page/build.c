// Gathers each stage of one build, and what each pass and the back end did.
#include "irgen/tools/page/parts.h"

#include "irgen/tools/views/views.h"
#include "irgen/upp/print.h"
#include "irgen/upp/walk.h"

// A larger program's page would take too long to make and to open.
enum { LARGEST_DETAILED = 6000 }; // in nodes

typedef struct {
  json_t *build, *passes;
  Pools pools;
  PassCounter counter;
  GString *latest;
} Builder;

static json_t *pooled(const Builder *builder, const GString *text) {
  json_t *numbers = json_array();
  g_auto(GStrv) lines = g_strsplit_set(text->str, "\n", -1);
  for (char **line = lines; *line; line++)
    json_array_append_new(numbers, json_integer(pool_row(&builder->pools, *line)));
  return numbers;
}

static void add_pass(Builder *builder, Compilation *compilation, const Stage *stage) {
  const char *name = pass_name(&builder->counter, compilation->arena, stage);
  g_autoptr(Listing) listing =
      stage->form == FORM_UPP ? upp_print(compilation->upp) : ir_listing(compilation->module, NULL);
  json_auto_t *remarks = pass_take_remarks(compilation, NULL);
  json_auto_t *rows = listing_as_json(listing);
  if (json_array_size(remarks) == 0 && g_string_equal(listing->text, builder->latest))
    return;
  g_string_assign(builder->latest, listing->text->str);
  json_array_append_new(builder->passes,
                        json_pack("{s:s, s:s, s:i, s:O, s:O, s:o, s:o, s:o}", "name", name,
                                  "description", stage->description, "form", (int)stage->form,
                                  "remarks", remarks, "routines", json_object_get(rows, "routines"),
                                  "rows", pooled(builder, listing->text), "checks",
                                  page_checked_lines(compilation, stage->form), "flow",
                                  page_flow(&builder->pools, compilation, stage->form)));
}

static json_t *rewrites_of(const Compilation *compilation) {
  json_t *list = json_array();
  for (guint i = 0; i < compilation->rewrites->len; i++) {
    const Rewrite *rewrite = &g_array_index(compilation->rewrites, Rewrite, i);
    g_autoptr(GString) text = g_string_new("");
    view_describe_rewrite(rewrite, compilation->upp, text);
    json_array_append_new(list, json_pack("{s:i, s:i, s:s, s:o}", "line", rewrite->position.line,
                                          "column", rewrite->position.column, "rule", rewrite->rule,
                                          "text", json_text(text->str, text->len)));
  }
  return list;
}

static bool after_stage(Compilation *compilation, const Stage *stage, void *context) {
  Builder *builder = context;
  if (stage == stage_named("fold"))
    json_object_set_new(builder->build, "rewrites", rewrites_of(compilation));
  if (builder->passes && stage->form < FORM_CODE)
    add_pass(builder, compilation, stage);
  if (builder->passes && stage == stage_named("runtime"))
    json_object_set_new(builder->build, "registers", view_allocation_data(compilation));
  return true;
}

bool page_is_detailed(const Compilation *original) {
  return upp_program_node_count(original->upp) <= LARGEST_DETAILED;
}

static bool add_stages(json_t *build, Compilation *compilation, bool has_details) {
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GString) latest = g_string_new("");
  Builder builder = {build,
                     has_details ? json_array() : NULL,
                     {json_array(), json_array(), json_array(), numbers, 0},
                     .latest = latest};
  json_object_update_new(build, json_pack("{s:o*, s:o, s:o, s:o}", "passes", builder.passes, "pool",
                                          builder.pools.rows, "graphs", builder.pools.graphs,
                                          "shapes", builder.pools.shapes));
  Observer observer = {after_stage, &builder, has_details};
  return pipeline_list_ir(compilation, &observer, build) &&
         pipeline_list_assembly(compilation, &observer, build);
}

json_t *page_build(const Compilation *original, Settings settings, const GPtrArray *files,
                   PageOrder order) {
  settings = program_settings(settings);
  settings.has_runtime &= files->len || !compilation_first_external(original);
  settings.keeps_rewrites = true;
  g_autoptr(Compilation) compilation = compilation_fork(original, settings);
  json_auto_t *build = json_pack("{s:b, s:s, s:s%, s:i}", "isBrief", order.is_brief, "target",
                                 settings.target->name, "level", &LEVEL_NAMES[settings.level],
                                 (size_t)1, "word", settings.target->machine.address_size);
  if (!add_stages(build, compilation, !order.is_brief && page_is_detailed(original)))
    return NULL;
  g_autoptr(Program) program = program_new(settings.target, compilation, files);
  if (!program || (files->len && !order.input && !program_check(program)))
    return NULL;
  g_autoptr(Listing) frames = view_frames_listing(compilation);
  json_object_set_new(build, "frames", listing_as_json(frames));
  json_object_set_new(build, "assembly", listing_as_json(program->listing));
  return !order.input || json_object_set_new(build, "run", page_run(program, NULL, order)) == 0
             ? json_incref(build)
             : NULL;
}
