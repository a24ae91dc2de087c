// Gathers every stage as JSON, and puts it in the page that shows them side by side.
#include "frontend/check/call_graph.h"
#include "irgen/config.h"
#include "irgen/system/template.h"
#include "irgen/upp/print.h"
#include "irgen/views/views.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

EMBED_FILE(page_html, PPC_SOURCE_DIR "/irgen/views/page/page.html");
EMBED_FILE(page_style, PPC_SOURCE_DIR "/irgen/views/page/page.css");
EMBED_FILE(page_syntax, PPC_SOURCE_DIR "/irgen/views/page/syntax.js");
EMBED_FILE(page_pane, PPC_SOURCE_DIR "/irgen/views/page/pane.js");
EMBED_FILE(page_script, PPC_SOURCE_DIR "/irgen/views/page/page.js");

// Graphviz takes minutes over a larger graph, which nobody could read; the page lists its DOT.
enum { MOST_DRAWN_EDGES = 600, LAST_LEVEL = LEVEL_2 };

static json_t *text_json(const GString *text) {
  return json_stringn(text->str, text->len);
}

static void add_listing(json_t *level, const char *pane, Listing *listing) {
  g_autoptr(Listing) owned = listing;
  json_t *lines = json_array();
  for (guint i = 0; i < owned->source_lines->len; i++)
    json_array_append_new(lines, json_integer(g_array_index(owned->source_lines, int, i)));
  json_object_set_new(level, pane,
                      json_pack("{s:o, s:o}", "text", text_json(owned->text), "lines", lines));
}

static bool show_stage(Compilation *compilation, const Stage *stage, void *level) {
  if (stage == stage_named("generate-ir")) {
    add_listing(level, "upp", upp_print(compilation->upp));
    add_listing(level, "ir", ir_listing(compilation->module));
  }
  return true;
}

// The UPP and the IR are shown for one target only.
static bool add_target(json_t *level, const Compilation *original, Settings settings) {
  bool shows_stages = settings.target == original->settings.target;
  g_autoptr(Compilation) compilation = compilation_fork(original, settings);
  pipeline_run(compilation, stage_last(FORM_IR),
               shows_stages ? &(Observer){show_stage, level, false} : NULL);
  if (shows_stages)
    add_listing(level, "optimised", ir_listing(compilation->module));
  if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return false;
  g_autoptr(GString) frames = g_string_new("");
  view_frames_of(compilation, frames);
  add_listing(level, settings.target->processor->family,
              compilation_print_assembly(compilation, compilation->assembly));
  json_array_append_new(json_object_get(level, "frames"), text_json(frames));
  return true;
}

static Settings settings_for(const Compilation *original, const char *usual_target, Level level) {
  Settings settings = original->settings;
  const Target *usual = target_find(usual_target);
  if (settings.target->processor != usual->processor) {
    settings.target = usual;
    settings.cpu = NULL;
  }
  settings.level = level;
  settings.debug = IR_DEBUG_VARIABLES;
  settings.has_runtime = !target_links(settings.target) && !compilation_first_external(original);
  return settings;
}

// Returns NULL after a complaint.
static json_t *levels_json(const Compilation *original) {
  json_auto_t *levels = json_array();
  for (Level i = LEVEL_0; i <= (Level)LAST_LEVEL; i++) {
    json_t *level = json_pack("{s:s%, s:[]}", "name", &LEVEL_NAMES[i], (size_t)1, "frames");
    json_array_append_new(levels, level);
    if (!add_target(level, original, settings_for(original, "mips", i)) ||
        !add_target(level, original, settings_for(original, "x86-64", i)))
      return NULL;
  }
  return json_incref(levels);
}

static json_t *rewrites_json(const Compilation *original) {
  g_autoptr(Compilation) compilation = view_fold(original);
  json_t *list = json_array();
  for (guint i = 0; i < compilation->rewrites->len; i++) {
    const Rewrite *rewrite = &g_array_index(compilation->rewrites, Rewrite, i);
    g_autoptr(GString) text = g_string_new("");
    view_describe_rewrite(rewrite, compilation->upp, text);
    json_array_append_new(list, json_pack("{s:i, s:i, s:s, s:o}", "line", rewrite->position.line,
                                          "column", rewrite->position.column, "rule", rewrite->rule,
                                          "text", text_json(text)));
  }
  return list;
}

static bool draw_call_graph(const PpProgram *program, GString *out) {
  call_graph_print(program, out);
  return view_picture(out, "svg", out);
}

static bool is_worth_drawing(const PpProgram *program) {
  int count = program->routine_count;
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    for (const PpCallEdge *edge = routine->callees; edge; edge = edge->next)
      count++;
  return count <= MOST_DRAWN_EDGES;
}

// With no '<' in it, nothing in the data can end the element that holds it.
static GString *script_text(const json_t *data) {
  g_autofree char *text = json_dumps(data, JSON_COMPACT);
  g_auto(GStrv) pieces = g_strsplit_set(text, "<", -1);
  g_autofree char *escaped = g_strjoinv("\\u003c", pieces);
  return g_string_new(escaped);
}

bool view_page(const Compilation *original, GString *out) {
  const PpProgram *program = original->pp;
  Settings settings = original->settings;
  g_autoptr(GString) graph = g_string_new("");
  bool is_drawn = is_worth_drawing(program);
  if (!is_drawn)
    call_graph_print(program, graph);
  else if (!draw_call_graph(program, graph))
    return false;
  g_autoptr(GString) folding = g_string_new("");
  json_t *levels = view_folding(original, NULL, folding) ? levels_json(original) : NULL;
  if (!levels)
    return false;

  const Source *source = program->source;
  g_autofree char *name = g_filename_display_basename(source->name);
  json_auto_t *data = json_pack(
      "{s:s, s:s, s:i, s:s%, s:o, s:o, s:o, s:o}", "name", name, "target", settings.target->name,
      "level", MIN((int)settings.level, LAST_LEVEL), "source", source->text, (size_t)source->length,
      "levels", levels, "rewrites", rewrites_json(original), "folding", text_json(folding),
      is_drawn ? "graphPicture" : "graphText", text_json(graph));
  g_autoptr(GString) script = script_text(data);
  template_fill(out, page_html.start,
                (Insert[]){{"STYLE", page_style.start},
                           {"DATA", script->str},
                           {"SYNTAX", page_syntax.start},
                           {"PANE", page_pane.start},
                           {"SCRIPT", page_script.start}});
  return true;
}
