// Builds the program four times, with each folder on or off, and compares the results. Apart from
// the folders the builds are alike: variables go to registers, and no other pass runs.
#include "irgen/tools/views/views.h"

#include "frontend/support/job.h"
#include "irgen/llvm/passes/passes.h"

#include <llvm-c/Core.h>

// The first four builds are numbered by the folders that are on. The last has the user's rules.
enum { WITH_PPC = 1, WITH_LLVM = 2, WITH_YOURS = 4, BUILD_COUNT };
enum { MOST_SHOWN = 12 };

typedef struct {
  int first, last;
} Lines;

// A build gives the counts of its `ir` and `machine` instructions by routine, and for each of the
// source's `lines` its operations, each an opcode and a text.
typedef struct {
  const Compilation *original;
  const json_t *builds;
} Comparison;

// Lines are compared by their operators: not by how they reach memory, call or branch.
static const char *const OPERATOR_NAMES[] = {
    [LLVMAdd] = "add",   [LLVMSub] = "sub",   [LLVMMul] = "mul",      [LLVMSDiv] = "sdiv",
    [LLVMUDiv] = "udiv", [LLVMSRem] = "srem", [LLVMURem] = "urem",    [LLVMShl] = "shl",
    [LLVMLShr] = "lshr", [LLVMAShr] = "ashr", [LLVMAnd] = "and",      [LLVMOr] = "or",
    [LLVMXor] = "xor",   [LLVMICmp] = "icmp", [LLVMSelect] = "select"};

static void append_value(GString *out, LLVMValueRef value) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  if (LLVMIsAConstantInt(value))
    g_string_append_printf(out, "%lld", LLVMConstIntGetSExtValue(value));
  else
    g_string_append_printf(out, "%%%s", length ? name : "_");
}

// LLVM's own printer would number the whole module for each instruction.
static const char *describe(Arena *arena, LLVMValueRef instruction) {
  static const char *const PREDICATES[] = {"eq",  "ne",  "ugt", "uge", "ult",
                                           "ule", "sgt", "sge", "slt", "sle"};
  g_autoptr(GString) text = g_string_new("");
  append_value(text, instruction);
  g_string_append_printf(text, " = %s ", OPERATOR_NAMES[LLVMGetInstructionOpcode(instruction)]);
  if (LLVMIsAICmpInst(instruction))
    g_string_append_printf(text, "%s ", PREDICATES[LLVMGetICmpPredicate(instruction) - LLVMIntEQ]);
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
    g_string_append(text, i ? ", " : "");
    append_value(text, LLVMGetOperand(instruction, (unsigned)i));
  }
  return arena_string(arena, text->str, text->len);
}

static void count_one(json_t *counts, const char *routine) {
  json_object_set_new(counts, routine, json_integer(json_int_at(counts, routine) + 1));
}

// A plain jump only follows from how blocks were cut, which is no folder's doing.
static void count_ir(const Compilation *compilation, json_t *counts, json_t *lines) {
  for (int line = 0; line <= compilation->input.source->line_count; line++)
    json_array_append_new(lines, json_array());
  FOR_EACH_FUNCTION (function, compilation->module)
    FOR_EACH_INSTRUCTION (value, function) {
      LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
      if (!LLVMIsATerminatorInst(value) || LLVMGetNumSuccessors(value) != 1)
        count_one(counts, ir_routine_of_symbol(ir_name(function)));
      if (opcode < G_N_ELEMENTS(OPERATOR_NAMES) && OPERATOR_NAMES[opcode])
        json_array_append_new(
            json_array_get(lines, LLVMGetDebugLocLine(value)),
            json_pack("[i, s]", (int)opcode, describe(compilation->arena, value)));
    }
}

static Settings settings_with(const Compilation *original, int folders) {
  Settings settings = original->settings;
  settings.level = LEVEL_0;
  settings.debug = IR_DEBUG_LINES;
  settings.has_runtime = false;
  settings.folds = settings.keeps_rewrites = folders & (WITH_PPC | WITH_YOURS);
  settings.rules = folders == WITH_YOURS ? settings.rules : NULL;
  return settings;
}

