// Prints the instructions that LLVM selected, each with the virtual registers that are live after
// it.
#include "irgen/tools/views/registers.h"

#include "frontend/support/messages.h"

enum { LIVE_COLUMN = 48, MNEMONIC_WIDTH = 8, MOST_LIVE_SHOWN = 32 };

GHashTable *machine_ir(const Compilation *compilation, const char *stop, const char *pass) {
  if (compilation->has_plain_back_end) {
    complain("this program is so large that LLVM does not colour its registers");
    return NULL;
  }
  return mir_generate(compilation->arena, compilation->machine, compilation->module, stop, pass);
}

const char *machine_real_register(const Compilation *compilation, const MirOperand *operand) {
  const Target *target = compilation->settings.target;
  return operand->is_physical ? target->processor->whole_register(compilation->arena, operand->text,
                                                                  target->machine.address_size)
                              : NULL;
}

const char **machine_names(Arena *arena, const GPtrArray *variables) {
  const char **names = ARENA_ARRAY(arena, const char *, variables->len + 1);
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < variables->len; i++)
    if (variables->pdata[i])
      g_hash_table_insert(counts, variables->pdata[i],
                          GINT_TO_POINTER(1 + g_hash_table_contains(counts, variables->pdata[i])));
  for (guint i = 0; i < variables->len; i++) {
    const char *variable = variables->pdata[i];
    bool is_alone = variable && g_hash_table_lookup(counts, variable) == GINT_TO_POINTER(1);
    names[i] = is_alone   ? arena_printf(arena, "%%%s", variable)
               : variable ? arena_printf(arena, "%%%s.%u", variable, i)
                          : arena_printf(arena, "%%%u", i);
  }
  return names;
}

typedef struct {
  const Compilation *compilation;
  const char **names;
  GHashTable *lines; // the row of each instruction
} Printer;

static void spell(const Printer *printer, const MirInstruction *instruction, GString *out) {
  g_autoptr(GArray) shown = g_array_new(false, false, sizeof(MirOperand));
  for (int i = 0; i < instruction->operand_count; i++) {
    MirOperand operand = instruction->operands[i];
    operand.text = operand.virtual_register >= 0 ? printer->names[operand.virtual_register]
                                                 : operand.text + operand.is_block;
    if (!operand.is_implicit)
      g_array_append_val(shown, operand);
  }
  const MirOperand *operands = (const MirOperand *)shown->data;
  if (!mir_is(instruction, "PHI")) {
    printer->compilation->settings.target->processor->spell(instruction->opcode, operands,
                                                            (int)shown->len, out);
    return;
  }
  g_string_append_printf(out, "phi\t%s", operands->text);
  for (guint i = 1; i + 1 < shown->len; i += 2)
    g_string_append_printf(out, "%s%s from %s", i == 1 ? " = " : ", ", operands[i].text,
                           operands[i + 1].text);
}

static void note_line(const MirBlock *block, const MirInstruction *instruction, Registers live,
                      void *context) {
  (void)block;
  const Printer *printer = context;
  g_autoptr(GString) text = g_string_new("");
  spell(printer, instruction, text);
  int length = (int)strcspn(text->str, "\t");
  json_t *names = json_array();
  for (int member = -1, count = 0;
       (member = registers_next(live, member)) >= 0 && count <= MOST_LIVE_SHOWN; count++)
    json_array_append_new(names,
                          json_string(count < MOST_LIVE_SHOWN ? printer->names[member] : "..."));
  json_t *line = json_sprintf("    %-*.*s %s", MNEMONIC_WIDTH - 1, length, text->str,
                              text->str + length + (text->str[length] != '\0'));
  g_hash_table_insert(printer->lines, (void *)instruction,
                      json_pack("{s:o, s:o}", "text", line, "live", names));
}

static void add_heading(json_t *rows, json_t *text) {
  json_array_append_new(rows, json_pack("{s:o}", "text", text));
}

json_t *machine_describe(const Compilation *compilation, const MirFunction *function,
                         const MirFunction *earlier) {
  g_autoptr(GPtrArray) variables = split_variables(function, earlier);
  g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
  Printer printer = {compilation, machine_names(compilation->arena, variables), lines};
  liveness_visit(compilation->arena, function, note_line, &printer);
  json_t *rows = json_array();
  for (guint i = 0, quoted = 0; i < function->blocks->len; i++) {
    const MirBlock *block = MIR_BLOCK(function, i);
    add_heading(
        rows, json_sprintf("  bb.%d:%s%s", block->number, *block->name ? "  # " : "", block->name));
    for (guint j = 0; j < block->instructions->len; j++) {
      const MirInstruction *instruction = MIR_INSTRUCTION(block, j);
      if (compilation->upp && instruction->line && (guint)instruction->line != quoted) {
        g_autofree char *quote = source_quote(compilation->input.source, instruction->line);
        add_heading(rows, json_sprintf("    # %d: %s", instruction->line, quote));
        quoted = (guint)instruction->line;
      }
      json_array_append_new(rows, g_hash_table_lookup(lines, instruction));
    }
  }
  return json_pack("{s:s, s:o}", "routine", ir_routine_of_symbol(function->symbol), "rows", rows);
}

static json_t *view_machine_code_data(Compilation *compilation, Focus focus) {
  const Stage *stage = focus.stop ? view_stage(focus.stop) : NULL;
  stage = stage && stage->machine_stop ? stage : stage_named("register-coalescer");
  g_autoptr(GPtrArray) functions = view_functions(compilation, focus, FORM_CODE);
  g_autoptr(GHashTable) code =
      functions ? machine_ir(compilation, stage->machine_stop, stage->machine_pass) : NULL;
  g_autoptr(GHashTable) earlier = !code ? NULL
                                  : stage == stage_named("greedy")
                                      ? machine_ir(compilation, "stop-before", "greedy")
                                      : g_hash_table_ref(code);
  json_t *all = earlier ? json_object() : NULL;
  for (guint i = 0; earlier && i < functions->len; i++) {
    const char *symbol = ir_name(functions->pdata[i]);
    json_object_set_new(all, symbol,
                        machine_describe(compilation, g_hash_table_lookup(code, symbol),
                                         g_hash_table_lookup(earlier, symbol)));
  }
  return all;
}

static void print_row(const json_t *row, GString *out) {
  const json_t *live = json_object_get(row, "live");
  g_string_append_printf(out, live ? "%-*s {" : "%*s", live ? LIVE_COLUMN - 1 : 0,
                         json_string_at(row, "text"));
  for (size_t i = 0; i < json_array_size(live); i++)
    g_string_append_printf(out, "%s%s", i ? ", " : "", json_string_value(json_array_get(live, i)));
  g_string_append(out, live ? "}\n" : "\n");
}

bool view_machine_code(Compilation *compilation, Focus focus, GString *out) {
  json_auto_t *functions = view_machine_code_data(compilation, focus);
  const char *symbol;
  const json_t *function, *row;
  size_t index;
  json_object_foreach (functions, symbol, function) {
    g_string_append_printf(out, "%s%-*s live after\n", out->len ? "\n" : "", LIVE_COLUMN - 1,
                           arena_printf(compilation->arena, "%s:", symbol));
    json_array_foreach (json_object_get(function, "rows"), index, row)
      print_row(row, out);
  }
  return functions;
}
