// Reads an answer. Of assembly, finds the routines that it replaces and the calls that it makes.
#include "irgen/tools/mark/grader.h"

#include "frontend/support/job.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { LARGEST_ANSWER = 4 << 20 };

void answer_fail(Answer *answer, Verdict verdict, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_free(answer->reason);
  answer->reason = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  answer->verdict = verdict;
}

static Answer *answer_new(const char *path) {
  Arena *arena = arena_new();
  return ARENA_NEW(arena, Answer, arena, path, g_string_new(""),
                   .sites = g_array_new(false, false, sizeof(Site)), .came = g_string_new(""),
                   .instructions = -1);
}

void answer_free(void *pointer) {
  Answer *answer = pointer;
  g_string_free(answer->text, true);
  g_string_free(answer->came, true);
  g_array_unref(answer->sites);
  g_clear_pointer(&answer->assembly, handwritten_free);
  g_free(answer->reason);
  arena_free(answer->arena);
}

int answer_site_at(const Answer *answer, int line) {
  for (guint i = 0; i < answer->sites->len; i++)
    if (g_array_index(answer->sites, Site, i).line == line)
      return (int)i;
  return -1;
}

static bool defines(const Answer *answer, const char *label) {
  return g_hash_table_contains(answer->assembly->labels, label);
}

static bool borrows(const Answer *answer, const char *name) {
  return !defines(answer, name) && g_hash_table_contains(answer->assembly->mentions, name);
}

static void make_external(UppRoutine *routine) {
  routine->body = NULL;
  routine->variable_count = routine->formal_count + (routine->result != NULL);
  UppVariable **link = &routine->variables;
  for (routine->last_variable = NULL; *link && (*link)->slot < routine->variable_count;
       link = &(*link)->next)
    routine->last_variable = *link;
  *link = NULL;
}

typedef struct {
  const Grader *grader;
  Level level;
  const Answer *answer;
} Order;

// The reference in assembly. With an answer, it lacks the routines that the answer defines, and
// offers it those that it calls.
static bool compile_order(void *context, GString *text) {
  const Grader *grader = ((const Order *)context)->grader;
  const Answer *answer = ((const Order *)context)->answer;
  Level level = ((const Order *)context)->level;
  Settings settings = grader->reference->settings;
  settings.level = level;
  settings.meets_c = true;
  settings.joins_assembly = answer;
  g_autoptr(Compilation) compilation = compilation_fork(grader->reference, settings);
  if (!pipeline_run(compilation, stage_named("lower"), NULL))
    return false;
  for (UppRoutine *routine = compilation->upp->routines; routine && answer;
       routine = routine->next) {
    if (defines(answer, routine->name) && routine != compilation->upp->main)
      make_external(routine);
    routine->is_exported = borrows(answer, routine->name);
  }
  if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return false;
  g_autoptr(Listing) listing = compilation_print_assembly(compilation, compilation->assembly);
  g_string_append_len(text, listing->text->str, (gssize)listing->text->len);
  for (const UppVariable *global = compilation->upp->globals; global && !grader->is_mips;
       global = global->next)
    g_string_append_printf(text, "\t.globl\t%s\n", ir_global_symbol(compilation->arena, global));
  return true;
}

static GString *compile_reference(const Grader *grader, Level level, const Answer *answer) {
  GString *text = g_string_new("");
  job_finish(job_start(compile_order, &(Order){grader, level, answer}), text);
  return text;
}

static void find_partner(Grader *grader, Answer *answer, GHashTable *names) {
  const PpProgram *program = grader->reference->pp;
  g_autoptr(GString) key = g_string_new("");
  for (const PpRoutine *routine = program->routines; routine != program->main;
       routine = routine->next) {
    const char *name = routine->name.text;
    g_string_append_c(key, defines(answer, name) ? 'd' : borrows(answer, name) ? 'b' : '-');
    if (defines(answer, name))
      g_array_append_val(answer->sites, ((Site){.callee = name}));
  }
  for (const PpVariable *global = program->globals; global; global = global->next)
    if (borrows(answer, global->name.text) && !pp_find_routine(program, global->name.text))
      g_hash_table_insert(
          names, (char *)global->name.text,
          (char *)ir_global_symbol(answer->arena, &(UppVariable){.name = global->name.text}));
  if (answer->sites->len == 0) {
    answer_fail(answer, VERDICT_NOT_BUILT,
                "it has no label 'main', and none that names a routine of the reference");
    return;
  }
  if (!g_hash_table_contains(grader->partners, key->str))
    g_hash_table_insert(grader->partners, g_strdup(key->str),
                        compile_reference(grader, LEVEL_G, answer));
  answer->partner = g_hash_table_lookup(grader->partners, key->str);
}

static bool is_call(const HandLine *line) {
  return line->is_instruction && (g_ascii_strcasecmp(line->word, "jal") == 0 ||
                                  g_ascii_strncasecmp(line->word, "call", strlen("call")) == 0);
}

