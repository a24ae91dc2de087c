// Parses machine IR. The text starts with the module's IR, whose metadata gives lines and names.
#include "irgen/target/assembly/mir.h"

#include "frontend/support/job.h"
#include "irgen/target/target.h"

#include <llvm-c/Core.h>
#include <stdlib.h>

typedef struct {
  Arena *arena;
  GHashTable *metadata; // the text of each node, by number
  MirFunction *function;
  bool is_in_body;
} Reader;

bool mir_is(const MirInstruction *instruction, const char *opcode) {
  return strcmp(instruction->opcode, opcode) == 0;
}

bool mir_is_failure(const MirBlock *block) {
  return block->successors->len == 0 && strstr(block->name, ".fail");
}

static int number_at(const char *text) {
  return (int)strtol(text, NULL, 10);
}

// `node` is `!12`, or a node written in place. Returns what follows `field` in it, or "".
static const char *field_of(const Reader *reader, const char *node, const char *field) {
  const char *text =
      g_ascii_isdigit(node[1])
          ? g_hash_table_lookup(reader->metadata, GINT_TO_POINTER(number_at(node + 1)))
          : node;
  const char *found = text ? strstr(text, field) : NULL;
  return found ? found + strlen(field) : "";
}

// Cuts off the next of a list of operands.
static char *next_operand(char **list) {
  char *start = *list, *at = start;
  bool is_in_string = false;
  for (int depth = 0; *at && (*at != ',' || depth > 0 || is_in_string); at++) {
    is_in_string ^= *at == '"';
    depth += is_in_string ? 0 : (*at == '(') - (*at == ')');
  }
  *list = at + (*at != '\0');
  *at = '\0';
  return g_strstrip(start);
}

static bool skip(char **text, const char *prefix) {
  bool has_prefix = g_str_has_prefix(*text, prefix);
  *text += has_prefix ? strlen(prefix) : 0;
  return has_prefix;
}

static MirOperand read_operand(Reader *reader, char *text, bool is_written) {
  MirOperand operand = {.virtual_register = -1, .is_written = is_written};
  bool is_undefined = false;
  for (size_t length = 0; length != strlen(text);) {
    length = strlen(text);
    bool is_implicit_result = skip(&text, "implicit-def ");
    operand.is_implicit |= is_implicit_result || skip(&text, "implicit ");
    operand.is_written |= is_implicit_result || skip(&text, "def ");
    is_undefined |= skip(&text, "undef ");
    (void)(skip(&text, "dead ") || skip(&text, "killed ") || skip(&text, "renamable ") ||
           skip(&text, "early-clobber "));
  }
  operand.is_implicit |=
      g_str_has_prefix(text, "csr_") || g_str_has_prefix(text, "CustomRegMask") || *text == '!';
  operand.is_physical = *text == '$' && !g_str_has_prefix(text, "$noreg");
  operand.is_block = g_str_has_prefix(text, "%bb.");
  if (*text == '%' && g_ascii_isdigit(text[1])) {
    operand.virtual_register = number_at(text + 1);
    operand.is_partial = text[1 + strspn(text + 1, "0123456789")] == '.';
    GPtrArray *variables = reader->function->variables;
    g_ptr_array_set_size(variables, MAX((int)variables->len, operand.virtual_register + 1));
  }
  operand.is_read = !is_undefined && (!operand.is_written || operand.is_partial);
  operand.text =
      arena_string(reader->arena, text, operand.is_physical ? strcspn(text, "( ") : strlen(text));
  return operand;
}

// Reads `DBG_VALUE %3, $noreg, !16, !DIExpression()`. A register keeps the first name that it gets.
static void read_variable(Reader *reader, char *operands) {
  MirOperand place = read_operand(reader, next_operand(&operands), false);
  next_operand(&operands);
  const char *name = field_of(reader, next_operand(&operands), "name: \"");
  GPtrArray *variables = reader->function->variables;
  if (place.virtual_register >= 0 && *name &&
      strcmp(next_operand(&operands), "!DIExpression()") == 0 &&
      !variables->pdata[place.virtual_register])
    variables->pdata[place.virtual_register] =
        arena_string(reader->arena, name, strcspn(name, "\""));
}

static void read_operands(Reader *reader, char *list, bool are_written, MirInstruction *instruction,
                          GArray *operands) {
  while (*list) {
    char *text = next_operand(&list);
    if (skip(&text, "debug-location "))
      instruction->line = number_at(field_of(reader, text, "line: "));
    else if (*text && !g_str_has_prefix(text, "debug-instr-number") &&
             !strstr(text, "-instr-symbol"))
      g_array_append_vals(operands, (MirOperand[]){read_operand(reader, text, are_written)}, 1);
  }
}

// ppc uses empty inline assembly to hide a constant, or as a barrier. It is a copy, or nothing.
static bool keep_as_copy(MirInstruction *instruction, GArray *operands) {
  for (guint i = operands->len; i-- > 0;)
    if (g_array_index(operands, MirOperand, i).virtual_register < 0)
      g_array_remove_index(operands, i);
  instruction->opcode = "COPY";
  const MirOperand *ends = (const MirOperand *)operands->data;
  return operands->len == 2 && ends[0].virtual_register != ends[1].virtual_register;
}

