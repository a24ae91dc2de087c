// Facts for LLVM: attributes and metadata. At -O0 no pass would read the metadata, so it is left
// out of the reader's way.
#include "irgen/llvm/emit/emitter.h"

#include <string.h>

void emit_sized_attribute(LLVMValueRef target, LLVMAttributeIndex index, const char *name,
                          uint64_t value) {
  unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
  g_assert(kind != 0);
  LLVMAttributeRef attribute =
      LLVMCreateEnumAttribute(LLVMGetTypeContext(LLVMTypeOf(target)), kind, value);
  if (LLVMIsAFunction(target))
    LLVMAddAttributeAtIndex(target, index, attribute);
  else
    LLVMAddCallSiteAttribute(target, index, attribute);
}

void emit_attribute(LLVMValueRef target, LLVMAttributeIndex index, const char *name) {
  emit_sized_attribute(target, index, name, 0);
}

bool ir_has_mark(LLVMValueRef function, const char *attribute) {
  return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute,
                                       (unsigned)strlen(attribute));
}

void ir_stop_optimising(LLVMValueRef function) {
  emit_attribute(function, LLVMAttributeFunctionIndex, "optnone");
  emit_attribute(function, LLVMAttributeFunctionIndex, "noinline");
}

static void set_option(LLVMValueRef function, const char *name, const char *value) {
  LLVMAddTargetDependentFunctionAttr(function, name, value);
}

void emit_platform_attributes(IrPlatform platform, LLVMValueRef function) {
  if (platform.has_c_functions)
    return;
  set_option(function, "no-builtins", "");
  set_option(function, "no-jump-tables", "true");
}

// LLVM's MIPS back end loses track of the stack pointer around a call with 32 KB of arguments.
static bool has_vast_call(const Emitter *emitter) {
  enum { MOST_ORDINARY_FORMALS = 4000 };
  return emitter->facts->most_formals > MOST_ORDINARY_FORMALS;
}

void emit_function_attributes(const Emitter *emitter, LLVMValueRef function) {
  enum { ASYNCHRONOUS_TABLES = 2 };
  IrOptions options = emitter->options;
  emit_attribute(function, LLVMAttributeFunctionIndex, "nounwind");
  emit_platform_attributes(options.platform, function);
  if (options.debug == IR_DEBUG_FULL) // so that a backtrace gets through a failing routine
    emit_sized_attribute(function, LLVMAttributeFunctionIndex, "uwtable", ASYNCHRONOUS_TABLES);
  if ((!options.is_optimised && options.platform.has_frame_pointer) || has_vast_call(emitter))
    set_option(function, "frame-pointer", "all");
  if (!emitter->program->main) // a library may have taken the name of any C function
    set_option(function, "no-builtins", "");
}

void emit_routine_attributes(const Emitter *emitter, LLVMValueRef function,
                             const UppRoutine *routine) {
  const RoutineFacts *facts = facts_of(emitter->facts, routine);
  emit_function_attributes(emitter, function);
  if (facts->is_endless) // it should overflow, not become a loop
    set_option(function, "disable-tail-calls", "true");
  if (facts->is_cold)
    set_option(function, IR_COLD, "");
}

LLVMMetadataRef emit_metadata_string(const Emitter *emitter, const char *text) {
  return LLVMMDStringInContext2(emitter->context, text, strlen(text));
}

static void attach(const Emitter *emitter, LLVMValueRef instruction, const char *kind,
                   LLVMMetadataRef node) {
  if (emitter->options.is_optimised)
    LLVMSetMetadata(instruction,
                    LLVMGetMDKindIDInContext(emitter->context, kind, (unsigned)strlen(kind)),
                    LLVMMetadataAsValue(emitter->context, node));
}

void emit_metadata(const Emitter *emitter, LLVMValueRef instruction, const char *kind,
                   LLVMMetadataRef *operands, size_t count) {
  attach(emitter, instruction, kind, LLVMMDNodeInContext2(emitter->context, operands, count));
}

static LLVMMetadataRef alias_type(const Emitter *emitter, const char *name,
                                  LLVMMetadataRef parent) {
  LLVMMetadataRef parts[] = {emit_metadata_string(emitter, name), parent,
                             LLVMValueAsMetadata(LLVMConstNull(emitter->wide))};
  return LLVMMDNodeInContext2(emitter->context, parts, parent ? G_N_ELEMENTS(parts) : 1);
}

// Each class is a type of LLVM's type-based alias analysis, directly under one root.
void emit_alias_subclass(Emitter *emitter, LLVMValueRef access, int class, int subclass) {
  static const char *const NAMES[] = {
      [UPP_WORD] = "integer element",  [UPP_FLAG] = "boolean element",
      [UPP_ADDRESS] = "array element", [UPP_BYTE] = "byte element",
      [ALIAS_CLASS_LENGTH] = "length", [ALIAS_CLASS_GLOBAL] = "global"};
  void *key = GINT_TO_POINTER((subclass + 1) * ALIAS_CLASS_COUNT + class);
  LLVMMetadataRef tag = g_hash_table_lookup(emitter->alias_tags, key);
  if (!tag) {
    LLVMMetadataRef type =
        alias_type(emitter, NAMES[class], alias_type(emitter, "Pseudo-Pascal", NULL));
    if (subclass >= 0)
      type = alias_type(emitter, arena_printf(emitter->arena, "region %d", subclass), type);
    LLVMMetadataRef zero = LLVMValueAsMetadata(LLVMConstNull(emitter->wide));
    tag = LLVMMDNodeInContext2(emitter->context, (LLVMMetadataRef[]){type, type, zero}, 3);
    g_hash_table_insert(emitter->alias_tags, key, tag);
  }
  attach(emitter, access, "tbaa", tag);
}

void emit_alias_class(Emitter *emitter, LLVMValueRef access, int class) {
  emit_alias_subclass(emitter, access, class, -1);
}

void emit_range(const Emitter *emitter, LLVMValueRef load, uint64_t greatest) {
  LLVMTypeRef type = LLVMTypeOf(load);
  LLVMMetadataRef bounds[] = {LLVMValueAsMetadata(LLVMConstNull(type)),
                              LLVMValueAsMetadata(LLVMConstInt(type, greatest + 1, false))};
  emit_metadata(emitter, load, "range", bounds, 2);
  emit_metadata(emitter, load, "noundef", NULL, 0);
}
