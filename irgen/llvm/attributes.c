// Facts for LLVM: attributes and metadata. At -O0 no pass would read the metadata, so it is left
// out of the reader's way.
#include "irgen/llvm/emitter.h"

#include <string.h>

static void add_attribute(LLVMValueRef target, LLVMAttributeIndex index, const char *name,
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
  add_attribute(target, index, name, 0);
}

void emit_function_attributes(const Emitter *emitter, LLVMValueRef function) {
  enum { ASYNCHRONOUS_TABLES = 2 };
  IrOptions options = emitter->options;
  emit_attribute(function, LLVMAttributeFunctionIndex, "nounwind");
  if (options.debug == IR_DEBUG_FULL) // so that a backtrace gets through a failing routine
    add_attribute(function, LLVMAttributeFunctionIndex, "uwtable", ASYNCHRONOUS_TABLES);
  if (options.level == 0 && !options.is_simulated)
    LLVMAddTargetDependentFunctionAttr(function, "frame-pointer", "all");
  // In a library, LLVM must not bring in calls of the C library either: the names may be taken.
  if (options.is_simulated || !emitter->program->main)
    LLVMAddTargetDependentFunctionAttr(function, "no-builtins", "");
  if (options.is_simulated) {
    LLVMAddTargetDependentFunctionAttr(function, "no-jump-tables", "true");
  }
}

LLVMMetadataRef emit_metadata_string(const Emitter *emitter, const char *text) {
  return LLVMMDStringInContext2(emitter->context, text, strlen(text));
}

static void attach(const Emitter *emitter, LLVMValueRef instruction, const char *kind,
                   LLVMMetadataRef node) {
  if (emitter->options.level > 0)
    LLVMSetMetadata(instruction,
                    LLVMGetMDKindIDInContext(emitter->context, kind, (unsigned)strlen(kind)),
                    LLVMMetadataAsValue(emitter->context, node));
}

void emit_metadata(const Emitter *emitter, LLVMValueRef instruction, const char *kind,
                   LLVMMetadataRef *operands, size_t count) {
  attach(emitter, instruction, kind, LLVMMDNodeInContext2(emitter->context, operands, count));
}

static char *class_name(UppAliasClass class) {
  if (class == ALIAS_CLASS_GLOBAL)
    return g_strdup("global");
  if (class == UPP_CLASS_LENGTH)
    return g_strdup("length");
  return g_strdup_printf("%s element, depth %d", class % 2 ? "integer" : "boolean",
                         (class - 1) / 2);
}

// Each class is a type of LLVM's type-based alias analysis, directly under one root.
void emit_alias_class(Emitter *emitter, LLVMValueRef access, UppAliasClass class) {
  LLVMContextRef context = emitter->context;
  LLVMMetadataRef tag = g_hash_table_lookup(emitter->alias_tags, GINT_TO_POINTER(class));
  if (!tag) {
    g_autofree char *name = class_name(class);
    LLVMMetadataRef zero = LLVMValueAsMetadata(LLVMConstNull(emitter->wide));
    LLVMMetadataRef root_name = emit_metadata_string(emitter, "Pseudo-Pascal");
    LLVMMetadataRef root = LLVMMDNodeInContext2(context, &root_name, 1);
    LLVMMetadataRef type = LLVMMDNodeInContext2(
        context, (LLVMMetadataRef[]){emit_metadata_string(emitter, name), root, zero}, 3);
    tag = LLVMMDNodeInContext2(context, (LLVMMetadataRef[]){type, type, zero}, 3);
    g_hash_table_insert(emitter->alias_tags, GINT_TO_POINTER(class), tag);
  }
  attach(emitter, access, "tbaa", tag);
}
