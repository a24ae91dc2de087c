// Builds the program four times, with each folder on or off, and compares the results. Apart from
// the folders the builds are alike: variables go to registers, and no other pass runs.
#include "irgen/views/views.h"

#include "irgen/passes/passes.h"

#include <llvm-c/Core.h>

// The first four builds are numbered by the folders that are on. The last has the user's rules.
enum { WITH_PPC = 1, WITH_LLVM = 2, WITH_YOURS = 4, BUILD_COUNT };
enum { MOST_SHOWN = 12 };

typedef struct {
  int ir, machine;
} Counts;

typedef struct {
  int first, last;
} Lines;

typedef struct {
  LLVMOpcode opcode;
  const char *text;
} Operation;

typedef struct {
  Compilation *compilation;
  Counts *counts;   // by routine index, then the total
  GArray **by_line; // each source line's Operations in the IR, or NULL
} Variant;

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

// A plain jump only follows from how blocks were cut, which is no folder's doing.
static void count_instruction(const Variant *variant, Counts *counts, LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  counts->ir += !(LLVMIsATerminatorInst(instruction) && LLVMGetNumSuccessors(instruction) == 1);
  if (opcode >= G_N_ELEMENTS(OPERATOR_NAMES) || !OPERATOR_NAMES[opcode])
    return;
  GArray **line = &variant->by_line[LLVMGetDebugLocLine(instruction)];
  if (!*line)
    *line = g_array_new(false, false, sizeof(Operation));
  g_array_append_val(*line,
                     ((Operation){opcode, describe(variant->compilation->arena, instruction)}));
}

static void count_ir(const Variant *variant, Counts *counts, LLVMValueRef function) {
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef value = LLVMGetFirstInstruction(block); value;
         value = LLVMGetNextInstruction(value))
      count_instruction(variant, counts, value);
}

static void count_machine_code(const Assembly *assembly, GHashTable *counts_by_symbol) {
  for (const AsmPart *part = assembly->parts; part; part = part->next) {
    Counts *counts = part->function ? g_hash_table_lookup(counts_by_symbol, part->function) : NULL;
    for (const AsmLine *line = part->lines; line && counts; line = line->next)
      counts->machine += line->kind == ASM_INSTRUCTION && !asm_line_is(line, "nop");
  }
}

// Returns false, having complained, if the program cannot be built for the target.
static bool build_variant(Variant *variant, const Compilation *original, int folders) {
  Settings settings = original->settings;
  settings.level = LEVEL_0;
  settings.debug = IR_DEBUG_LINES;
  settings.has_runtime = false;
  settings.folds = settings.keeps_rewrites = folders & (WITH_PPC | WITH_YOURS);
  settings.rules = folders == WITH_YOURS ? settings.rules : NULL;
  Compilation *compilation = compilation_fork(original, settings);
  int total = original->upp->routine_count;
  *variant = (Variant){
      compilation, ARENA_ARRAY(compilation->arena, Counts, (size_t)total + 1),
      ARENA_ARRAY(compilation->arena, GArray *, (size_t)original->input.source->line_count + 1)};
  pipeline_run(compilation, stage_last(FORM_UPP), NULL);
  compilation->is_hasty = true;
  if (!pipeline_run(compilation, stage_last(FORM_IR), NULL))
    return false;
  g_auto(MachineFlags) flags = machine_flags_set(&settings);
  ir_run_passes(compilation->module, compilation->machine,
                folders & WITH_LLVM ? "mem2reg,instcombine<max-iterations=8;no-verify-fixpoint>"
                                    : "mem2reg");
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next) {
    const char *symbol = compilation_symbol(compilation, routine);
    g_hash_table_insert(counts, (char *)symbol, &variant->counts[routine->index]);
    if (routine->body)
      count_ir(variant, &variant->counts[routine->index],
               LLVMGetNamedFunction(compilation->module, symbol));
  }
  if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return false;
  count_machine_code(compilation->assembly, counts);
  for (int i = 0; i < total; i++) {
    variant->counts[total].ir += variant->counts[i].ir;
    variant->counts[total].machine += variant->counts[i].machine;
  }
  return true;
}

static void variant_clear(Variant *variant) {
  if (!variant->compilation)
    return;
  for (int line = 0; line <= variant->compilation->input.source->line_count; line++)
    g_clear_pointer(&variant->by_line[line], g_array_unref);
  compilation_free(variant->compilation);
}

