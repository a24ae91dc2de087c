// Translates a whole program, and sees that Java can take it.
#include "irgen/target/java/translator.h"

#include "frontend/support/messages.h"
#include "irgen/upp/walk.h"

const Target TARGET_JAVA = {.name = "java", .machine = {.address_size = 4, .immediate_bits = 32}};

// The Java virtual machine's limit on a method, less the code around the switch.
enum { LARGEST_METHOD = 65535 - 200 };

static void translate_program(Translator *translator) {
  const UppProgram *program = translator->program;
  g_string_truncate(translator->cases, 0);
  translator->label_count = program->routine_count;
  translator->next_case = translator->case_count = translator->bytecode_size = 0;
  translator->quoted_line = 0;
  java_translate_routine(translator, program->main);
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine != program->main && java_is_translated(translator, routine))
      java_translate_routine(translator, routine);
}

// javac makes the switch a table, of 4 bytes for each number, unless under a fifth of the numbers
// are cases; then it makes a list, of 8 bytes for each case.
static int switch_size(const Translator *translator) {
  bool may_be_table = translator->next_case <= 5 * translator->case_count;
  return MAX(may_be_table ? 4 * translator->next_case : 0, 8 * translator->case_count);
}

static bool translate_to_fit(Translator *translator) {
  int node_count = 0;
  for (const UppRoutine *routine = translator->program->routines; routine; routine = routine->next)
    node_count += java_is_translated(translator, routine) ? upp_node_count(routine->body) : 0;
  if (node_count > LARGEST_METHOD)
    return false;
  java_find_fixed_arrays(translator);
  translate_program(translator);
  java_assign_cells(translator);
  translate_program(translator);
  return translator->bytecode_size + switch_size(translator) <= LARGEST_METHOD;
}

bool java_print(const Facts *facts, bool has_tracer, GString *out) {
  const UppProgram *program = facts->program;
  if (program->is_course_dialect)
    return complain("-emit-java cannot take the course's UPP, whose addresses count bytes");
  g_autofree GlobalCells *globals = g_new0(GlobalCells, (gsize)program->global_count);
  g_autofree Storage *storage = g_new0(Storage, (gsize)program->routine_count);
  g_autoptr(GArray) addresses = g_array_new(false, true, sizeof(int));
  g_autoptr(GString) cases = g_string_new("");
  g_autoptr(GHashTable) used_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_array_set_size(addresses, (guint)program->routine_count);
  Translator translator = {arena_new(),    facts,
                           program,        globals,
                           storage,        .addresses = addresses,
                           .cases = cases, .used_names = used_names};
  bool fits = translate_to_fit(&translator);
  if (fits)
    java_print_class(&translator, has_tracer, out);
  arena_free(translator.arena);
  return fits ||
         complain("the program is too large for -emit-java: its one switch would pass Java's "
                  "limit of 64 KB for a method; -fno-checks makes it smaller");
}
