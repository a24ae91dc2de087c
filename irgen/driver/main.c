// The ppc command.
#include "frontend/big_stack.h"
#include "frontend/frontend.h"
#include "frontend/interpret.h"
#include "irgen/config.h"
#include "irgen/driver/products.h"
#include "irgen/report/report.h"
#include "irgen/system/complain.h"
#include "irgen/system/files.h"
#include "irgen/upp/interpret.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <string.h>
#include <unistd.h>

static bool wants_colour(void) {
  const char *no_colour = g_getenv("NO_COLOR");
  return isatty(STDERR_FILENO) && !(no_colour && *no_colour) &&
         g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static PpProgram *read_program(Arena *arena, const Options *options) {
  g_autoptr(GBytes) bytes = file_read(options->source, SOURCE_MAX_BYTES);
  if (!bytes)
    return NULL;
  const char *name = strcmp(options->source, "-") == 0 ? "<stdin>" : options->source;
  Source *source = source_new(arena, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  Diagnostics *diagnostics = diagnostics_new(source, options->warnings);
  FrontendOptions frontend = {options->standard, (const char *const *)options->exports->pdata};
  PpProgram *program = frontend_analyse(arena, source, frontend, diagnostics);
  diagnostics_print(diagnostics, stderr, wants_colour());
  diagnostics_free(diagnostics);
  return program;
}

static int interpret_upp(const PpProgram *program, Settings settings) {
  g_autoptr(Compilation) compilation = compilation_new(program, settings);
  compilation_optimise_upp(compilation);
  return upp_interpret(compilation->upp, NULL);
}

static int act_on(const PpProgram *program, const Options *options) {
  if (options->reports_rewrites)
    report_rewrites(program, options->settings, stderr);
  if (options->settings.collects_always)
    ppc_set_collecting(PPC_COLLECT_ALWAYS); // for the interpreters
  switch (options->action) {
  case ACTION_EXECUTABLE:
  case ACTION_ASSEMBLY:
  case ACTION_OBJECT:
  case ACTION_RUN:
    return make_product(options, program);
  case ACTION_CHECK:
    return 0;
  case ACTION_INTERPRET_PP:
    return pp_interpret(program, NULL);
  case ACTION_INTERPRET_UPP:
    return interpret_upp(program, options->settings);
  default:
    return make_view(options, program);
  }
}

typedef struct {
  const Options *options;
  int status;
} Job;

static void compile(void *argument) {
  Job *job = argument;
  Arena *arena = arena_new();
  const PpProgram *program = read_program(arena, job->options);
  if (program && options_suit_program(job->options, program))
    job->status = act_on(program, job->options);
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

int main(int count, char **arguments) {
  g_auto(Options) options = {0};
  if (!options_parse(&options, count, arguments))
    return 1;
  if (options.action == ACTION_HELP || options.action == ACTION_VERSION)
    return !describe_ppc(options.action);

  mallopt(M_ARENA_MAX, 1); // a second thread's own heap would grow one page at a time
  Job job = {&options, 1};
  reserve_standard_descriptors();
  if (!big_stack_run(compile, &job))
    complain("cannot reserve a stack: %s", strerror(errno));
  return job.status;
}