// An instruction is `results = flags OPCODE operands :: accesses`.
static void read_instruction(Reader *reader, char *text, MirBlock *block) {
  MirInstruction instruction = {0};
  char *accesses = strstr(text, " :: "), *equals = strstr(text, " = "), *results = "";
  if (accesses) {
    instruction.touches_spill = strstr(accesses, " %stack.") && !strstr(accesses, "volatile") &&
                                !strstr(accesses, ".root") && !strstr(accesses, ".addr");
    *accesses = '\0';
  }
  if (equals && !g_ascii_isupper(*text)) {
    *equals = '\0';
    results = text;
    text = equals + strlen(" = ");
  }
  while (g_ascii_islower(*text) && strchr(text, ' '))
    text = strchr(text, ' ') + 1;
  instruction.opcode = arena_string(reader->arena, text, strcspn(text, " "));
  text += strlen(instruction.opcode);
  if (mir_is(&instruction, "DBG_VALUE"))
    read_variable(reader, text);
  if (g_str_has_prefix(instruction.opcode, "DBG_") ||
      g_str_has_prefix(instruction.opcode, "ADJCALLSTACK"))
    return;
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(MirOperand));
  bool is_empty = mir_is(&instruction, "INLINEASM") && g_str_has_prefix(text, " &\"\"");
  read_operands(reader, results, true, &instruction, operands);
  read_operands(reader, text, false, &instruction, operands);
  if (is_empty && !keep_as_copy(&instruction, operands))
    return;
  instruction.operand_count = (int)operands->len;
  instruction.operands =
      operands->len ? arena_copy(reader->arena, operands->data, operands->len * sizeof(MirOperand))
                    : NULL;
  g_array_append_val(block->instructions, instruction);
  reader->function->instruction_count++;
}

static void read_body_line(Reader *reader, char *text) {
  GArray *blocks = reader->function->blocks;
  if (skip(&text, "bb.")) {
    const char *name = text + strspn(text, "0123456789");
    name += *name == '.';
    MirBlock block = {number_at(text), arena_string(reader->arena, name, strcspn(name, " :")),
                      g_array_new(false, false, sizeof(MirInstruction)),
                      g_array_new(false, false, sizeof(int))};
    g_array_append_val(blocks, block);
  } else if (skip(&text, "successors:")) {
    for (const char *at = text; (at = strstr(at, "%bb.")); at++)
      g_array_append_vals(MIR_BLOCK(reader->function, blocks->len - 1)->successors,
                          (int[]){number_at(at + strlen("%bb."))}, 1);
  } else if (*text && !g_str_has_prefix(text, "liveins:") && *text != ';') {
    read_instruction(reader, text, MIR_BLOCK(reader->function, blocks->len - 1));
  }
}

static void read_line(Reader *reader, char *line, GHashTable *functions) {
  if (skip(&line, "name:")) {
    reader->function = ARENA_NEW(reader->arena, MirFunction, g_strstrip(line),
                                 g_array_new(false, false, sizeof(MirBlock)), g_ptr_array_new(), 0);
    g_hash_table_insert(functions, (char *)reader->function->symbol, reader->function);
  } else if (*line != ' ' && *line) {
    reader->is_in_body = g_str_has_prefix(line, "body:");
  } else if (reader->is_in_body && reader->function) {
    read_body_line(reader, g_strstrip(line));
  } else if (!reader->function && skip(&line, "  !")) {
    g_hash_table_insert(reader->metadata,
                        GINT_TO_POINTER(g_ascii_isdigit(*line) ? number_at(line) : -1), line);
  }
}

static void free_function(void *pointer) {
  MirFunction *function = pointer;
  for (guint i = 0; i < function->blocks->len; i++) {
    g_array_unref(MIR_BLOCK(function, i)->instructions);
    g_array_unref(MIR_BLOCK(function, i)->successors);
  }
  g_array_unref(function->blocks);
  g_ptr_array_unref(function->variables);
}

typedef struct {
  LLVMTargetMachineRef machine;
  LLVMModuleRef module;
  LlvmFlag stop;
} Order;

// The second flag makes x86 name a variable's register, as MIPS does, and not an instruction.
static bool print_machine_ir(void *context, GString *text) {
  const Order *order = context;
  llvm_set_flags(
      (LlvmFlag[]){order->stop, {"experimental-debug-variable-locations", "false"}, {0}});
  g_autoptr(GBytes) bytes = machine_generate(order->machine, order->module, LLVMAssemblyFile);
  return g_string_append_len(text, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

GHashTable *mir_generate(Arena *arena, LLVMTargetMachineRef machine, LLVMModuleRef module,
                         const char *stop, const char *pass) {
  g_autoptr(GString) printed = g_string_new("");
  if (!job_finish(job_start(print_machine_ir, &(Order){machine, module, {stop, pass}}), printed))
    return NULL;
  char *text = arena_string(arena, printed->str, printed->len);
  GHashTable *functions = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_function);
  g_autoptr(GHashTable) metadata = g_hash_table_new(NULL, NULL);
  Reader reader = {arena, .metadata = metadata};
  for (char *line; (line = strsep(&text, "\n"));)
    read_line(&reader, line, functions);
  return functions;
}
