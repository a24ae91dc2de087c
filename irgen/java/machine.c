// Lays out the machine's memory, and puts the translated routines in the class that runs them.
#include "irgen/java/translator.h"

#include "irgen/config.h"
#include "irgen/system/complain.h"
#include "irgen/system/embed.h"
#include "irgen/system/template.h"
#include "irgen/upp/walk.h"
#include "runtime/messages.h"

EMBED_FILE(class_template, PPC_SOURCE_DIR "/irgen/java/ProgTrad.java.in");

// The Java virtual machine's limit on a method, less the code around the switch.
enum { LARGEST_METHOD = 65535 - 200 };

static bool is_translated(const UppRoutine *routine) {
  return routine->body && routine->origin->is_reachable;
}

static void translate_program(Translator *translator) {
  const UppProgram *program = translator->program;
  g_string_truncate(translator->cases, 0);
  translator->label_count = program->routine_count;
  translator->next_case = translator->case_count = translator->bytecode_size = 0;
  translator->quoted_line = 0;
  java_translate_routine(translator, program->main);
  for (const UppRoutine *routine = program->routines; routine != program->main;
       routine = routine->next)
    if (is_translated(routine))
      java_translate_routine(translator, routine);
}

// Returns the least value that mem[SP] may have: a call's arguments are stored below it.
static int assign_cells(const Translator *translator) {
  int next_cell = CELL_FIRST_GLOBAL + translator->program->global_count, largest_frame = 0;
  for (const UppRoutine *routine = translator->program->routines; routine;
       routine = routine->next) {
    Storage *storage = &translator->storage[routine->index];
    storage->first_cell = next_cell;
    if (routine->origin->is_recursive)
      largest_frame = MAX(largest_frame, storage->size);
    else
      next_cell += storage->size;
  }
  return next_cell + largest_frame;
}

static void map_variables(const Translator *translator, const UppVariable *variables,
                          const char *owner, GString *map) {
  for (const UppVariable *variable = variables; variable; variable = variable->next)
    g_string_append_printf(map, "  //   %-18s %s, %s\n", java_cell(translator, variable),
                           variable->name, owner);
}

static GString *map_cells(Translator *translator) {
  const UppProgram *program = translator->program;
  GString *map = g_string_new("");
  map_variables(translator, program->globals, "global", map);
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next) {
    const char *owner =
        JAVA(translator, "in %s", routine == program->main ? "the main block" : routine->name);
    translator->routine = routine;
    if (!is_translated(routine))
      continue;
    map_variables(translator, routine->variables, owner, map);
    for (int slot = routine->variable_count; slot < translator->storage[routine->index].size;
         slot++)
      map_variables(translator, &(UppVariable){.name = "a temporary", .slot = slot}, owner, map);
  }
  return map;
}

// javac makes the switch a table, of 4 bytes for each number, unless under a fifth of the numbers
// are cases; then it makes a list, of 8 bytes for each case.
static int switch_size(const Translator *translator) {
  bool may_be_table = translator->next_case <= 5 * translator->case_count;
  return MAX(may_be_table ? 4 * translator->next_case : 0, 8 * translator->case_count);
}

static bool refuse(void) {
  return complain("the program is too large for -emit-java: its one switch would pass Java's limit "
                  "of 64 KB for a method; -fno-checks makes it smaller");
}

static void print_class(Translator *translator, int stack_limit, GString *out) {
  g_autoptr(GString) map = map_cells(translator);
  template_fill(
      out, class_template.start,
      (Insert[]){{"FILE", java_string(translator->arena, translator->program->source->name)},
                 {"MAP", map->str},
                 {"STACK_LIMIT", JAVA(translator, "%d", stack_limit)},
                 {"CASES", translator->cases->str},
                 {"PREFIX", PPC_ERROR_PREFIX},
                 {"INDEX", PPC_MESSAGE_INDEX},
                 {"NIL", PPC_MESSAGE_NIL},
                 {"NEGATIVE_LENGTH", PPC_MESSAGE_NEGATIVE_LENGTH},
                 {"MEMORY", PPC_MESSAGE_MEMORY},
                 {"DIVISION", PPC_MESSAGE_DIVISION},
                 {"STACK", PPC_MESSAGE_STACK},
                 {"NO_INPUT", PPC_MESSAGE_NO_INPUT},
                 {"NOT_INTEGER", PPC_MESSAGE_NOT_INTEGER},
                 {"INPUT_RANGE", PPC_MESSAGE_INPUT_RANGE}});
}

bool java_print(const UppProgram *program, GString *out) {
  int node_count = 0;
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    node_count += is_translated(routine) ? upp_node_count(routine->body) : 0;
  if (node_count > LARGEST_METHOD)
    return refuse();

  g_autofree Storage *storage = g_new0(Storage, (gsize)program->routine_count);
  g_autoptr(GArray) addresses = g_array_new(false, true, sizeof(int));
  g_autoptr(GString) cases = g_string_new("");
  g_array_set_size(addresses, (guint)program->routine_count);
  Translator translator = {arena_new(), program, storage, addresses, .cases = cases};
  translate_program(&translator);
  int stack_limit = assign_cells(&translator);
  translate_program(&translator);
  bool fits = translator.bytecode_size + switch_size(&translator) <= LARGEST_METHOD;
  if (fits)
    print_class(&translator, stack_limit, out);
  arena_free(translator.arena);
  return fits || refuse();
}