// ppc's runtime and a compiler's own helpers have conventions of their own.
static const char *callee_of(Arena *arena, const HandLine *line) {
  size_t length = strspn(line->operands, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.");
  const char *rest = line->operands + length;
  bool is_plain = is_call(line) && (g_ascii_isalpha(*line->operands) || *line->operands == '_') &&
                  (!*rest || g_ascii_strcasecmp(rest, "@plt") == 0);
  bool is_exempt = g_str_has_prefix(line->operands, "ppc_") ||
                   g_str_has_prefix(line->operands, "ppc.") ||
                   g_str_has_prefix(line->operands, "__x86.");
  return is_plain && !is_exempt ? arena_string(arena, line->operands, length) : NULL;
}

// A call belongs to the nearest routine above it.
static const char *caller_at(const Answer *answer, int line) {
  const char *caller = "main";
  int start = 0;
  for (guint i = 0; i < answer->sites->len; i++) {
    const char *name = g_array_index(answer->sites, Site, i).callee;
    int at = GPOINTER_TO_INT(g_hash_table_lookup(answer->assembly->labels, name));
    if (at > start && at <= line) {
      caller = name;
      start = at;
    }
  }
  return caller;
}

static void find_sites(Answer *answer, GHashTable *names) {
  const Handwritten *file = answer->assembly;
  for (int i = 0; i < file->line_count; i++) {
    const HandLine *line = &file->lines[i];
    const char *callee = answer->sites->len < MOST_SITES ? callee_of(answer->arena, line) : NULL;
    if (callee)
      g_array_append_val(answer->sites, ((Site){callee, .line = i + 1}));
    answer->has_other_calls |=
        !callee && line->is_instruction &&
        (is_call(line) || strchr(line->operands, ';') || strchr(line->word, ';'));
  }
  for (guint i = 0; i < answer->sites->len; i++) {
    Site *site = &g_array_index(answer->sites, Site, i);
    const char *renamed = g_hash_table_lookup(names, site->callee);
    site->label = renamed ? renamed : site->callee;
    site->caller = site->line ? caller_at(answer, site->line) : NULL;
  }
}

// The harness takes the names by which the answer is entered. A simulator's one file needs all of
// the answer's labels out of the way.
void answer_take_assembly(Grader *grader, Answer *answer, const char *text, size_t size) {
  Arena *arena = answer->arena;
  answer->assembly =
      handwritten_read(arena, source_new(arena, answer->path, text, size), grader->is_mips);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  if (defines(answer, "main"))
    g_array_append_val(answer->sites, ((Site){.callee = "main"}));
  else if (defines(answer, "_start") && !grader->is_mips)
    answer->has_other_calls = true;
  else
    find_partner(grader, answer, names);
  GHashTableIter labels;
  g_hash_table_iter_init(&labels, answer->assembly->labels);
  for (void *label; grader->is_mips && g_hash_table_iter_next(&labels, &label, NULL);)
    g_hash_table_insert(names, label, arena_printf(arena, OWN_PREFIX "%s", (char *)label));
  for (guint i = 0; i < answer->sites->len; i++) {
    const char *entry = g_array_index(answer->sites, Site, i).callee;
    g_hash_table_insert(names, (char *)entry, arena_printf(arena, OWN_PREFIX "%s", entry));
  }
  find_sites(answer, names);
  handwritten_rename(answer->assembly, names);
}

Answer *answer_prepare(Grader *grader, const char *path) {
  Answer *answer = answer_new(path);
  GStatBuf facts;
  g_autofree char *text = NULL;
  gsize size = 0;
  const char *extension = strrchr(path, '.') ? strrchr(path, '.') : "";
  bool is_assembly =
      g_ascii_strcasecmp(extension, ".s") == 0 || g_ascii_strcasecmp(extension, ".asm") == 0;
  if (!is_assembly && !g_strv_contains((const char *[]){".p", ".upp", ".ll", NULL}, extension))
    answer_fail(answer, VERDICT_NOT_BUILT, "an answer's name ends in .p, .upp, .ll, .s or .asm");
  else if (g_stat(path, &facts) == 0 && (!S_ISREG(facts.st_mode) || facts.st_size > LARGEST_ANSWER))
    answer_fail(answer, VERDICT_NOT_BUILT, "an answer must be a file of at most %d MB",
                LARGEST_ANSWER >> 20);
  else if (!g_file_get_contents(path, &text, &size, NULL))
    answer_fail(answer, VERDICT_NOT_BUILT, "it cannot be read: %s", g_strerror(errno));
  else if (is_assembly)
    answer_take_assembly(grader, answer, text, size);
  else
    g_string_append_len(answer->text, text, (gssize)size);
  return answer;
}

Answer *answer_of_ppc(Grader *grader, Level level) {
  Answer *answer = answer_new(level == LEVEL_G ? "ppc -Og" : "ppc -O2");
  g_autoptr(GString) text = compile_reference(grader, level, NULL);
  answer_take_assembly(grader, answer, text->str, text->len);
  return answer;
}
