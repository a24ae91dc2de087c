// Turns the adapted functions into a whole program, with its start-up.
#include "irgen/target/simulator_parts.h"

#include "irgen/llvm/ir.h"
#include "irgen/upp/walk.h"

#include <string.h>

// Past its stack, a simulator stops with status 0. So recursive routines compare $sp with a limit
// in $k0. Below that limit is room for the routines that do not check, if they are few and small.
enum { LARGEST_UNCHECKED = 1500 }; // in UPP nodes

AsmLine **adapter_insert(const Adapter *adapter, AsmLine **link, AsmLine line) {
  line.next = *link;
  *link = arena_copy(adapter->arena, &line, sizeof line);
  return &(*link)->next;
}

// Private symbols start with '$', and `.word` takes no sum.
const char *adapter_symbol(const Adapter *adapter, const char *symbol) {
  if (strcmp(symbol, "ppc_nil_header+8") == 0)
    return "ppc_nil";
  if (symbol[0] == '(') // as in ($text)
    return adapter_symbol(adapter, arena_string(adapter->arena, symbol + 1, strlen(symbol) - 2));
  if (symbol[0] == '$')
    return arena_printf(adapter->arena, "string.%s", symbol + strspn(symbol, "$."));
  return arena_printf(adapter->arena, "%s", symbol);
}

// A frame takes at most a few words for each node and variable.
static bool is_large(const UppProgram *program) {
  int size = 0;
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    size += routine->body ? upp_node_count(routine->body) + routine->variable_count : 0;
  return size > LARGEST_UNCHECKED;
}

bool simulator_needs_stack_checks(const UppProgram *program, bool has_checks) {
  bool recurses = false;
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    recurses |= routine->origin->is_recursive;
  return has_checks && (recurses || is_large(program));
}

// A program too long for SPIM's defaults needs options anyway, so they ask for MARS's stack too.
static void set_stack_limit(const Adapter *adapter, Assembly *assembly, bool has_large_frames) {
  AsmLine **link = &assembly->parts->lines->next;
  link = adapter_insert(adapter, link, INSTRUCTION("lui", "$k0, 0x7fc0", "MARS has 4 MB of stack"));
  if (assembly->text_size <= SPIM_TEXT_SIZE) {
    link = adapter_insert(adapter, link,
                          INSTRUCTION("beqz", "$ra, main.start", "only SPIM calls main"));
    link = adapter_insert(adapter, link, INSTRUCTION("lui", "$k0, 0x7ffc", "SPIM has 256 KB"));
    link = adapter_insert(adapter, link, LABEL("main.start"));
  }
  // SPIM at least doubles its stack when it grows, which after a large step overshoots its limit.
  if (has_large_frames)
    link =
        adapter_insert(adapter, link, INSTRUCTION("sw", "$zero, 16($k0)", "claim it all at once"));
  adapter_insert(adapter, link, INSTRUCTION("ori", "$k0, $k0, 0x4000", "keep 16 KB in reserve"));
}

static GHashTable *symbols_to_check(const UppProgram *program) {
  GHashTable *symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  bool checks_all = is_large(program);
  for (const UppRoutine *routine = program->routines; routine; routine = routine->next)
    if (checks_all || routine->origin->is_recursive)
      g_hash_table_add(symbols, routine == program->main ? g_strdup("main")
                                                         : ir_routine_symbol(routine->name));
  return symbols;
}

static int rank(const AsmPart *part) {
  return strcmp(part->function, "main") == 0 ? 0 : g_str_has_prefix(part->function, "pp.") ? 1 : 2;
}

static int compare_ranks(const void *left, const void *right) {
  return rank(*(AsmPart *const *)left) - rank(*(AsmPart *const *)right);
}

void simulator_adapt(Assembly *assembly, const UppProgram *program) {
  enum { START_UP_SIZE = 28 };
  g_autoptr(GHashTable) data_offsets = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) checked = symbols_to_check(program);
  Adapter adapter = {assembly->arena, data_offsets, false};
  AsmPart *data = ARENA_NEW(assembly->arena, AsmPart, .function = NULL);
  assembly->data_size = adapter_gather_data(&adapter, assembly->parts, data);
  g_autoptr(GHashTable) symbols = assembly_functions(assembly);
  bool checks_stack = g_hash_table_contains(symbols, OVERFLOW);

  g_autoptr(GPtrArray) functions = g_ptr_array_new();
  for (AsmPart *part = assembly->parts; part; part = part->next)
    if (part->function)
      g_ptr_array_add(functions, part);
  g_ptr_array_sort(functions, compare_ranks);
  assembly->parts = functions->pdata[0];
  assembly->text_size = START_UP_SIZE;
  adapter_turn_return_into_exit(&adapter, assembly->parts);
  for (guint i = 0; i < functions->len; i++) {
    AsmPart *function = functions->pdata[i];
    function->next = i + 1 < functions->len ? functions->pdata[i + 1] : data;
    adapter_drop_needless_frame(function);
    if (checks_stack && g_hash_table_contains(checked, function->function))
      adapter_add_stack_check(&adapter, function);
    assembly->text_size += adapter_rewrite_code(&adapter, function);
  }
  if (checks_stack)
    set_stack_limit(&adapter, assembly, is_large(program));
  if (adapter.uses_gp)
    adapter_insert(&adapter, &assembly->parts->lines->next,
                   INSTRUCTION("la", "$gp, " DATA_LABEL, ""));
}

Listing *simulator_print(const Assembly *assembly, const Source *source) {
  Listing *listing = listing_new();
  listing_add_line(listing, 0, "# MIPS for SPIM and MARS, written by ppc.");
  listing_add_line(listing, 0, "\t.text");
  listing_add_line(listing, 0, "\t.globl\tmain");
  bool is_in_runtime = false;
  for (const AsmPart *part = assembly->parts; part && part->lines; part = part->next) {
    int quoted_line = 0;
    listing_start_line(listing, 0, 0);
    if (!part->function) {
      listing_add_line(listing, 0, "\t.data");
      listing_add_line(listing, 0, DATA_LABEL ":");
    } else if (rank(part) == 2 && !is_in_runtime) {
      listing_add_line(listing, 0, "# The runtime.");
      is_in_runtime = true;
    }
    for (const AsmLine *line = part->lines; line; line = line->next)
      if (!g_str_has_prefix(line->word, ".cfi_"))
        assembly_print_line(listing, line, source, &quoted_line);
  }
  listing_finish(listing);
  return listing;
}

char *simulator_spim_options(const Assembly *assembly) {
  enum { UNIT = 1 << 16 };
  GString *options = g_string_new("");
  if (assembly->text_size > SPIM_TEXT_SIZE)
    g_string_append_printf(options, "-stext %d -lstack %d ",
                           (assembly->text_size / UNIT + 2) * UNIT, MARS_STACK_SIZE);
  if (assembly->data_size > SPIM_DATA_SIZE) // its data segment starts one unit before .data does
    g_string_append_printf(options, "-sdata %d ", (assembly->data_size / UNIT + 2) * UNIT);
  return g_strchomp(g_string_free(options, false));
}
