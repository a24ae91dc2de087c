// Builds the program four times, with each folder on or off, and compares the results. Apart from
// the folders the builds are alike: variables go to registers, and no other pass runs.
#include "irgen/report/report.h"

#include <string.h>

enum { WITH_PPC = 1, WITH_LLVM = 2, BUILD_COUNT = 4 };
enum { MOST_SHOWN = 12 };

typedef struct {
  int ir, machine;
} Counts;

typedef struct {
  Compilation *compilation;
  Counts *counts;      // by routine index, then the total
  GPtrArray **by_line; // each source line's operators in the IR, or NULL
  Listing *listing;    // which holds their text
} Build;

static char *opcode_of(const char *instruction) {
  const char *start =
      *instruction == '%' ? strstr(instruction, " = ") + strlen(" = ") : instruction;
  return g_strndup(start, strcspn(start, " "));
}

// A plain jump only follows from how blocks were cut, which is no folder's doing.
static bool is_counted(const char *instruction) {
  return !g_str_has_prefix(instruction, "br label");
}

// Lines are compared by their operators: not by how they reach memory, call or branch.
static bool is_operator(const char *instruction) {
  static const char *const OPCODES[] = {"add",  "sub",  "mul",    "sdiv", "udiv", "srem",
                                        "urem", "shl",  "and",    "lshr", "ashr", "or",
                                        "xor",  "icmp", "select", NULL};
  g_autofree char *opcode = opcode_of(instruction);
  return g_strv_contains(OPCODES, opcode);
}

static void add_to_line(Build *build, int line, char *instruction) {
  if (!build->by_line[line])
    build->by_line[line] = g_ptr_array_new();
  g_ptr_array_add(build->by_line[line], instruction);
}

static void count_ir(Build *build, GHashTable *counts_by_symbol) {
  Counts *counts = NULL;
  char *rest = build->listing->text->str;
  for (guint i = 0; i < build->listing->source_lines->len; i++) {
    char *text = strsep(&rest, "\n");
    if (g_str_has_prefix(text, "define ")) {
      *strchr(strchr(text, '@'), '(') = '\0';
      counts = g_hash_table_lookup(counts_by_symbol, strchr(text, '@') + 1);
    }
    if (*text != ' ' || !counts)
      continue;
    counts->ir += is_counted(g_strchug(text));
    if (is_operator(text))
      add_to_line(build, g_array_index(build->listing->source_lines, int, i), text);
  }
}

static void count_machine_code(const Assembly *assembly, GHashTable *counts_by_symbol) {
  for (const AsmPart *part = assembly->parts; part; part = part->next) {
    Counts *counts = part->function ? g_hash_table_lookup(counts_by_symbol, part->function) : NULL;
    for (const AsmLine *line = part->lines; line && counts; line = line->next)
      counts->machine += line->kind == ASM_INSTRUCTION && !asm_line_is(line, "nop");
  }
}

static Build build_with(const PpProgram *program, Settings settings, int folders) {
  settings.level = 0;
  settings.debug = IR_DEBUG_LINES;
  settings.folds = settings.keeps_rewrites = folders & WITH_PPC;
  Compilation *compilation = compilation_new(program, settings);
  compilation_generate_ir(compilation);
  ir_run_passes(compilation->module, compilation->machine,
                folders & WITH_LLVM ? "mem2reg,instcombine<max-iterations=8;no-verify-fixpoint>"
                                    : "mem2reg");
  Build build = {
      compilation, ARENA_ARRAY(compilation->arena, Counts, (size_t)program->routine_count + 1),
      ARENA_ARRAY(compilation->arena, GPtrArray *, (size_t)program->source->line_count + 1),
      ir_listing(compilation->module)};
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next)
    g_hash_table_insert(counts, compilation_symbol(compilation, routine),
                        &build.counts[routine->index]);
  count_ir(&build, counts);
  count_machine_code(compilation_assembly(compilation), counts);
  for (int i = 0; i < program->routine_count; i++) {
    build.counts[program->routine_count].ir += build.counts[i].ir;
    build.counts[program->routine_count].machine += build.counts[i].machine;
  }
  return build;
}

static void build_free(Build *build) {
  for (int line = 0; line <= build->compilation->upp->source->line_count; line++)
    g_clear_pointer(&build->by_line[line], g_ptr_array_unref);
  listing_free(build->listing);
  compilation_free(build->compilation);
}