static const int COLUMNS[] = {0, WITH_YOURS, WITH_PPC, WITH_LLVM, WITH_PPC | WITH_LLVM};
static const char *const BUILD_NAMES[] = {"neither", "ppc", "LLVM", "both", "yours"};

// With an `index` of -1, prints the heading.
static void print_row(const Variant *builds, const char *name, int index, GString *out) {
  g_string_append_printf(out, "%-20s", name);
  for (int i = 0; i < 2 * BUILD_COUNT; i++) {
    const Variant *build = &builds[COLUMNS[i % BUILD_COUNT]];
    g_string_append(out, i == BUILD_COUNT ? "  " : "");
    if (build->compilation && index < 0)
      g_string_append_printf(out, " %7s", BUILD_NAMES[build - builds]);
    else if (build->compilation)
      g_string_append_printf(
          out, " %7d", i < BUILD_COUNT ? build->counts[index].ir : build->counts[index].machine);
  }
  g_string_append_c(out, '\n');
}

static void print_counts(const Variant *builds, const UppRoutine *only, GString *out) {
  const Compilation *compilation = builds->compilation;
  g_string_append_printf(out, "%-20s %-*s%s instructions\n", "",
                         builds[WITH_YOURS].compilation ? 42 : 34, "IR instructions",
                         compilation->settings.target->name);
  print_row(builds, "folded by", -1, out);
  for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next)
    if (routine->body && (!only || routine->index == only->index))
      print_row(builds, routine == compilation->upp->main ? "main block" : routine->name,
                routine->index, out);
  if (!only)
    print_row(builds, "in total", compilation->upp->routine_count, out);
}

static void print_count(GHashTable *counts, const char *rule, GString *out) {
  int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, rule));
  if (g_hash_table_remove(counts, rule))
    g_string_append_printf(out, "  %-24s%4d\n", rule, count);
}

static void print_rules(const Compilation *compilation, Lines lines, GString *out) {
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

static void tally(int *opcodes, const GArray *operations, int change) {
  for (guint i = 0; operations && i < operations->len; i++)
    opcodes[g_array_index(operations, Operation, i).opcode] += change;
}

static bool differ(const GArray *ours, const GArray *theirs) {
  static const int NONE[G_N_ELEMENTS(OPERATOR_NAMES)];
  int opcodes[G_N_ELEMENTS(OPERATOR_NAMES)] = {0};
  tally(opcodes, ours, 1);
  tally(opcodes, theirs, -1);
  return memcmp(opcodes, NONE, sizeof NONE) != 0;
}

static void print_result(const char *folder, const GArray *operations, GString *out) {
  guint count = operations ? operations->len : 0;
  g_string_append_printf(out, "  %s: %u operator%s\n", folder, count, count == 1 ? "" : "s");
  for (guint i = 0; i < MIN(count, MOST_SHOWN); i++)
    g_string_append_printf(out, "    %s\n", g_array_index(operations, Operation, i).text);
  if (count > MOST_SHOWN)
    g_string_append(out, "    ...\n");
}

static void print_differences(const Variant *builds, const Source *source, Lines lines,
                              GString *out) {
  bool is_first = true, has_yours = builds[WITH_YOURS].compilation;
  const char *folders = has_yours ? "three folders" : "two folders";
  for (int line = lines.first; line <= lines.last; line++) {
    const GArray *ours = builds[WITH_PPC].by_line[line], *theirs = builds[WITH_LLVM].by_line[line];
    const GArray *yours = has_yours ? builds[WITH_YOURS].by_line[line] : ours;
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

bool view_folding(const Compilation *original, const char *routine, GString *out) {
  const UppRoutine *only = routine ? view_find_routine(original, routine) : NULL;
  Lines lines = only ? (Lines){only->position.line, only->end.line}
                     : (Lines){1, original->input.source->line_count};
  Variant builds[BUILD_COUNT] = {0};
  bool is_built = true;
  for (int folders = 0; folders < (original->settings.rules ? BUILD_COUNT : WITH_YOURS) && is_built;
       folders++)
    is_built = build_variant(&builds[folders], original, folders);
  if (is_built) {
    print_counts(builds, only, out);
    if (original->settings.rules)
      print_rules(builds[WITH_YOURS].compilation, lines, out);
    print_rules(builds[WITH_PPC].compilation, lines, out);
    print_differences(builds, original->input.source, lines, out);
  }
  for (int folders = 0; folders < BUILD_COUNT; folders++)
    variant_clear(&builds[folders]);
  return is_built;
}
