// Debug information. The language is Pascal, so gdb reads `=` as a comparison everywhere. The views
// use just the line table, to tie instructions to the source.
#include "irgen/llvm/emitter.h"

#include <string.h>

enum { DWARF_BOOLEAN = 0x02, DWARF_SIGNED = 0x05, DWARF_VERSION = 4 };
enum { DWARF_DEREFERENCE = 0x06, DWARF_REFERENCE_TYPE = 0x10 };

#define WITH_LENGTH(text) (text), strlen(text)

static void add_module_flag(Emitter *emitter, const char *name, unsigned value) {
  LLVMAddModuleFlag(emitter->module, LLVMModuleFlagBehaviorWarning, WITH_LENGTH(name),
                    LLVMValueAsMetadata(emit_word(emitter, (int32_t)value)));
}

void debug_start(Emitter *emitter) {
  IrOptions options = emitter->options;
  if (options.debug == IR_DEBUG_NONE)
    return;
  DebugInfo *debug = &emitter->debug;
  g_autofree char *folder = g_get_current_dir();
  debug->builder = LLVMCreateDIBuilder(emitter->module);
  debug->file = LLVMDIBuilderCreateFile(debug->builder, WITH_LENGTH(emitter->program->source->name),
                                        WITH_LENGTH(folder));
  debug->unit = LLVMDIBuilderCreateCompileUnit(
      debug->builder, LLVMDWARFSourceLanguagePascal83, debug->file, WITH_LENGTH("ppc"),
      options.level > 0, WITH_LENGTH(""), 0, WITH_LENGTH(""),
      options.debug == IR_DEBUG_FULL ? LLVMDWARFEmissionFull : LLVMDWARFEmissionLineTablesOnly, 0,
      false, false, WITH_LENGTH(""), WITH_LENGTH(""));
  add_module_flag(emitter, "Debug Info Version", LLVMDebugMetadataVersion());
  add_module_flag(emitter, "Dwarf Version", DWARF_VERSION);
}

void debug_finish(Emitter *emitter) {
  if (!emitter->debug.builder)
    return;
  LLVMDIBuilderFinalize(emitter->debug.builder);
  LLVMDisposeDIBuilder(emitter->debug.builder);
}

// The indexes of any array: from 0, and as many as the word before it says. LLVM 19's C API cannot
// build such a node, but it can read one.
static LLVMMetadataRef describe_indexes(Emitter *emitter) {
  const char *const TEXT = "!indexes = !{!0}\n!0 = !DISubrange(lowerBound: 0, count: !DIExpression("
                           "DW_OP_push_object_address, DW_OP_constu, 4, DW_OP_minus, "
                           "DW_OP_deref_size, 4))";
  if (emitter->debug.indexes)
    return emitter->debug.indexes;
  LLVMContextSetDiscardValueNames(emitter->context, false);
  LLVMModuleRef module = ir_parse_own_text(emitter->context, TEXT);
  LLVMContextSetDiscardValueNames(emitter->context, !emitter->options.keeps_names);
  LLVMValueRef node;
  LLVMGetNamedMetadataOperands(module, "indexes", &node);
  LLVMDisposeModule(module);
  return emitter->debug.indexes = LLVMValueAsMetadata(node);
}

static LLVMMetadataRef describe_element(Emitter *emitter, PpType type);

// An array is described as the elements themselves, so that gdb prints them.
static LLVMMetadataRef describe_type(Emitter *emitter, PpType type) {
  LLVMDIBuilderRef builder = emitter->debug.builder;
  if (type.dimensions == 0 && type.base == PP_TYPE_BOOLEAN)
    return LLVMDIBuilderCreateBasicType(builder, WITH_LENGTH("boolean"), 8, DWARF_BOOLEAN, 0);
  if (type.dimensions == 0)
    return LLVMDIBuilderCreateBasicType(builder, WITH_LENGTH("integer"), 32, DWARF_SIGNED, 0);
  LLVMMetadataRef indexes = describe_indexes(emitter);
  LLVMMetadataRef array = LLVMDIBuilderCreateArrayType(
      builder, 0, 0, describe_element(emitter, pp_element_type(type)), &indexes, 1);
  g_autofree char *name = pp_type_name(type);
  return LLVMDIBuilderCreateTypedef(builder, array, WITH_LENGTH(name), NULL, 0, NULL, 0);
}

