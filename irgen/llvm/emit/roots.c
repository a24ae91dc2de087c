// Shows the collector the arrays that are in use. It looks for their addresses on the stack, but
// optimised code may keep only an address far outside one. So wherever the collector can run, an
// array is also written to a stack slot that LLVM cannot remove: a root.
#include "irgen/llvm/emit/emitter.h"

static bool needs_roots(const Emitter *emitter) {
  return emitter->current.roots &&
         facts_of(emitter->facts, emitter->current.routine)->effects.allocates &&
         emitter->options.is_optimised && emitter->options.platform.has_collector;
}

static LLVMValueRef new_root(const Emitter *emitter, const char *owner) {
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(emitter->current.function);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(emitter->context);
  g_autofree char *name = g_strconcat(owner, ".root", NULL);
  LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef root = LLVMBuildAlloca(builder, emitter->pointer, name);
  LLVMDisposeBuilder(builder);
  return root;
}

static void write_root(const Emitter *emitter, LLVMValueRef root, LLVMValueRef array) {
  LLVMSetVolatile(LLVMBuildStore(emitter->builder, array, root), true);
}

void emit_variable_root(Emitter *emitter, const UppVariable *variable, LLVMValueRef value) {
  if (variable->sort != UPP_ADDRESS || variable->is_global || !needs_roots(emitter))
    return;
  GHashTable *roots = emitter->current.roots;
  if (!g_hash_table_contains(roots, variable))
    g_hash_table_insert(roots, (void *)variable, new_root(emitter, variable->name));
  write_root(emitter, g_hash_table_lookup(roots, variable), value);
}

void emit_operand_root(Emitter *emitter, LLVMValueRef array) {
  write_root(emitter, new_root(emitter, "operand"), array);
}

// A call can overwrite a global or an element, but no local.
LLVMValueRef emit_operand(Emitter *emitter, const UppExpr *expr, bool call_follows) {
  LLVMValueRef value = emit_expr(emitter, expr);
  bool is_local = expr->kind == UPP_VARIABLE && !expr->variable->is_global;
  if (call_follows && expr->sort == UPP_ADDRESS && !is_local && needs_roots(emitter))
    emit_operand_root(emitter, value);
  return value;
}
