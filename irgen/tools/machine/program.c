// Reads a program's files, and hands them to a confined job.
#include "irgen/tools/machine/program.h"

#include "frontend/support/files.h"
#include "irgen/tools/machine/isolation.h"

#include <stdlib.h>

enum { READING_SECONDS = 10, STEPS_PER_SECOND = 500000, MOST_OUTPUT = 64 << 20 };

Settings program_settings(Settings settings) {
  settings.product = PRODUCT_ASSEMBLY;
  settings.debug = IR_DEBUG_VARIABLES;
  settings.cpu = NULL;
  settings.meets_c = settings.keeps_names = true;
  settings.has_runtime = !target_links(settings.target);
  settings.is_run = false;
  return settings;
}

GHashTable *signatures_of(Arena *arena, const UppProgram *upp) {
  GHashTable *signatures = g_hash_table_new(g_str_hash, g_str_equal);
  for (const UppRoutine *routine = upp ? upp->routines : NULL; routine; routine = routine->next)
    g_hash_table_insert(
        signatures, (char *)routine->name,
        ARENA_NEW(arena, Signature, routine->formal_count, routine->result != NULL));
  return signatures;
}

// With no source in PP, each row is a line of its own.
static void add_rows(const Program *program, const char *name, const char *text) {
  Listing *listing = program->listing;
  listing_enter(listing, name);
  g_hash_table_insert(program->first_rows, (char *)name,
                      GUINT_TO_POINTER(listing->source_lines->len));
  do {
    int length = (int)strcspn(text, "\n"),
        line = program->compilation ? 0 : (int)listing->source_lines->len + 1;
    listing_add_line(listing, line, "%.*s", length, text);
    text += length + (text[length] != '\0');
  } while (*text);
}

void program_add(const Program *program, Unit unit) {
  g_ptr_array_add(program->units, arena_copy(program->arena, &unit, sizeof unit));
  add_rows(program, unit.source->name, unit.source->text);
  const char *name;
  const json_t *text;
  json_object_foreach ((json_t *)unit.neighbours, name, text)
    add_rows(program, name, json_string_value(text));
}

static bool add_file(const Program *program, const char *path) {
  const Source *source = source_read(program->arena, path, LARGEST_ASSEMBLY);
  if (!source)
    return false;
  program_add(program, (Unit){source, .neighbours =
                                          neighbours_gather(source, neighbour_read, (void *)path)});
  return true;
}

Program *program_new(const Target *target, const Compilation *compilation, const GPtrArray *paths) {
  Arena *arena = arena_new();
  g_autoptr(Program) program = ARENA_NEW(
      arena, Program, arena, target, compilation, g_ptr_array_new(),
      compilation ? compilation_print_assembly(compilation, compilation->assembly) : listing_new(),
      g_hash_table_new(g_str_hash, g_str_equal));
  GString *text = program->listing->text;
  if (compilation) {
    g_ptr_array_add(program->units,
                    ARENA_NEW(arena, Unit, source_new(arena, "ppc's code", text->str, text->len),
                              .is_generated = true, signatures_of(arena, compilation->upp)));
    g_string_truncate(text, text->len - 1); // as if its last line were not finished
  }
  for (guint i = 0; paths && i < paths->len; i++)
    if (!add_file(program, paths->pdata[i]))
      return NULL;
  listing_finish(program->listing);
  return g_steal_pointer(&program);
}

void program_free(Program *program) {
  for (guint i = 0; i < program->units->len; i++) {
    Unit *unit = program->units->pdata[i];
    json_decref((json_t *)unit->neighbours);
    g_clear_pointer(&unit->signatures, g_hash_table_unref);
  }
  g_ptr_array_unref(program->units);
  listing_free(program->listing);
  g_hash_table_unref(program->first_rows);
  arena_free(program->arena);
}

bool program_is_handwritten(const Program *program) {
  return program->units->len > (program->compilation != NULL);
}

int program_row_of(const Program *program, const Span *span) {
  return GPOINTER_TO_INT(g_hash_table_lookup(program->first_rows, span->place.source->name)) +
         span->place.range.begin.line - 1;
}

typedef struct {
  Work work;
  void *context;
  Limits limits;
} Confined;

static bool work_confined(void *context, GString *result) {
  const Confined *confined = context;
  return isolate(confined->limits) && confined->work(confined->context, result);
}

static Limits limits_for(int64_t steps) {
  return (Limits){(int)MIN(READING_SECONDS + steps / STEPS_PER_SECOND, INT_MAX - 1),
                  .memory = MEMORY_FOR_EMULATOR + MEMORY_FOR_WORK};
}

bool program_work(const Program *program, Work work, void *context, GString *result) {
  Confined confined = {work, context, limits_for(0)};
  confined.limits.answer_size = MOST_OUTPUT;
  return program_is_handwritten(program) ? job_finish(job_start(work_confined, &confined), result)
                                         : work(context, result);
}

static bool check(void *context, GString *result) {
  (void)result;
  const Program *program = context;
  return machine_new(program->target, program->units, (Course){0});
}

bool program_check(const Program *program) {
  g_autoptr(GString) nothing = g_string_new("");
  return program_work(program, check, (void *)program, nothing);
}

static bool join(void *context, GString *result) {
  const Program *program = context;
  g_autoptr(Listing) added = listing_new();
  return assembly_join(program->target, program->units, added) &&
         g_string_append(result, ((const Unit *)program->units->pdata[0])->source->text) &&
         g_string_append(result, added->text->str);
}

bool program_join(const Program *program, GString *out) {
  return program_work(program, join, (void *)program, out);
}

typedef struct {
  const Program *program;
  RunOrder order;
} Execution;

static bool run(void *context, GString *result) {
  const Execution *execution = context;
  Machine *machine =
      machine_new(execution->program->target, execution->program->units, (Course){0});
  if (!machine)
    return false;
  const Outcome *outcome = machine_run(machine, execution->order);
  outcome_publish(outcome);
  if (outcome->ending == RUN_TOO_LONG)
    messages_add(
        json_pack("{s:s, s:s}", "severity", "note", "message", "-steps=N allows a longer run"));
  g_string_printf(result, "%d", outcome->status);
  return true;
}

bool program_run(const Program *program, const PpcConsole *console, int64_t most_steps,
                 int *status) {
  Execution execution = {program, {.console = console, most_steps, MOST_OUTPUT}};
  Confined confined = {run, &execution, limits_for(most_steps)};
  confined.limits.keeps_console = true;
  g_autoptr(GString) result = g_string_new("");
  bool has_run = job_finish(job_start(work_confined, &confined), result);
  *status = (int)strtol(result->str, NULL, 10);
  return has_run;
}
