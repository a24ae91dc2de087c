// The compiler's own diagnostics, and their fixes, as the protocol has them.
#include "irgen/tools/editor/document.h"

#include "irgen/fold/rules.h"
#include "irgen/tools/machine/program.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING, SEVERITY_INFORMATION };

static void read_program(const Source *source, Form form) {
  Settings settings = {.target = TARGETS[0], .has_checks = true, .keeps_address_size = true};
  g_autoptr(Compilation) compilation =
      compilation_new((Input){source, form, STANDARD_PPC, NO_EXPORTS, WARNINGS_SHOWN}, settings);
  pipeline_run(compilation, stage_named(form == FORM_PP ? "check" : "read-upp"), NULL);
}

static void read_rules(const Source *source) {
  g_autoptr(RuleSet) rules = rules_read(arena_new(), source, WARNINGS_SHOWN);
  diagnostics_publish(rules->diagnostics);
}

static void read_assembly(const Source *source) {
  g_autoptr(Program) program = program_new(assembly_guess_target(source), NULL, NULL);
  program_add(program, (Unit){source, .neighbours = neighbours_gather(source, neighbour_read,
                                                                      (void *)source->name)});
  program_check(program);
}

json_t *diagnose(const Document *document) {
  switch (document->language) {
  case LANGUAGE_PP:
  case LANGUAGE_UPP:
    read_program(document->source, document->language == LANGUAGE_PP ? FORM_PP : FORM_UPP);
    break;
  case LANGUAGE_RULES:
    read_rules(document->source);
    break;
  case LANGUAGE_ASSEMBLY:
    read_assembly(document->source);
    break;
  }
  return messages_take();
}

static Range range_in(const json_t *holder) {
  const json_t *range = json_object_get(holder, "range");
  return (Range){{0, json_int_at(range, "line"), json_int_at(range, "column")},
                 {0, json_int_at(range, "end_line"), json_int_at(range, "end_column")}};
}

static bool is_elsewhere(const Document *document, const json_t *message) {
  return json_object_get(message, "range") &&
         !g_str_equal(json_string_at(message, "file"), document->source->name);
}

// One about the whole file, or about a file that it includes, stands at its start.
static json_t *translate(const Document *document, const json_t *message) {
  const char *severity = json_string_at(message, "severity"),
             *text = json_string_at(message, "message");
  json_t *related = json_array();
  size_t index;
  const json_t *note;
  json_array_foreach (json_object_get(message, "notes"), index, note)
    json_array_append_new(
        related,
        json_pack("{s:o, s:s}", "location",
                  document_location(document, range_in(is_elsewhere(document, note) ? NULL : note)),
                  "message", json_string_at(note, "message")));
  bool is_own = !is_elsewhere(document, message);
  return json_pack("{s:o, s:i, s:s, s:o, s:o}", "range",
                   document_range(document, range_in(is_own ? message : NULL)), "severity",
                   g_str_equal(severity, "error")     ? SEVERITY_ERROR
                   : g_str_equal(severity, "warning") ? SEVERITY_WARNING
                                                      : SEVERITY_INFORMATION,
                   "source", "ppc", "message",
                   is_own ? json_string(text)
                          : json_sprintf("%s:%d: %s", json_string_at(message, "file"),
                                         range_in(message).begin.line, text),
                   "relatedInformation", related);
}

json_t *document_diagnostics(const Document *document) {
  json_t *list = json_array();
  size_t index;
  const json_t *message;
  json_array_foreach (document->diagnostics, index, message)
    json_array_append_new(list, translate(document, message));
  return list;
}

static json_t *title_of(const json_t *fix) {
  Range range = range_in(fix);
  g_autofree char *text = g_strstrip(g_strdup(json_string_at(fix, "text")));
  bool inserts = range.begin.line == range.end.line && range.begin.column == range.end.column;
  return *text ? json_sprintf("%s '%s'", inserts ? "Insert" : "Change to", text)
               : json_string("Remove it");
}

// A fix is offered anywhere on the lines of its diagnostic.
json_t *feature_fixes(Document *document, const json_t *parameters) {
  const json_t *asked = json_object_get(parameters, "range"), *message;
  int first = json_int_at(json_object_get(asked, "start"), "line") + 1,
      last = json_int_at(json_object_get(asked, "end"), "line") + 1;
  json_t *actions = json_array();
  size_t index;
  json_array_foreach (document->diagnostics, index, message) {
    const json_t *fix = json_object_get(message, "fix");
    if (!fix || is_elsewhere(document, message) || range_in(message).end.line < first ||
        range_in(message).begin.line > last)
      continue;
    json_t *edits =
        json_pack("[o]", document_edit(document, range_in(fix), json_string_at(fix, "text")));
    json_array_append_new(actions, json_pack("{s:o, s:s, s:b, s:[o], s:o}", "title", title_of(fix),
                                             "kind", "quickfix", "isPreferred", true, "diagnostics",
                                             translate(document, message), "edit",
                                             document_change(document, edits)));
  }
  return actions;
}
