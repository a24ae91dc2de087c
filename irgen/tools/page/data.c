// The parts of the page's data that are not one build's, and the data for a single request.
#include "irgen/tools/page/parts.h"

#include "irgen/tools/views/views.h"

// Graphviz takes minutes over a larger graph, which nobody could read; the page lists its DOT.
enum { MOST_DRAWN_EDGES = 600 };

static bool is_worth_drawing(const PpProgram *program) {
  int count = program->routine_count;
  for (int i = 0; i < program->routine_count; i++)
    count += program->calls->successors[i].count;
  return count <= MOST_DRAWN_EDGES;
}

json_t *page_describe_program(const Compilation *original) {
  const Source *source = original->input.source;
  json_t *routines = json_array(), *globals = json_array(), *rules = json_object();
  for (const UppRoutine *routine = original->upp->routines; routine; routine = routine->next)
    if (routine->body)
      json_array_append_new(routines, json_pack("{s:s, s:i, s:i}", "name", routine->name, "first",
                                                routine->position.line, "last", routine->end.line));
  for (const PpVariable *global = original->pp ? original->pp->globals : NULL; global;
       global = global->next)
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
                   original->settings.target->name, "level",
                   &LEVEL_NAMES[MIN(original->settings.level, LEVEL_2)], (size_t)1, "source",
                   source->text, (size_t)source->length, "routines", routines, "globals", globals,
                   "rules", rules);
}

json_t *page_describe_calls(Compilation *original) {
  g_autoptr(GString) graph = g_string_new("");
  view_calls(original, (Focus){0}, graph);
  return json_pack("{s:o, s:b}", "text", json_text(graph->str, graph->len), "isDrawn",
                   is_worth_drawing(original->pp));
}

bool page_draw_calls(json_t *graph) {
  g_autoptr(GString) text = g_string_new(json_string_at(graph, "text"));
  return !json_is_true(json_object_get(graph, "isDrawn")) ||
         (view_picture(text, "svg", text) &&
          json_object_set_new(graph, "picture", json_text(text->str, text->len)) == 0);
}

// The folders come first, since the build sets LLVM's flags for good.
json_t *page_data(Compilation *original, PageOrder order) {
  bool has_reports = !order.is_brief && original->pp;
  json_auto_t *folding =
      has_reports && page_is_detailed(original) ? view_folding_data(original) : NULL;
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  json_t *build = page_build(original, original->settings, files, order);
  return build ? json_pack("[o, o, o?, O?]", build, page_describe_program(original),
                           has_reports ? page_describe_calls(original) : NULL, folding)
               : NULL;
}

// The data has the same shape, with no source but the assembly.
json_t *page_data_of_assembly(const Program *program, Machine *machine, PageOrder order) {
  json_t *run = order.input ? page_run(program, machine, order) : NULL;
  if (order.input ? !run : !machine && !program_check(program))
    return NULL;
  const Unit *first = program->units->pdata[0],
             *last = program->units->pdata[program->units->len - 1];
  const Unit *shown = first->is_generated ? last : first;
  g_autoptr(Program) own = first->is_generated ? program_new(program->target, NULL, NULL) : NULL;
  if (own) {
    program_add(own, (Unit){.source = shown->source});
    page_hide_rows(run,
                   GPOINTER_TO_INT(g_hash_table_lookup(program->first_rows, shown->source->name)));
  }
  const Listing *listing = (own ? own : program)->listing;
  const char *target = program->target->name;
  g_autofree char *name = g_filename_display_basename(shown->source->name);
  return json_pack("[{s:s, s:s, s:o, s:o*}, {s:s, s:s, s:s, s:s, s:[{s:s, s:i, s:i}], s:b}, n, n]",
                   "target", target, "level", "", "assembly", listing_as_json(listing), "run", run,
                   "name", name, "target", target, "level", "", "source", "", "routines", "name",
                   name, "first", 1, "last", (int)listing->source_lines->len, "isAssembly", true);
}

bool page_draw(json_t *data) {
  return page_lay_out(json_array_get(data, 0)) && page_draw_calls(json_array_get(data, 2));
}
