// Neither simulator takes %gp_rel, %hi or %lo. A variable becomes an offset from $gp, and an
// address becomes `la`.
#include "irgen/target/simulator_parts.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

static bool is_direct_access(LLVMValueRef user, LLVMValueRef global) {
  return LLVMIsALoadInst(user) || (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != global);
}

// LLVM cannot select an address relative to $gp unless it goes straight into a load or a store. So
// a datum whose address is taken gets a section, which keeps it from $gp; and the loads of any
// other become volatile, which keeps two of them from being merged into a choice of addresses.
static void choose_addressing(LLVMValueRef global) {
  for (LLVMUseRef use = LLVMGetFirstUse(global); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!is_direct_access(user, global))
      LLVMSetSection(global, LLVMIsGlobalConstant(global) ? ".rodata" : ".data");
    else if (LLVMIsALoadInst(user))
      LLVMSetVolatile(user, true);
  }
}

void simulator_prepare(LLVMModuleRef module) {
  for (LLVMValueRef global = LLVMGetFirstGlobal(module); global; global = LLVMGetNextGlobal(global))
    choose_addressing(global);
}

// As in `lw $t0, %lo(x+4)($t1)` or `addiu $t0, $t1, %lo(x)`.
typedef struct {
  const char *target; // the first operand
  const char *symbol;
  int addend;
  const char *base; // the register that it is added to
} Reference;

static const char *prefix(const Adapter *adapter, const char *text, const char *stops) {
  return arena_string(adapter->arena, text, strcspn(text, stops));
}

static bool find_reference(const Adapter *adapter, const AsmLine *line, const char *kind,
                           Reference *reference) {
  const char *start = strstr(line->operands, kind);
  if (!start)
    return false;
  start += strlen(kind);
  reference->target = prefix(adapter, line->operands, ",");
  reference->symbol = prefix(adapter, start, "+-)");
  reference->addend = (int)strtol(start + strlen(reference->symbol), NULL, 10);
  const char *base = asm_line_is(line, "addiu") ? strchr(line->operands, ' ') : strrchr(start, '(');
  reference->base = base ? prefix(adapter, base + 1, ",)") : NULL;
  return true;
}

static void load_address(const Adapter *adapter, AsmLine *line, Reference reference) {
  line->word = "la";
  line->operands = arena_printf(adapter->arena, "%s, %s", reference.target,
                                adapter_symbol(adapter, reference.symbol));
}

static void resolve_variable(Adapter *adapter, AsmLine *line, Reference reference) {
  int offset = GPOINTER_TO_INT(g_hash_table_lookup(adapter->data_offsets, reference.symbol));
  const char *name = adapter_symbol(adapter, reference.symbol);
  if (offset > INT16_MAX) {
    line->operands = arena_printf(adapter->arena, "%s, %s", reference.target, name);
    return;
  }
  line->operands =
      arena_printf(adapter->arena, "%s, %d($gp)", reference.target, offset + reference.addend);
  line->comment = name;
  adapter->uses_gp = true;
}

static void resolve_low_half(const Adapter *adapter, AsmLine *line, Reference reference) {
  if (!asm_line_is(line, "addiu")) {
    line->operands = arena_printf(adapter->arena, "%s, %d(%s)", reference.target, reference.addend,
                                  reference.base);
  } else if (reference.addend) {
    line->operands = arena_printf(adapter->arena, "%s, %s, %d", reference.target, reference.base,
                                  reference.addend);
  } else {
    line->word = "move";
    line->operands = arena_printf(adapter->arena, "%s, %s", reference.target, reference.base);
  }
}

// Returns the symbols whose %hi is needed for more than an `addiu` of %lo later in its own block.
static GHashTable *find_split_symbols(const Adapter *adapter, const AsmPart *function) {
  GHashTable *split = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) high_halves = g_hash_table_new(g_str_hash, g_str_equal); // by register
  for (const AsmLine *line = function->lines; line; line = line->next) {
    Reference reference;
    if (find_reference(adapter, line, "%lo(", &reference) &&
        (!asm_line_is(line, "addiu") || reference.addend ||
         g_strcmp0(g_hash_table_lookup(high_halves, reference.base), reference.symbol) != 0))
      g_hash_table_add(split, (char *)reference.symbol);
    if (line->kind == ASM_LABEL)
      g_hash_table_remove_all(high_halves);
    else if (find_reference(adapter, line, "%hi(", &reference))
      g_hash_table_insert(high_halves, (char *)reference.target, (char *)reference.symbol);
    else if (g_hash_table_size(high_halves) > 0)
      g_hash_table_remove(high_halves, prefix(adapter, line->operands, ","));
  }
  return split;
}

// Where the two halves cannot become one `la`, %hi stands for the whole address and %lo for 0.
void adapter_resolve_addresses(Adapter *adapter, AsmPart *function) {
  g_autoptr(GHashTable) split = find_split_symbols(adapter, function);
  for (AsmLine *line = function->lines; line; line = line->next) {
    Reference reference;
    if (find_reference(adapter, line, "%gp_rel(", &reference)) {
      resolve_variable(adapter, line, reference);
    } else if (find_reference(adapter, line, "%hi(", &reference)) {
      load_address(adapter, line, reference);
      if (!g_hash_table_contains(split, reference.symbol))
        line->word = "nop";
    } else if (find_reference(adapter, line, "%lo(", &reference)) {
      if (g_hash_table_contains(split, reference.symbol))
        resolve_low_half(adapter, line, reference);
      else
        load_address(adapter, line, reference);
    }
  }
}
