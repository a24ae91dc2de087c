// Puts the data and the scripts in the page.
#include "irgen/tools/page/parts.h"

#include "frontend/support/job.h"
#include "frontend/support/template.h"
#include "irgen/config.h"
#include "irgen/tools/views/views.h"

#define EMBED(name, file) EMBED_FILE(name, PPC_SOURCE_DIR "/irgen/tools/page/" file)
EMBED(page_html, "page.html");
EMBED(page_style, "page.css");
EMBED(syntax_script, "syntax.js");
EMBED(pane_script, "pane.js");
EMBED(reports_script, "reports.js");
EMBED(back_end_script, "back_end.js");
EMBED(flow_script, "flow.js");
EMBED(machine_script, "machine.js");
EMBED(run_script, "run.js");
EMBED(page_script, "page.js");

// Graphviz takes minutes over a larger graph, which nobody could read; the page lists its DOT.
enum { MOST_DRAWN_EDGES = 600, TARGET_COUNT = 2 };

typedef struct {
  Compilation *original;
  const Target *first, *targets[TARGET_COUNT];
  int target_count;
  const GPtrArray *files;
  GBytes *input;
  Level lowest;
  int build_count;
} Plan;

static bool is_worth_drawing(const PpProgram *program) {
  int count = program->routine_count;
  for (int i = 0; i < program->routine_count; i++)
    count += program->calls->successors[i].count;
  return count <= MOST_DRAWN_EDGES;
}

static json_t *describe_program(const Plan *plan) {
  const Compilation *original = plan->original;
  const Source *source = original->input.source;
  json_t *routines = json_array(), *globals = json_array(), *rules = json_object();
  for (const UppRoutine *routine = original->upp->routines; routine; routine = routine->next)
    if (routine->body)
      json_array_append_new(routines, json_pack("{s:s, s:i, s:i}", "name", routine->name, "first",
                                                routine->position.line, "last", routine->end.line));
  for (const PpVariable *global = original->pp->globals; global; global = global->next)
    json_array_append_new(globals, json_string(global->name.text));
  const RuleSet *set = original->settings.rules ? original->settings.rules : rules_built_in();
  for (guint i = set->rules->len; i-- > 0;) {
    const Rule *rule = set->rules->pdata[i];
    int start = rule->from->range.begin.offset -
                (set->source->text[rule->from->range.begin.offset - 1] == '(');
    json_object_set_new(
        rules, rule->name,
        json_stringn(set->source->text + start, (size_t)(rule->range.end.offset - start)));
  }
  g_autofree char *name = g_filename_display_basename(source->name);
  return json_pack("{s:s, s:s, s:s%, s:s%, s:o, s:o, s:o}", "name", name, "target",
                   plan->first->name, "level", &LEVEL_NAMES[MIN(original->settings.level, LEVEL_2)],
                   (size_t)1, "source", source->text, (size_t)source->length, "routines", routines,
                   "globals", globals, "rules", rules);
}

static json_t *describe_graph(Compilation *original) {
  g_autoptr(GString) graph = g_string_new("");
  bool is_drawn = is_worth_drawing(original->pp);
  view_calls(original, (Focus){0}, graph);
  return is_drawn && !view_picture(graph, "svg", graph)
             ? NULL
             : json_pack("{s:o}", is_drawn ? "picture" : "text", json_text(graph->str, graph->len));
}

// The builds come first, by level. Then the program, its call graph, and the folding comparison.
static json_t *do_task(void *context, int index) {
  const Plan *plan = context;
  Compilation *original = plan->original;
  Settings settings = original->settings;
  int extra = index - plan->build_count;
  if (extra < 0) {
    settings.target = plan->targets[index % plan->target_count];
    settings.level = (Level)((int)plan->lowest + index / plan->target_count);
    json_t *build = page_build(original, settings, plan->files, plan->input);
    return build && page_lay_out(build) ? build : NULL;
  }
  if (extra < 2)
    return extra == 0 ? describe_program(plan) : describe_graph(original);
  return page_is_detailed(original) ? view_folding_data(original) : json_null();
}

static void fill_page(const char *data, GString *out) {
  // With no '<' in it, nothing in the data can end the element that holds it.
  g_auto(GStrv) pieces = g_strsplit_set(data, "<", -1);
  g_autofree char *escaped = g_strjoinv("\\u003c", pieces);
  g_autofree char *script = g_strjoin(
      "\n", syntax_script.start, pane_script.start, reports_script.start, back_end_script.start,
      flow_script.start, machine_script.start, run_script.start, page_script.start, NULL);
  template_fill(out, page_html.start,
                (Insert[]){{"STYLE", page_style.start}, {"DATA", escaped}, {"SCRIPT", script}});
}

bool page_print(Compilation *original, const GPtrArray *files, GBytes *input, GString *out) {
  const Target *first = original->settings.target;
  int target_count = files->len ? 1 : TARGET_COUNT;
  Plan plan = {original,
               first,
               {target_find("mips"), target_find("x86-64")},
               target_count,
               files,
               input,
               LEVEL_0,
               target_count * (LEVEL_2 + 1)};
  if (!page_is_detailed(original)) {
    plan.lowest = MIN(original->settings.level, LEVEL_2);
    plan.build_count = target_count;
  }
  plan.targets[target_count > 1 && first->processor != plan.targets[0]->processor] = first;
  g_autoptr(GString) data =
      jobs_run_as_text((Batch){do_task, &plan, .count = plan.build_count + 3});
  if (data)
    fill_page(data->str, out);
  return data;
}

// The data has the same shape, with one build, and no source of its own.
bool page_print_assembly(const Program *program, GBytes *input, GString *out) {
  json_t *run = page_run(program, input);
  if (!run)
    return false;
  const char *target = program->target->name;
  g_autofree char *name =
      g_filename_display_basename(((const Unit *)program->units->pdata[0])->source->name);
  json_auto_t *data = json_pack(
      "[{s:s, s:s, s:o, s:o}, {s:s, s:s, s:s, s:s, s:[{s:s, s:i, s:i}], s:b}, n, n]", "target",
      target, "level", "", "assembly", listing_as_json(program->listing), "run", run, "name", name,
      "target", target, "level", "", "source", "", "routines", "name", name, "first", 1, "last",
      (int)program->listing->source_lines->len, "isAssembly", true);
  g_autofree char *text = json_dumps(data, JSON_COMPACT);
  fill_page(text, out);
  return true;
}