static json_t *build_with(void *original, int folders) {
  Compilation *compilation = compilation_fork(original, settings_with(original, folders));
  compilation->has_plain_back_end = true;
  if (!pipeline_run(compilation, stage_last(FORM_IR), NULL))
    return NULL;
  ir_run_passes(compilation->module, compilation->machine,
                folders & WITH_LLVM ? "mem2reg,instcombine<max-iterations=8;no-verify-fixpoint>"
                                    : "mem2reg");
  json_t *ir = json_object(), *machine = json_object(), *lines = json_array();
  count_ir(compilation, ir, lines);
  if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return NULL;
  for (const AsmPart *part = compilation->assembly->parts; part; part = part->next)
    for (const AsmLine *line = part->lines; line && part->routine; line = line->next)
      if (line->kind == ASM_INSTRUCTION && !asm_line_is(line, "nop"))
        count_one(machine, part->routine);
  return json_pack("{s:o, s:o, s:o}", "ir", ir, "machine", machine, "lines", lines);
}

static const int COLUMNS[] = {0, WITH_YOURS, WITH_PPC, WITH_LLVM, WITH_PPC | WITH_LLVM};
static const char *const BUILD_NAMES[] = {"neither", "ppc", "LLVM", "both", "yours"};

// With no routine, the total.
static int count_of(const UppProgram *program, const json_t *counts, const UppRoutine *only) {
  int count = 0;
  for (const UppRoutine *routine = only ? only : program->routines; routine;
       routine = only ? NULL : routine->next)
    count += json_int_at(counts, routine->name);
  return count;
}

// With no `name`, prints the heading.
static void print_row(const Comparison *comparison, const char *name, const UppRoutine *routine,
                      GString *out) {
  g_string_append_printf(out, "%-20s", name ? name : "folded by");
  for (int i = 0; i < 2 * BUILD_COUNT; i++) {
    int folders = COLUMNS[i % BUILD_COUNT];
    const json_t *counts = json_object_get(json_array_get(comparison->builds, (size_t)folders),
                                           i < BUILD_COUNT ? "ir" : "machine");
    g_string_append(out, i == BUILD_COUNT ? "  " : "");
    if (counts && name)
      g_string_append_printf(out, " %7d", count_of(comparison->original->upp, counts, routine));
    else if (counts)
      g_string_append_printf(out, " %7s", BUILD_NAMES[folders]);
  }
  g_string_append_c(out, '\n');
}

static void print_counts(const Comparison *comparison, const UppRoutine *only, GString *out) {
  const Compilation *original = comparison->original;
  g_string_append_printf(out, "%-20s %-*s%s instructions\n", "", original->settings.rules ? 42 : 34,
                         "IR instructions", original->settings.target->name);
  print_row(comparison, NULL, NULL, out);
  for (const UppRoutine *routine = original->upp->routines; routine; routine = routine->next)
    if (routine->body && (!only || routine == only))
      print_row(comparison, routine == original->upp->main ? "main block" : routine->name, routine,
                out);
  if (!only)
    print_row(comparison, "in total", NULL, out);
}

static void print_count(GHashTable *counts, const char *rule, GString *out) {
  int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, rule));
  if (g_hash_table_remove(counts, rule))
    g_string_append_printf(out, "  %-24s%4d\n", rule, count);
}

static void print_rules(const Compilation *original, int folders, Lines lines, GString *out) {
  g_autoptr(Compilation) compilation = compilation_fork(original, settings_with(original, folders));
  pipeline_run(compilation, stage_named("fold"), NULL);
  const RuleSet *own = compilation->settings.rules, *rules = own ? own : rules_built_in();
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < compilation->rewrites->len; i++) {
    const Rewrite *rewrite = &g_array_index(compilation->rewrites, Rewrite, i);
    char *rule = (char *)rewrite->rule;
    if (rewrite->position.line >= lines.first && rewrite->position.line <= lines.last)
      g_hash_table_insert(counts, rule,
                          GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, rule)) + 1));
  }
  if (g_hash_table_size(counts))
    g_string_append_printf(out, "\n%s rules that fired\n", own ? "Your" : "ppc's");
  else
    g_string_append_printf(out, "\nNo rule of %s fired.\n", own ? "yours" : "ppc's");
  print_count(counts, FOLD_CONSTANT, out);
  for (guint i = 0; i < rules->rules->len; i++)
    print_count(counts, ((const Rule *)rules->rules->pdata[i])->name, out);
  print_count(counts, FOLD_DISPLACEMENT, out);
  print_count(counts, FOLD_IF_CONSTANT, out);
  print_count(counts, FOLD_WHILE_FALSE, out);
}

