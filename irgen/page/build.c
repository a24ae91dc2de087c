// Gathers each stage of one build, and what each pass and the back end did.
#include "irgen/page/parts.h"

#include "irgen/lecture/passes.h"
#include "irgen/record/record.h"
#include "irgen/upp/print.h"
#include "irgen/upp/walk.h"

// A larger program's page would take too long to make and to open.
enum { LARGEST_DETAILED = 6000 }; // in nodes

typedef struct {
  json_t *build, *passes, *pool;
  GHashTable *numbers; // of the lines in the pool, from 1
  PassCounter counter;
  GString *latest;
} Builder;

json_t *page_text(const GString *text) {
  g_autofree char *valid = g_utf8_make_valid(text->str, (gssize)text->len);
  return json_string(valid);
}

static void add_listing(json_t *build, const char *pane, const Listing *listing) {
  json_t *lines = json_array();
  for (guint i = 0; i < listing->source_lines->len; i++)
    json_array_append_new(lines, json_integer(g_array_index(listing->source_lines, int, i)));
  json_object_set_new(build, pane,
                      json_pack("{s:o, s:o}", "text", page_text(listing->text), "lines", lines));
}

// A pass changes few lines, so each text is the numbers of its lines in one pool.
static json_t *pooled(const Builder *builder, const GString *text) {
  json_t *numbers = json_array();
  g_auto(GStrv) lines = g_strsplit_set(text->str, "\n", -1);
  for (char **line = lines; *line; line++) {
    if (!g_hash_table_contains(builder->numbers, *line)) {
      json_array_append_new(builder->pool, json_string_nocheck(*line));
      g_hash_table_insert(builder->numbers, g_strdup(*line),
                          GSIZE_TO_POINTER(json_array_size(builder->pool)));
    }
    json_array_append_new(
        numbers, json_integer(GPOINTER_TO_INT(g_hash_table_lookup(builder->numbers, *line)) - 1));
  }
  return numbers;
}

static void add_pass(Builder *builder, Compilation *compilation, const Stage *stage) {
  const char *name = pass_name(&builder->counter, compilation->arena, stage);
  g_autoptr(Listing) listing =
      stage->form == FORM_UPP ? upp_print(compilation->upp) : ir_listing(compilation->module);
  g_autoptr(GString) remarks = g_string_new("");
  pass_take_remarks(compilation, NULL, remarks);
  if (remarks->len == 0 && g_string_equal(listing->text, builder->latest))
    return;
  g_string_assign(builder->latest, listing->text->str);
  json_array_append_new(builder->passes,
                        json_pack("{s:s, s:s, s:i, s:s, s:o}", "name", name, "description",
                                  stage->description, "form", (int)stage->form, "remarks",
                                  remarks->str, "rows", pooled(builder, listing->text)));
}

static json_t *rewrites_of(const Compilation *compilation) {
  json_t *list = json_array();
  for (guint i = 0; i < compilation->rewrites->len; i++) {
    const Rewrite *rewrite = &g_array_index(compilation->rewrites, Rewrite, i);
    g_autoptr(GString) text = g_string_new("");
    view_describe_rewrite(rewrite, compilation->upp, text);
    json_array_append_new(list, json_pack("{s:i, s:i, s:s, s:o}", "line", rewrite->position.line,
                                          "column", rewrite->position.column, "rule", rewrite->rule,
                                          "text", page_text(text)));
  }
  return list;
}

static bool after_stage(Compilation *compilation, const Stage *stage, void *context) {
  Builder *builder = context;
  if (stage == stage_named("fold"))
    json_object_set_new(builder->build, "rewrites", rewrites_of(compilation));
  if (builder->passes)
    add_pass(builder, compilation, stage);
  if (stage == stage_named("generate-ir")) {
    g_autoptr(Listing) upp = upp_print(compilation->upp);
    g_autoptr(Listing) ir = ir_listing(compilation->module);
    add_listing(builder->build, "upp", upp);
    add_listing(builder->build, "ir", ir);
  }
  return true;
}

bool page_is_detailed(const Compilation *original) {
  int size = 0;
  for (const UppRoutine *routine = original->upp->routines; routine; routine = routine->next)
    size += routine->body ? upp_node_count(routine->body) : 0;
  return size <= LARGEST_DETAILED;
}

static void add_view(json_t *build, const char *name, Compilation *compilation,
                     bool (*view)(Compilation *, Focus, GString *)) {
  g_autoptr(GString) text = g_string_new("");
  if (view(compilation, (Focus){0}, text))
    json_object_set_new(build, name, page_text(text));
}

static void add_stages(json_t *build, Compilation *compilation, bool has_details) {
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GString) latest = g_string_new("");
  Builder builder = {build, has_details ? json_array() : NULL, json_array(), numbers,
                     .latest = latest};
  pipeline_run(compilation, stage_last(FORM_IR), &(Observer){after_stage, &builder, has_details});
  g_autoptr(Listing) optimised = ir_listing(compilation->module);
  add_listing(build, "optimised", optimised);
  json_object_set_new(build, "pool", builder.pool);
  if (!has_details)
    return;
  json_object_set_new(build, "passes", builder.passes);
  add_view(build, "cfg", compilation, lecture_cfg);
  add_view(build, "registers", compilation, lecture_machine_code);
}

json_t *page_build(const Compilation *original, Settings settings, GBytes *input) {
  settings = record_settings(settings);
  settings.has_runtime &= !compilation_first_external(original);
  settings.keeps_rewrites = true;
  g_autoptr(Compilation) compilation = compilation_fork(original, settings);
  json_auto_t *build = json_pack("{s:s, s:s%, s:i}", "target", settings.target->name, "level",
                                 &LEVEL_NAMES[settings.level], (size_t)1, "word",
                                 settings.target->machine.address_size);
  add_stages(build, compilation, page_is_detailed(original));
  if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return NULL;
  g_autoptr(Listing) listing = compilation_print_assembly(compilation, compilation->assembly);
  g_autoptr(GString) frames = g_string_new("");
  view_frames_of(compilation, frames);
  add_listing(build, "assembly", listing);
  json_object_set_new(build, "frames", page_text(frames));
  return !input || json_object_set_new(build, "run", page_run(compilation, listing, input)) == 0
             ? json_incref(build)
             : NULL;
}
