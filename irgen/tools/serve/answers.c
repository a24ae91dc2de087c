// What a child does with a request. The student's text is read in a confined job. Only then do
// Graphviz and Z3 run, on text that ppc wrote.
#include "irgen/tools/serve/parts.h"

#include "frontend/support/files.h"
#include "irgen/fold/prove/prove.h"
#include "irgen/tools/machine/isolation.h"
#include "irgen/tools/mark/mark.h"

enum { QUICK_STEPS = 100000, LONG_STEPS = 100000000, LARGEST_REPLY = 32 << 20, LONGEST_NAME = 100 };
enum { MOST_SECONDS = 60 }; // the queue's limit comes first

typedef struct {
  const char *name;
  GBytes *text;
  const char *exercise; // its path, or NULL
  Settings settings;
  bool names_target;
  PageOrder page;
} Order;

// This does not free the reply, since that takes time and a child is about to end.
static void append_reply(json_t *reply, GString *body) {
  json_object_set_new(reply, "diagnostics", messages_take());
  g_autofree char *text = json_dumps(reply, JSON_COMPACT);
  g_string_append(body, text);
}

int answer_with_messages(int status, GString *body) {
  json_auto_t *reply = json_object();
  append_reply(reply, body);
  return status;
}

static GBytes *bytes_of(const json_t *text) {
  return json_is_string(text)
             ? g_bytes_new_static(json_string_value(text), json_string_length(text))
             : NULL;
}

// As 2, "2", "O2" or "-O2". As for the command, it is -Og if there is a run, and otherwise -O2.
static bool read_level(const json_t *level, Order *order) {
  g_autofree char *text = json_is_string(level) ? g_strdup(json_string_value(level))
                          : level               ? json_dumps(level, JSON_ENCODE_ANY)
                                                : g_strdup(order->page.input ? "g" : "2");
  const char *letter = text + strspn(text, "-O");
  if (strlen(letter) != 1 || !strchr(LEVEL_NAMES, *letter))
    return complain("the level must be 0, g, 1, 2 or 3");
  order->settings.level = (Level)(strchr(LEVEL_NAMES, *letter) - LEVEL_NAMES);
  return true;
}

// Returns the status.
static int read_order(const json_t *library, const json_t *request, Order *order) {
  const char *name = json_string_at(request, "name"), *target = json_string_at(request, "target"),
             *exercise = json_string_at(request, "exercise");
  *order = (Order){g_path_get_basename(*name ? name : "program.p"),
                   bytes_of(json_object_get(request, "source")),
                   library_exercise_path(library, exercise),
                   default_settings(),
                   *target,
                   {bytes_of(json_object_get(request, "input")), QUICK_STEPS,
                    !json_is_true(json_object_get(request, "details"))}};
  order->settings.target = *target ? target_find(target) : order->settings.target;
  if (order->text && g_bytes_get_size(order->text) > LARGEST_SOURCE) {
    complain("the source has more than %d bytes, which is the server's limit", LARGEST_SOURCE);
    return HTTP_ENTITYTOOLARGE;
  }
  if (*exercise && !order->exercise) {
    complain("this server has no exercise '%.*s'", LONGEST_NAME, exercise);
    return HTTP_NOTFOUND;
  }
  bool is_valid =
      (order->text || complain("the request needs a 'source', as a string")) &&
      (strlen(name) <= LONGEST_NAME || complain("a name has at most %d bytes", LONGEST_NAME)) &&
      (order->settings.target || complain("the target must be mips, x86-64, x86 or aarch64")) &&
      machine_suits(order->settings.target) && read_level(json_object_get(request, "level"), order);
  return is_valid ? HTTP_OK : HTTP_BADREQUEST;
}

static const Source *source_of(Arena *arena, const Order *order) {
  return source_new(arena, order->name, g_bytes_get_data(order->text, NULL),
                    g_bytes_get_size(order->text));
}

static json_t *page_of_assembly(const Order *order, const Source *source) {
  Program *program = program_new(
      order->names_target ? order->settings.target : assembly_guess_target(source), NULL, NULL);
  program_add(program, (Unit){.source = source});
  Machine *machine = machine_new(program->target, program->units, (Course){0});
  return machine ? page_data_of_assembly(program, machine, order->page) : NULL;
}

static json_t *page_of_source(const Order *order, const Source *source) {
  Form form = path_has_extension(order->name, ".upp") ? FORM_UPP : FORM_PP;
  Compilation *compilation =
      compilation_new((Input){source, form, STANDARD_PPC, NO_EXPORTS, WARNINGS_SHOWN},
                      program_settings(order->settings));
  if (!pipeline_run(compilation, stage_named("read-upp"), NULL))
    return NULL;
  PageOrder page = order->page;
  if (page.input && compilation_first_external(compilation)) {
    caution("the program is not run, since '%s' is external",
            compilation_first_external(compilation));
    page.input = NULL;
  }
  return page_data(compilation, page);
}