static void tally(int *opcodes, const json_t *operations, int change) {
  for (size_t i = 0; i < json_array_size(operations); i++)
    opcodes[json_integer_value(json_array_get(json_array_get(operations, i), 0))] += change;
}

static bool differ(const json_t *ours, const json_t *theirs) {
  static const int NONE[G_N_ELEMENTS(OPERATOR_NAMES)];
  int opcodes[G_N_ELEMENTS(OPERATOR_NAMES)] = {0};
  tally(opcodes, ours, 1);
  tally(opcodes, theirs, -1);
  return memcmp(opcodes, NONE, sizeof NONE) != 0;
}

static void print_result(const char *folder, const json_t *operations, GString *out) {
  guint count = (guint)json_array_size(operations);
  g_string_append_printf(out, "  %s: %u operator%s\n", folder, count, count == 1 ? "" : "s");
  for (guint i = 0; i < MIN(count, MOST_SHOWN); i++)
    g_string_append_printf(out, "    %s\n",
                           json_string_value(json_array_get(json_array_get(operations, i), 1)));
  if (count > MOST_SHOWN)
    g_string_append(out, "    ...\n");
}

static const json_t *operations_on(const Comparison *comparison, int folders, int line) {
  return json_array_get(
      json_object_get(json_array_get(comparison->builds, (size_t)folders), "lines"), (size_t)line);
}

static void print_differences(const Comparison *comparison, Lines lines, GString *out) {
  const Source *source = comparison->original->input.source;
  bool is_first = true, has_yours = comparison->original->settings.rules;
  const char *folders = has_yours ? "three folders" : "two folders";
  for (int line = lines.first; line <= lines.last; line++) {
    const json_t *ours = operations_on(comparison, WITH_PPC, line),
                 *theirs = operations_on(comparison, WITH_LLVM, line);
    const json_t *yours = has_yours ? operations_on(comparison, WITH_YOURS, line) : ours;
    if (!differ(ours, theirs) && !differ(yours, ours))
      continue;
    g_autofree char *quote = source_quote(source, line);
    if (is_first)
      g_string_append_printf(out, "\nLines on which the %s differ\n", folders);
    g_string_append_printf(out, "\nline %d: %s\n", line, quote);
    if (has_yours)
      print_result("yours", yours, out);
    print_result("ppc", ours, out);
    print_result("LLVM", theirs, out);
    is_first = false;
  }
  if (is_first)
    g_string_append_printf(out, "\nThe %s leave the same operators on every line.\n", folders);
}

// `by_line` gets, unless it is NULL, what each folder leaves of each line that has operators.
static bool compare(Compilation *compilation, Focus focus, GString *out, json_t *by_line) {
  const UppRoutine *only = focus.routine ? view_find_routine(compilation, focus.routine) : NULL;
  Lines lines = only ? (Lines){only->position.line, only->end.line}
                     : (Lines){1, compilation->input.source->line_count};
  json_auto_t *builds = jobs_run((Batch){
      build_with, compilation, .count = compilation->settings.rules ? BUILD_COUNT : WITH_YOURS});
  if (!builds)
    return false;
  Comparison comparison = {compilation, builds};
  g_string_append(out, "The instructions that are left after folding. Fewer is better.\n\n");
  print_counts(&comparison, only, out);
  if (compilation->settings.rules)
    print_rules(compilation, WITH_YOURS, lines, out);
  print_rules(compilation, WITH_PPC, lines, out);
  print_differences(&comparison, lines, out);
  for (int line = 0; by_line && line <= lines.last; line++) {
    g_autoptr(GString) text = g_string_new("");
    if (json_array_size(operations_on(&comparison, 0, line)) > 0) {
      print_result("unfolded", operations_on(&comparison, 0, line), text);
      print_result("ppc", operations_on(&comparison, WITH_PPC, line), text);
      print_result("LLVM", operations_on(&comparison, WITH_LLVM, line), text);
    }
    json_array_append_new(by_line, json_text(text->str, text->len));
  }
  return true;
}

bool view_folding(Compilation *compilation, Focus focus, GString *out) {
  return compare(compilation, focus, out, NULL);
}

json_t *view_folding_data(Compilation *compilation) {
  g_autoptr(GString) text = g_string_new("");
  json_auto_t *by_line = json_array();
  return compare(compilation, (Focus){0}, text, by_line)
             ? json_pack("{s:o, s:O}", "text", json_text(text->str, text->len), "lines", by_line)
             : NULL;
}