static void print_row(const Build *builds, const char *name, int index, GString *out) {
  g_string_append_printf(out, "%-20s", name);
  for (int i = 0; i < BUILD_COUNT; i++)
    g_string_append_printf(out, " %7d", builds[i].counts[index].ir);
  g_string_append(out, "  ");
  for (int i = 0; i < BUILD_COUNT; i++)
    g_string_append_printf(out, " %7d", builds[i].counts[index].machine);
  g_string_append_c(out, '\n');
}

static void print_counts(const Build *builds, const PpProgram *program, GString *out) {
  const char *const COLUMNS = " neither     ppc    LLVM    both";
  const Compilation *compilation = builds->compilation;
  g_string_append_printf(out, "%-20s %-34s%s instructions\n%-20s%s  %s\n", "", "IR instructions",
                         compilation->settings.target->name, "folded by", COLUMNS, COLUMNS);
  for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next)
    if (routine->body)
      print_row(builds, routine == compilation->upp->main ? "main block" : routine->name,
                routine->index, out);
  print_row(builds, "in total", program->routine_count, out);
}

static void print_rules(const GArray *rewrites, GString *out) {
  int counts[RULE_COUNT] = {0};
  for (guint i = 0; i < rewrites->len; i++)
    counts[g_array_index(rewrites, Rewrite, i).rule]++;
  g_string_append(out,
                  rewrites->len ? "\nppc's rules that fired\n" : "\nNo rule of ppc's fired.\n");
  for (FoldRule rule = RULE_NONE; rule < RULE_COUNT; rule++)
    if (counts[rule])
      g_string_append_printf(out, "  %-24s%4d\n", fold_rule_name(rule), counts[rule]);
}

// Adds `change` to the tally of each instruction's opcode.
static void tally(GHashTable *opcodes, const GPtrArray *instructions, int change) {
  for (guint i = 0; instructions && i < instructions->len; i++) {
    char *key = opcode_of(instructions->pdata[i]);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(opcodes, key)) + change;
    if (count) {
      g_hash_table_insert(opcodes, key, GINT_TO_POINTER(count));
    } else {
      g_hash_table_remove(opcodes, key);
      g_free(key);
    }
  }
}

static bool differ(const GPtrArray *ours, const GPtrArray *theirs) {
  g_autoptr(GHashTable) opcodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  tally(opcodes, ours, 1);
  tally(opcodes, theirs, -1);
  return g_hash_table_size(opcodes) > 0;
}

static void print_result(const char *folder, const GPtrArray *instructions, GString *out) {
  guint count = instructions ? instructions->len : 0;
  g_string_append_printf(out, "  %s: %u operator%s\n", folder, count, count == 1 ? "" : "s");
  for (guint i = 0; i < MIN(count, MOST_SHOWN); i++)
    g_string_append_printf(out, "    %s\n", (char *)instructions->pdata[i]);
  if (count > MOST_SHOWN)
    g_string_append(out, "    ...\n");
}

static void print_differences(const Build *builds, const Source *source, GString *out) {
  bool is_first = true;
  for (int line = 1; line <= source->line_count; line++) {
    const GPtrArray *ours = builds[WITH_PPC].by_line[line],
                    *theirs = builds[WITH_LLVM].by_line[line];
    if (!differ(ours, theirs))
      continue;
    g_autofree char *quote = source_quote(source, line);
    g_string_append_printf(out, "%s\nline %d: %s\n",
                           is_first ? "\nLines on which the two folders differ\n" : "", line,
                           quote);
    print_result("ppc", ours, out);
    print_result("LLVM", theirs, out);
    is_first = false;
  }
  if (is_first)
    g_string_append(out, "\nThe two folders leave the same operators on every line.\n");
}

void report_folding(const PpProgram *program, Settings settings, GString *out) {
  Build builds[BUILD_COUNT];
  for (int folders = 0; folders < BUILD_COUNT; folders++)
    builds[folders] = build_with(program, settings, folders);
  print_counts(builds, program, out);
  print_rules(builds[WITH_PPC].compilation->rewrites, out);
  print_differences(builds, program->source, out);
  for (int folders = 0; folders < BUILD_COUNT; folders++)
    build_free(&builds[folders]);
}
