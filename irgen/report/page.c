// Gathers every stage as JSON, and puts it in the page that shows them side by side.
#include "frontend/call_graph.h"
#include "irgen/config.h"
#include "irgen/report/report.h"
#include "irgen/system/template.h"
#include "irgen/upp/print.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

EMBED_FILE(page_html, PPC_SOURCE_DIR "/irgen/report/page/page.html");
EMBED_FILE(page_style, PPC_SOURCE_DIR "/irgen/report/page/page.css");
EMBED_FILE(page_syntax, PPC_SOURCE_DIR "/irgen/report/page/syntax.js");
EMBED_FILE(page_pane, PPC_SOURCE_DIR "/irgen/report/page/pane.js");
EMBED_FILE(page_script, PPC_SOURCE_DIR "/irgen/report/page/page.js");

// Graphviz takes minutes over a larger graph, which nobody could read; the page lists its DOT.
enum { MOST_DRAWN_EDGES = 600, LEVEL_COUNT = 3 };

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

// The UPP and the IR are shown for one target only.
static void add_target(json_t *level, const PpProgram *program, Settings settings, const char *pane,
                       bool shows_stages) {
  g_autoptr(Compilation) compilation = compilation_new(program, settings);
  compilation_optimise_upp(compilation);
  compilation_generate_ir(compilation);
  if (shows_stages) {
    add_listing(level, "upp", upp_print(compilation->upp));
    add_listing(level, "ir", ir_listing(compilation->module));
  }
  compilation_optimise_ir(compilation);
  if (shows_stages)
    add_listing(level, "optimised", ir_listing(compilation->module));
  if (settings.target->is_simulated)
    compilation_join_runtime(compilation);
  g_autoptr(GString) frames = g_string_new("");
  const Assembly *assembly = report_frames_of(compilation, frames);
  add_listing(level, pane, compilation_print_assembly(compilation, assembly, false));
  json_array_append_new(json_object_get(level, "frames"), text_json(frames));
}

static json_t *levels_json(const PpProgram *program, Settings settings) {
  const Target *chosen = settings.target;
  bool chose_mips = g_str_has_prefix(chosen->name, "mips");
  Settings other = settings;
  other.target = target_find(chose_mips ? "x86-64" : "mips");
  other.cpu = NULL;
  other.is_beside_libc = other.is_position_independent = false;
  settings.debug = other.debug = IR_DEBUG_FULL;
  json_t *levels = json_array();
  for (int i = 0; i < LEVEL_COUNT; i++) {
    json_t *level = json_pack("{s:[]}", "frames");
    settings.level = other.level = i;
    add_target(level, program, chose_mips ? settings : other, "mips", chose_mips);
    add_target(level, program, chose_mips ? other : settings, "x86", !chose_mips);
    json_array_append_new(levels, level);
  }
  return levels;
}

static json_t *rewrites_json(const PpProgram *program, Settings settings) {
  settings.keeps_rewrites = true;
  g_autoptr(Compilation) compilation = compilation_new(program, settings);
  json_t *list = json_array();
  for (guint i = 0; i < compilation->rewrites->len; i++) {
    const Rewrite *rewrite = &g_array_index(compilation->rewrites, Rewrite, i);
    g_autoptr(GString) text = g_string_new("");
    report_describe_rewrite(rewrite, settings.target->machine, text);
    json_array_append_new(list, json_pack("{s:i, s:i, s:s, s:o}", "line", rewrite->position.line,
                                          "column", rewrite->position.column, "rule",
                                          fold_rule_name(rewrite->rule), "text", text_json(text)));
  }
  return list;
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

bool report_page(const PpProgram *program, Settings settings, GString *out) {
  g_autoptr(GString) graph = g_string_new("");
  bool is_drawn = is_worth_drawing(program);
  if (!is_drawn)
    call_graph_print(program, graph);
  else if (!report_call_graph_picture(program, "svg", graph))
    return false;
  g_autoptr(GString) folding = g_string_new("");
  report_folding(program, settings, folding);

  const Source *source = program->source;
  g_autofree char *name = g_filename_display_basename(source->name);
  json_auto_t *data = json_pack(
      "{s:s, s:s, s:i, s:s%, s:o, s:o, s:o, s:o}", "name", name, "target", settings.target->name,
      "level", MIN(settings.level, LEVEL_COUNT - 1), "source", source->text, (size_t)source->length,
      "levels", levels_json(program, settings), "rewrites", rewrites_json(program, settings),
      "folding", text_json(folding), is_drawn ? "graphPicture" : "graphText", text_json(graph));
  g_autoptr(GString) script = script_text(data);
  template_fill(out, page_html.start,
                (Insert[]){{"STYLE", page_style.start},
                           {"DATA", script->str},
                           {"SYNTAX", page_syntax.start},
                           {"PANE", page_pane.start},
                           {"SCRIPT", page_script.start}});
  return true;
}
