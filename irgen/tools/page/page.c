// Puts the data and the scripts in the page.
#include "irgen/tools/page/parts.h"

#include "frontend/support/job.h"
#include "frontend/support/template.h"
#include "irgen/config.h"
#include "irgen/tools/views/views.h"

#define EMBED(name, file) EMBED_FILE(name, PPC_SOURCE_DIR "/irgen/tools/page/" file)
EMBED(page_html, "page.html");
EMBED(style_sheet, "page.css");
EMBED(syntax_script, "syntax.js");
EMBED(pane_script, "pane.js");
EMBED(reports_script, "reports.js");
EMBED(back_end_script, "back_end.js");
EMBED(flow_script, "flow.js");
EMBED(machine_script, "machine.js");
EMBED(run_script, "run.js");
EMBED(page_script, "page.js");
EMBED(controls_script, "controls.js");

enum { TARGET_COUNT = 2 };

typedef struct {
  Compilation *original;
  const Target *targets[TARGET_COUNT];
  int target_count;
  const GPtrArray *files;
  GBytes *input;
  Level lowest;
  int build_count;
} Plan;

// The builds come first, by level. Then the program, its call graph, and the folding comparison.
static json_t *do_task(void *context, int index) {
  const Plan *plan = context;
  Compilation *original = plan->original;
  Settings settings = original->settings;
  int extra = index - plan->build_count;
  if (extra < 0) {
    settings.target = plan->targets[index % plan->target_count];
    settings.level = (Level)((int)plan->lowest + index / plan->target_count);
    json_t *build = page_build(original, settings, plan->files, (PageOrder){.input = plan->input});
    return build && page_lay_out(build) ? build : NULL;
  }
  if (extra == 0)
    return page_describe_program(original);
  if (extra == 1) {
    json_t *graph = page_describe_calls(original);
    return page_draw_calls(graph) ? graph : NULL;
  }
  return page_is_detailed(original) ? view_folding_data(original) : json_null();
}

void page_write_html(const char *head, const char *scripts, GString *out) {
  template_fill(out, page_html.start, (Insert[]){{"HEAD", head}, {"SCRIPTS", scripts}});
}

void page_write_script(GString *out) {
  const EmbeddedFile *scripts[] = {&syntax_script,   &pane_script, &reports_script,
                                   &back_end_script, &flow_script, &machine_script,
                                   &run_script,      &page_script, &controls_script};
  g_string_append(out, "\"use strict\";\n");
  for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
    g_string_append(out, scripts[i]->start);
}

const char *page_style(void) {
  return style_sheet.start;
}

static void fill_page(const char *data, GString *out) {
  g_autofree char *head = g_strconcat(
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'; script-src 'unsafe-inline'\">\n<style>\n",
      page_style(), "</style>", NULL);
  // With no '<' in it, nothing in the data can end the element that holds it.
  g_auto(GStrv) pieces = g_strsplit_set(data, "<", -1);
  g_autofree char *escaped = g_strjoinv("\\u003c", pieces);
  g_autoptr(GString) scripts = g_string_new("<script type=\"application/json\" id=\"data\">");
  g_string_append(g_string_append(scripts, escaped), "</script>\n<script>\n");
  page_write_script(scripts);
  g_string_append(scripts, "startAlone(JSON.parse(byId(\"data\").textContent));\n</script>");
  page_write_html(head, scripts->str, out);
}

bool page_print(Compilation *original, const GPtrArray *files, GBytes *input, GString *out) {
  const Target *first = original->settings.target;
  int target_count = files->len ? 1 : TARGET_COUNT;
  Plan plan = {original,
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

bool page_print_assembly(const Program *program, GBytes *input, GString *out) {
  json_auto_t *data = page_data_of_assembly(program, NULL, (PageOrder){.input = input});
  g_autofree char *text = json_dumps(data, JSON_COMPACT);
  if (text)
    fill_page(text, out);
  return text;
}
