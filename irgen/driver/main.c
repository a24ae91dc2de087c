// The ppc command.
#include "frontend/pp/interpret.h"
#include "frontend/support/big_stack.h"
#include "frontend/support/files.h"
#include "frontend/support/messages.h"
#include "irgen/config.h"
#include "irgen/driver/products.h"
#include "irgen/tools/editor/format.h"
#include "irgen/tools/views/views.h"
#include "irgen/upp/interpret.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool wants_colour(void) {
  const char *no_colour = g_getenv("NO_COLOR");
  return isatty(STDERR_FILENO) && !(no_colour && *no_colour) &&
         g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void show_messages(void) {
  json_auto_t *messages = messages_take();
  g_autoptr(GString) text = g_string_new("");
  messages_draw(messages, json_array_size(messages) && wants_colour(), text);
  descriptor_write(STDERR_FILENO, text->str, text->len);
}

// It may be memory that has run out, so this allocates none.
static void give_up(const char *message) {
  const char *pieces[] = {"ppc: error: ", message, "\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++)
    descriptor_write(STDERR_FILENO, pieces[i], strlen(pieces[i]));
  _exit(1);
}

// IR can be valid and still hold what a back end of LLVM's never expected.
static void blame_ir(int signal) {
  (void)signal;
  on_fatal_error("LLVM cannot compile this IR for this target");
}

static int act(const Options *options, Compilation *compilation) {
  if (options->reports_rewrites)
    view_rewrites(compilation);
  show_messages();
  if (options->settings.collects_always)
    ppc_set_collecting(PPC_COLLECT_ALWAYS); // for the interpreters
  switch (options->action) {
  case ACTION_EXECUTABLE:
  case ACTION_ASSEMBLY:
  case ACTION_OBJECT:
  case ACTION_RUN:
    return make_product(options, compilation);
  case ACTION_CHECK:
    return options->files->len ? use_machine(options, compilation) : 0;
  case ACTION_TRACE:
    return use_machine(options, compilation);
  case ACTION_INTERPRET_PP:
    return pp_interpret(compilation->pp, NULL, NULL);
  case ACTION_INTERPRET_UPP:
    return pipeline_run(compilation, stage_last(FORM_UPP), NULL)
               ? upp_interpret(compilation->upp, NULL, NULL)
               : 1;
  default:
    return make_view(options, compilation);
  }
}

// With no -target, IR is for the one that it names.
static void take_target_from_ir(const Source *source, Settings *settings) {
  const char *const HEADING = "\ntarget triple = \"";
  const char *start = strstr(source->text, HEADING);
  start = start ? start + strlen(HEADING) : "";
  g_autofree char *triple = g_strndup(start, strcspn(start, "\""));
  if (target_for_triple(triple))
    settings->target = target_for_triple(triple);
}

static int print_result(const Options *options, const Request *request) {
  json_auto_t *result = request_answer(request);
  g_autofree char *json = json_dumps(result, JSON_COMPACT);
  g_autofree char *text = g_strconcat(json, "\n", NULL);
  return !write_output(options, options->output ? options->output : "-", text, strlen(text),
                       false) ||
         !json_is_true(json_object_get(result, "compiled"));
}

// This output alone may replace the source.
static int print_formatted(const Options *options, const Source *source) {
  g_autoptr(GString) text = g_string_new("");
  if (!format_source(source, text))
    return 1;
  g_autofree char *bytes = source_encode_like(source, text->str);
  const char *path = options->output ? options->output : "-";
  return !(file_is_same(path, options->source)
               ? file_write(path, bytes, strlen(bytes), false)
               : write_output(options, path, bytes, strlen(bytes), false));
}

static int compile_source(Options *options, const Source *source) {
  if (!options->names_target)
    take_target_from_assembly(options);
  if (options->form == FORM_IR && !options->names_target)
    take_target_from_ir(source, &options->settings);
  if (!options_complete(options))
    return 1;
  if (options->action == ACTION_FORMAT)
    return print_formatted(options, source);
  Input input = {source, options->form, options->standard,
                 (const char *const *)options->exports->pdata, options->warnings};
  if (options->action == ACTION_EMIT_JSON)
    return print_result(options, &(Request){input, options->settings});
  if (options->form == FORM_IR)
    signal(SIGSEGV, blame_ir);
  // Taking LLVM's objects apart would only delay the exit.
  static Compilation *volatile compilation;
  compilation = compilation_new(input, options->settings);
  const Stage *reading = stage_named(options->form == FORM_IR ? "read-ir" : "read-upp");
  if (!pipeline_run(compilation, reading, NULL) || !options_suit_program(options, compilation))
    return 1;
  RuleSet *rules = options->settings.rules;
  if (!rules)
    return act(options, compilation);
  // A trial comes first, so that nothing is written or run with rules that had to be stopped.
  compilation_free(view_fold(compilation));
  if (!diagnostics_publish(rules->diagnostics))
    return 1;
  int status = act(options, compilation);
  return diagnostics_publish(rules->diagnostics) ? status : 1;
}

typedef struct {
  Options *options;
  int status;
} Command;

static void compile(void *argument) {
  Command *command = argument;
  Options *options = command->options;
  g_autoptr(RuleSet) rules = options->rules ? load_rules(options) : NULL;
  options->settings.rules = rules;
  if (options->rules && !rules)
    return;
  if (options->action == ACTION_GRADE) {
    command->status = make_marks(options);
    return;
  }
  if (!options->source) {
    command->status = options->files->len ? act_on_assembly(options) : act_on_rules(options);
    return;
  }
  Arena *arena = arena_new();
  const Source *source = source_read(arena, options->source, SOURCE_MAX_BYTES);
  command->status = source ? compile_source(options, source) : 1;
  arena_free(arena);
}

static bool describe_ppc(Action action) {
  g_autoptr(GString) text = g_string_new("");
  if (action == ACTION_HELP)
    options_print_help(text);
  else
    g_string_append(text, "ppc " PPC_VERSION " (LLVM " PPC_LLVM_VERSION ")\n");
  return file_write("-", text->str, text->len, false);
}

// If one is closed, no file that ppc opens may take its number. Using it then fails, as it should.
static void reserve_standard_descriptors(void) {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static int obey(int count, char **arguments) {
  g_auto(Options) options = {0};
  if (!options_parse(&options, count, arguments))
    return 1;
  if (options.action == ACTION_HELP || options.action == ACTION_VERSION)
    return !describe_ppc(options.action);

  mallopt(M_ARENA_MAX, 1); // a second thread's own heap would grow one page at a time
  mallopt(M_TOP_PAD, 4 << 20);
  mallopt(M_MXFAST, 0);
  Command command = {&options, 1};
  reserve_standard_descriptors();
  signal(SIGCHLD, SIG_DFL); // if it were ignored, no child could be waited for
  if (!big_stack_run(compile, &command))
    complain("cannot reserve a stack: %s", strerror(errno));
  return command.status;
}

int main(int count, char **arguments) {
  on_fatal_error = give_up;
  int status = obey(count, arguments);
  show_messages();
  quick_exit(status); // taking LLVM's static objects apart would only waste time
}