// Rules have no page. Returns NULL then, and after errors.
static json_t *make_page(const Order *order) {
  if (order->exercise && path_is_assembly(order->name))
    return mark_try(order->exercise, order->settings, order->name, order->text, order->page);
  if (!isolate((Limits){MOST_SECONDS, MEMORY_FOR_EMULATOR + MEMORY_FOR_WORK, LARGEST_REPLY,
                        .starts_jobs = true}))
    return NULL;
  Arena *arena = arena_new();
  const Source *source = source_of(arena, order);
  if (!path_has_extension(order->name, ".rules"))
    return (path_is_assembly(order->name) ? page_of_assembly : page_of_source)(order, source);
  diagnostics_publish(rules_read(arena, source, WARNINGS_SHOWN)->diagnostics);
  return NULL;
}

static bool compile(void *order, GString *result) {
  append_reply(json_pack("{s:o*}", "page", make_page(order)), result);
  return true;
}

// With no Graphviz, the rest of the page still serves.
static void draw(GString *body, size_t start) {
  json_t *reply = json_loads(body->str + start, JSON_ALLOW_NUL, NULL),
         *page = json_object_get(reply, "page");
  if (page && page_draw(page))
    json_decref(messages_take()); // what Graphviz says of its fonts is not for a student
  messages_add_all(json_object_get(reply, "diagnostics"));
  append_reply(reply, g_string_truncate(body, start));
}

static int compile_and_run(const json_t *library, const json_t *request, int64_t most_steps,
                           GString *body) {
  Order order;
  int status = read_order(library, request, &order);
  order.page.most_steps = most_steps;
  size_t start = body->len;
  if (status != HTTP_OK || !job_finish(job_start(compile, &order), body))
    return answer_with_messages(status, g_string_truncate(body, start));
  if (!order.page.is_brief)
    draw(body, start);
  return status;
}

int answer_compile(const json_t *library, const json_t *request, GString *body) {
  return compile_and_run(library, request, QUICK_STEPS, body);
}

int answer_run(const json_t *library, const json_t *request, GString *body) {
  return compile_and_run(library, request, LONG_STEPS, body);
}

static bool rehearse_rules(void *order, GString *result) {
  (void)result;
  Arena *arena = arena_new();
  return isolate((Limits){MOST_SECONDS, .memory = MEMORY_FOR_WORK}) &&
         diagnostics_publish(
             rules_read(arena, source_of(arena, order), WARNINGS_SHOWN)->diagnostics);
}

int answer_prove(const json_t *library, const json_t *request, GString *body) {
  static const char *const VERDICTS[] = {"proved", "refuted", "not proved", "not proved"};
  Order order;
  int status = read_order(library, request, &order);
  if (status != HTTP_OK || !job_finish(job_start(rehearse_rules, &order), body))
    return answer_with_messages(status, body);
  Arena *arena = arena_new();
  RuleSet *rules = rules_read(arena, source_of(arena, &order), WARNINGS_HIDDEN);
  json_t *proofs = json_array();
  Verdict verdict = VERDICT_PROVED;
  for (guint i = 0; i < rules->rules->len && verdict != VERDICT_NONE; i++) {
    g_autoptr(GString) text = g_string_new("");
    verdict = prove_rule(rules, rules->rules->pdata[i], text);
    json_array_append_new(proofs, json_pack("{s:s, s:o}", "verdict", VERDICTS[verdict], "text",
                                            json_text(text->str, text->len)));
  }
  append_reply(json_pack("{s:o}", "proofs", proofs), body);
  return status;
}

// Why an exercise fails is the teacher's to see, since a message may quote the reference.
int answer_check(const json_t *library, const json_t *request, GString *body) {
  Order order;
  int status = read_order(library, request, &order);
  if (status == HTTP_OK && !order.exercise) {
    complain("the request needs an 'exercise'");
    status = HTTP_BADREQUEST;
  }
  if (status != HTTP_OK)
    return answer_with_messages(status, body);
  json_t *row = mark_text(order.exercise, order.settings, order.name, order.text);
  json_decref(messages_take());
  if (!row) {
    complain("this exercise cannot be marked; 'ppc -check' tells its teacher why");
    return answer_with_messages(HTTP_INTERNAL, body);
  }
  g_string_append(body, json_dumps(row, JSON_COMPACT));
  return status;
}