// An element or a result holds an array's address.
static LLVMMetadataRef describe_element(Emitter *emitter, PpType type) {
  LLVMMetadataRef described = describe_type(emitter, type);
  return type.dimensions == 0 ? described
                              : LLVMDIBuilderCreateReferenceType(emitter->debug.builder,
                                                                 DWARF_REFERENCE_TYPE, described);
}

// So does a variable, which is why the debugger must follow it.
static LLVMMetadataRef describe_place(const Emitter *emitter, const UppVariable *variable) {
  uint64_t follow = DWARF_DEREFERENCE;
  return LLVMDIBuilderCreateExpression(emitter->debug.builder, &follow,
                                       variable->sort == UPP_ADDRESS);
}

void debug_describe_global(Emitter *emitter, const UppVariable *variable, LLVMValueRef global) {
  if (emitter->options.debug != IR_DEBUG_FULL)
    return;
  const DebugInfo *debug = &emitter->debug;
  LLVMMetadataRef description = LLVMDIBuilderCreateGlobalVariableExpression(
      debug->builder, debug->unit, WITH_LENGTH(variable->name), "", 0, debug->file,
      (unsigned)variable->origin->name.range.begin.line,
      describe_type(emitter, variable->origin->type), true, describe_place(emitter, variable), NULL,
      0);
  LLVMGlobalSetMetadata(global, LLVMGetMDKindIDInContext(emitter->context, WITH_LENGTH("dbg")),
                        description);
}

static LLVMMetadataRef describe_signature(Emitter *emitter, const PpRoutine *routine) {
  g_autoptr(GPtrArray) types = g_ptr_array_new();
  g_ptr_array_add(types, routine->result ? describe_element(emitter, routine->result->type) : NULL);
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next)
    g_ptr_array_add(types, describe_element(emitter, formal->type));
  return LLVMDIBuilderCreateSubroutineType(emitter->debug.builder, emitter->debug.file,
                                           (LLVMMetadataRef *)types->pdata, types->len, 0);
}

void debug_start_function(Emitter *emitter, const char *name, int line) {
  const DebugInfo *debug = &emitter->debug;
  if (!debug->builder)
    return;
  LLVMMetadataRef signature = describe_signature(emitter, emitter->current.routine->origin);
  LLVMSetSubprogram(emitter->current.function,
                    LLVMDIBuilderCreateFunction(debug->builder, debug->file, WITH_LENGTH(name), "",
                                                0, debug->file, (unsigned)line, signature, false,
                                                true, (unsigned)line, LLVMDIFlagPrototyped,
                                                emitter->options.level > 0));
  LLVMSetCurrentDebugLocation2(emitter->builder, NULL);
}

static LLVMMetadataRef scope(const Emitter *emitter) {
  return LLVMGetSubprogram(emitter->current.function);
}

static LLVMMetadataRef location(const Emitter *emitter, int line) {
  return LLVMDIBuilderCreateDebugLocation(emitter->context, (unsigned)line, 0, scope(emitter),
                                          NULL);
}

void debug_describe_local(Emitter *emitter, const UppVariable *variable, LLVMValueRef address) {
  if (emitter->options.debug != IR_DEBUG_FULL || !variable->origin)
    return;
  const DebugInfo *debug = &emitter->debug;
  const UppRoutine *routine = emitter->current.routine;
  const PpVariable *origin = variable->origin;
  int line = origin->name.range.begin.line;
  LLVMMetadataRef type = describe_type(emitter, origin->type);
  LLVMMetadataRef description =
      variable->slot < routine->formal_count
          ? LLVMDIBuilderCreateParameterVariable(
                debug->builder, scope(emitter), WITH_LENGTH(variable->name),
                (unsigned)variable->slot + 1, debug->file, (unsigned)line, type, true, 0)
          : LLVMDIBuilderCreateAutoVariable(debug->builder, scope(emitter),
                                            WITH_LENGTH(variable->name), debug->file,
                                            (unsigned)line, type, true, 0, 0);
  LLVMDIBuilderInsertDeclareRecordAtEnd(debug->builder, address, description,
                                        describe_place(emitter, variable), location(emitter, line),
                                        LLVMGetInsertBlock(emitter->builder));
}

void debug_set_line(Emitter *emitter, int line) {
  if (emitter->debug.builder)
    LLVMSetCurrentDebugLocation2(emitter->builder, location(emitter, line));
}
