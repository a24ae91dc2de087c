// Takes each function through the adapter's passes, and makes a whole program of them.
#include "irgen/target/mips/simulator/flow.h"

#include "frontend/support/messages.h"

#include <llvm-c/Core.h>

// More than all the runtime takes, in bytes.
enum { RUNTIME_SIZE = 2000 };

AsmLine **adapter_start_of(AsmPart *function) {
  AsmLine *line = function->lines;
  while (line->kind != ASM_LABEL)
    line = line->next;
  return &line->next;
}

static bool is_main(const AsmPart *part) {
  return g_strcmp0(part->function, "main") == 0;
}

static GPtrArray *functions_from_main(const Assembly *assembly) {
  GPtrArray *functions = g_ptr_array_new();
  for (AsmPart *part = assembly->parts; part; part = part->next)
    if (part->function)
      g_ptr_array_insert(functions, is_main(part) ? 0 : -1, part);
  return functions;
}

static int total_size(const GPtrArray *code) {
  int size = 0;
  for (guint i = 0; i < code->len; i++)
    size += adapter_code_size(((AsmPart *)code->pdata[i])->lines);
  return size;
}

// No setting can spoil code that neither jumps nor loads.
static bool needs_start(const AsmPart *main) {
  for (const AsmLine *line = main->lines; line; line = line->next)
    if (flow_opposite_branch(line) || asm_line_is_among(line, " j jal lw lb lbu sw sb "))
      return true;
  return false;
}

// With delayed branching, the instruction after the call runs first, so it must not jump too.
static void call_start(const Build *build, AsmPart *main) {
  AsmLine **link = adapter_start_of(main);
  const AsmLine *first = *link;
  while (first->kind != ASM_INSTRUCTION)
    first = first->next;
  bool jumps = flow_opposite_branch(first) || *first->word == 'j';
  asm_insert(link, asm_lines(build->arena, "jal ppc_start\n%s", jumps ? "nop" : ""));
}

// Exported routines that are loaded on their own have no start. Their wrappers identify the
// simulator.
static void add_start(const Build *build, GPtrArray *code) {
  if (is_main(code->pdata[0]) && needs_start(code->pdata[0]))
    call_start(build, code->pdata[0]);
  else if (build->settings.is_for_c && build->settings.joins_assembly)
    g_ptr_array_insert(
        code, 0,
        ARENA_NEW(build->arena, AsmPart, "main",
                  .lines = asm_lines(
                      build->arena,
                      "main:\nmove $v1, $ra\njal ppc_start\nmove $ra, $v1\nj " USER_MAIN_LABEL)));
}

static void adapt_function(const Build *build, Assembly *assembly, AsmPart *function) {
  adapter_translate(build, function);
  adapter_resolve_addresses(build, function);
  if (is_main(function))
    adapter_drop_saves(function);
  adapter_simplify(build, function);
  if (!adapter_rename_temporaries(build, function)) {
    simulator_save_fp(build, function->function);
    assembly->is_outdated = true;
  }
  adapter_name_arguments(function);
  assembly_name_blocks(build->arena, function, "");
}

// Edited IR may need a helper of LLVM's, such as for floating point, that the simulators lack.
static bool has_all_callees(const Build *build, const Assembly *assembly) {
  g_autoptr(GHashTable) functions = assembly_functions(assembly);
  for (const AsmPart *part = assembly->parts; part; part = part->next)
    for (const AsmLine *line = part->lines; line; line = line->next)
      if (asm_line_is(line, "jal") && !g_hash_table_contains(functions, line->operands->text) &&
          !(adapter_is_shared(build) && LLVMGetNamedFunction(build->module, line->operands->text)))
        return complain("the code calls '%s', which the simulators' runtime lacks",
                        line->operands->text);
  return true;
}

// Leaves `main` first, then the other routines, the runtime, and last a part with all the data.
static bool adapt(const Build *build, Assembly *assembly) {
  bool has_runtime = build->settings.has_runtime;
  AsmPart *data =
      ARENA_NEW(assembly->arena, AsmPart, .lines = adapter_gather_data(build, assembly->parts));
  g_autoptr(GPtrArray) code = functions_from_main(assembly);
  for (guint i = 0; i < code->len; i++)
    adapt_function(build, assembly, code->pdata[i]);
  if (assembly->is_outdated)
    return true;
  if (build->settings.has_checks)
    adapter_add_stack_checks(build, code);
  int size = total_size(code) + RUNTIME_SIZE;
  for (guint i = 0; i < code->len; i++)
    adapter_lengthen_branches(build, code->pdata[i], size);
  // Code too long even for QtSpim needs options anyway, so they ask for MARS's stack too.
  assembly->has_large_stack = total_size(code) > QTSPIM_TEXT_SIZE;
  if (has_runtime)
    add_start(build, code);
  if (has_runtime)
    adapter_add_runtime(build, code, data,
                        assembly->has_large_stack ? MARS_STACK_SIZE : SPIM_STACK_SIZE);
  assembly->data_size = adapter_lay_out_data(build, data, code);
  assembly->text_size = total_size(code);
  g_ptr_array_add(code, data);
  assembly->parts = code->pdata[0];
  for (guint i = 0; i + 1 < code->len; i++)
    ((AsmPart *)code->pdata[i])->next = code->pdata[i + 1];
  return !has_runtime || (has_all_callees(build, assembly) && adapter_check_sizes(assembly));
}

// A datum's first line goes beside its label.
static void print_data(Listing *listing, const AsmLine *lines) {
  listing_add_line(listing, 0, "\t.data");
  for (const AsmLine *line = lines, *previous = NULL; line; previous = line, line = line->next) {
    size_t end = listing->text->len;
    assembly_print_line(listing, line, &(Quoting){.comment_mark = "#"});
    if (line->kind == ASM_DIRECTIVE && previous && previous->kind == ASM_LABEL) {
      g_string_erase(listing->text, (gssize)end, 1);
      g_array_set_size(listing->source_lines, listing->source_lines->len - 1);
      g_ptr_array_set_size(listing->routines, (int)listing->source_lines->len);
    }
  }
}

static Listing *print(const Build *build, const Assembly *assembly) {
  Listing *listing = listing_new();
  listing_add_line(listing, 0, "# MIPS for SPIM and MARS, written by ppc.");
  listing_add_line(listing, 0, "\t.text");
  for (const AsmPart *part = assembly->parts; part; part = part->next)
    if (part->function && !part->is_runtime && !strchr(part->function, '.'))
      listing_add_line(listing, 0, "\t.globl\t%s", part->function);
  bool is_in_runtime = false;
  for (const AsmPart *part = assembly->parts; part && part->lines; part = part->next) {
    Quoting quoting = {"#", .source = build->source};
    if (part != assembly->parts && !(part->is_runtime && part->lines->kind == ASM_LABEL))
      listing_start_line(listing, 0, 0);
    listing_enter(listing, part->is_runtime ? ASM_RUNTIME : part->routine);
    if (part->is_runtime && !is_in_runtime)
      listing_add_line(listing, 0, "# The runtime.");
    is_in_runtime = part->is_runtime;
    if (!part->function)
      print_data(listing, part->lines);
    for (const AsmLine *line = part->lines; line && part->function; line = line->next)
      if (line->kind != ASM_DIRECTIVE)
        assembly_print_line(listing, line, &quoting);
  }
  listing_finish(listing);
  return listing;
}

const Platform SIMULATORS = {{.keeps_routines = true}, simulator_prepare, adapt, print,
                             simulator_command,        "SPIM or MARS"};
