// Prints the instructions that LLVM selected, each with the virtual registers that are live after
// it.
#include "irgen/lecture/machine.h"

#include "irgen/system/complain.h"

enum { LIVE_COLUMN = 48, MNEMONIC_WIDTH = 8, MOST_LIVE_SHOWN = 32 };

GHashTable *machine_ir(const Compilation *compilation, const char *stop, const char *pass) {
  if (compilation->is_hasty) {
    complain("the program is so large that LLVM allocates its registers in haste, which ppc cannot "
             "show");
    return NULL;
  }
  g_auto(MachineFlags) flags = machine_flags_set(&compilation->settings);
  return mir_generate(compilation->arena, compilation->machine, compilation->module, stop, pass);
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
  GHashTable *lines; // the text of each instruction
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
  GString *line = g_string_new("");
  g_string_printf(line, "    %-*.*s %s", MNEMONIC_WIDTH - 1, length, text->str,
                  text->str + length + (text->str[length] != '\0'));
  g_string_append_printf(line, "%*s{", MAX(1, LIVE_COLUMN - (int)line->len), "");
  for (int member = -1, count = 0;
       (member = registers_next(live, member)) >= 0 && count <= MOST_LIVE_SHOWN; count++)
    g_string_append_printf(line, "%s%s", count ? ", " : "",
                           count < MOST_LIVE_SHOWN ? printer->names[member] : "...");
  g_hash_table_insert(printer->lines, (void *)instruction,
                      g_string_free(g_string_append(line, "}\n"), false));
}

static void print_function(const Compilation *compilation, const MirFunction *function,
                           GString *out) {
  g_autoptr(GHashTable) lines = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Printer printer = {compilation, machine_names(compilation->arena, function->variables), lines};
  liveness_visit(compilation->arena, function, note_line, &printer);
  g_string_append_printf(out, "%s%-*s live after\n", out->len ? "\n" : "", LIVE_COLUMN - 1,
                         arena_printf(compilation->arena, "%s:", function->symbol));
  for (guint i = 0, quoted = 0; i < function->blocks->len; i++) {
    const MirBlock *block = MIR_BLOCK(function, i);
    g_string_append_printf(out, "  bb.%d:%s%s\n", block->number, *block->name ? "  # " : "",
                           block->name);
    for (guint j = 0; j < block->instructions->len; j++) {
      const MirInstruction *instruction = MIR_INSTRUCTION(block, j);
      if (compilation->upp && instruction->line && (guint)instruction->line != quoted) {
        g_autofree char *quote = source_quote(compilation->input.source, instruction->line);
        g_string_append_printf(out, "    # %d: %s\n", instruction->line, quote);
        quoted = (guint)instruction->line;
      }
      g_string_append(out, g_hash_table_lookup(lines, instruction));
    }
  }
}

bool lecture_machine_code(Compilation *compilation, Focus focus, GString *out) {
  if (!lecture_run(compilation, focus.stop, FORM_CODE))
    return false;
  const Stage *stage = focus.stop ? lecture_stage(focus.stop) : NULL;
  stage = stage && stage->machine_stop ? stage : stage_named("register-coalescer");
  g_autoptr(GHashTable) functions =
      machine_ir(compilation, stage->machine_stop, stage->machine_pass);
  g_autoptr(GPtrArray) symbols = functions ? view_symbols(compilation, focus.routine) : NULL;
  for (guint i = 0; symbols && i < symbols->len; i++)
    print_function(compilation, g_hash_table_lookup(functions, symbols->pdata[i]), out);
  return symbols;
}
