// What the command does with hand-written assembly, alone or beside a source.
#include "irgen/driver/products.h"

#include "frontend/support/files.h"
#include "irgen/tools/machine/record.h"
#include "irgen/tools/page/page.h"

#include <unistd.h>

static size_t read_input(void *context, char *bytes, size_t capacity) {
  (void)context;
  ssize_t count = descriptor_read(STDIN_FILENO, bytes, capacity);
  return (size_t)MAX(count, 0);
}

static void write_to(int descriptor, const char *bytes, size_t count) {
  if (!descriptor_write(descriptor, bytes, count))
    on_fatal_error("cannot write the program's output");
}

static void write_out(void *context, const char *bytes, size_t count) {
  (void)context;
  write_to(STDOUT_FILENO, bytes, count);
}

static void write_error(void *context, const char *bytes, size_t count) {
  (void)context;
  write_to(STDERR_FILENO, bytes, count);
}

static Program *program_for(const Options *options, const Compilation *compilation) {
  const Target *target = options->settings.target;
  return machine_suits(target) ? program_new(target, compilation, options->files) : NULL;
}

// With no -input, a trace has an empty one.
static bool show_run(const Options *options, const Program *program) {
  g_autoptr(GString) out = g_string_new("");
  g_autoptr(GBytes) input =
      options->input ? file_read(options->input, SOURCE_MAX_BYTES) : g_bytes_new(NULL, 0);
  return input &&
         (options->action == ACTION_TRACE ? record_trace : page_print_assembly)(program, input,
                                                                                out) &&
         write_output(options, options->output ? options->output : "-", out->str, out->len, false);
}

int use_machine(const Options *options, const Compilation *original) {
  g_autoptr(Compilation) compilation =
      original ? compilation_fork(original, program_settings(original->settings)) : NULL;
  if (compilation && !pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return 1;
  g_autoptr(Program) program = program_for(options, compilation);
  if (!program)
    return 1;
  if (options->action == ACTION_CHECK)
    return !program_check(program);
  if (options->action != ACTION_RUN)
    return !show_run(options, program);
  int status;
  show_messages();
  return program_run(program, &(PpcConsole){read_input, write_out, write_error, NULL},
                     options->most_steps, &status)
             ? status
             : 1;
}

bool join_assembly(const Options *options, const Compilation *compilation, GString *out) {
  g_autoptr(Program) program = program_for(options, compilation);
  return program && program_join(program, out);
}

int act_on_assembly(Options *options) {
  if (options->names_target)
    return use_machine(options, NULL);
  Arena *arena = arena_new();
  const Source *source = source_read(arena, options->files->pdata[0], SOURCE_MAX_BYTES);
  options->settings.target = source ? assembly_guess_target(source) : NULL;
  arena_free(arena);
  return options->settings.target ? use_machine(options, NULL) : 1;
}

void take_target_from_assembly(Options *options) {
  Arena *arena = arena_new();
  for (guint i = 0; i < options->files->len; i++) {
    const char *path = options->files->pdata[i];
    const Source *source = path_is_assembly(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                               ? source_read(arena, path, SOURCE_MAX_BYTES)
                               : NULL;
    const Target *target = source ? assembly_evident_target(source) : NULL;
    options->settings.target = target ? target : options->settings.target;
  }
  arena_free(arena);
}
