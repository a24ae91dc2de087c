// Debug information. An array is described as a C pointer, which gdb can index. The views use just
// the line table, to tie instructions to the source.
#include "irgen/llvm/emitter.h"

#include <string.h>

enum { DWARF_BOOLEAN = 0x02, DWARF_SIGNED = 0x05, DWARF_VERSION = 4 };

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
      debug->builder, LLVMDWARFSourceLanguageC99, debug->file, WITH_LENGTH("ppc"),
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

static LLVMMetadataRef describe_type(const Emitter *emitter, PpType type) {
  LLVMDIBuilderRef builder = emitter->debug.builder;
  LLVMMetadataRef described =
      type.base == PP_TYPE_BOOLEAN
          ? LLVMDIBuilderCreateBasicType(builder, WITH_LENGTH("boolean"), 8, DWARF_BOOLEAN, 0)
          : LLVMDIBuilderCreateBasicType(builder, WITH_LENGTH("integer"), 32, DWARF_SIGNED, 0);
  uint64_t pointer_bits = 8 * (uint64_t)emitter->program->machine.address_size;
  for (int i = 0; i < type.dimensions; i++)
    described = LLVMDIBuilderCreatePointerType(builder, described, pointer_bits, 0, 0, "", 0);
  return described;
}

static LLVMMetadataRef empty_expression(const Emitter *emitter) {
  return LLVMDIBuilderCreateExpression(emitter->debug.builder, NULL, 0);
}

void debug_describe_global(Emitter *emitter, const UppVariable *variable, LLVMValueRef global) {
  if (emitter->options.debug != IR_DEBUG_FULL)
    return;
  const DebugInfo *debug = &emitter->debug;
  LLVMMetadataRef description = LLVMDIBuilderCreateGlobalVariableExpression(
      debug->builder, debug->unit, WITH_LENGTH(variable->name), "", 0, debug->file,
      (unsigned)variable->origin->name.range.begin.line,
      describe_type(emitter, variable->origin->type), true, empty_expression(emitter), NULL, 0);
  LLVMGlobalSetMetadata(global, LLVMGetMDKindIDInContext(emitter->context, WITH_LENGTH("dbg")),
                        description);
}

static LLVMMetadataRef describe_signature(const Emitter *emitter, const PpRoutine *routine) {
  g_autoptr(GPtrArray) types = g_ptr_array_new();
  g_ptr_array_add(types, routine->result ? describe_type(emitter, routine->result->type) : NULL);
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next)
    g_ptr_array_add(types, describe_type(emitter, formal->type));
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
  if (emitter->options.debug != IR_DEBUG_FULL)
    return;
  const DebugInfo *debug = &emitter->debug;
  const UppRoutine *routine = emitter->current.routine;
  const PpVariable *origin = variable->origin;
  int line = (origin ? origin->name : routine->origin->name).range.begin.line;
  PpType temporary_type = variable->sort == UPP_FLAG ? PP_BOOLEAN : PP_INTEGER;
  LLVMMetadataRef type = describe_type(emitter, origin ? origin->type : temporary_type);
  LLVMMetadataRef description =
      variable->slot < routine->formal_count
          ? LLVMDIBuilderCreateParameterVariable(
                debug->builder, scope(emitter), WITH_LENGTH(variable->name),
                (unsigned)variable->slot + 1, debug->file, (unsigned)line, type, true, 0)
          : LLVMDIBuilderCreateAutoVariable(
                debug->builder, scope(emitter), WITH_LENGTH(variable->name), debug->file,
                (unsigned)line, type, true, origin ? 0 : LLVMDIFlagArtificial, 0);
  LLVMDIBuilderInsertDeclareRecordAtEnd(debug->builder, address, description,
                                        empty_expression(emitter), location(emitter, line),
                                        LLVMGetInsertBlock(emitter->builder));
}

void debug_set_line(Emitter *emitter, int line) {
  if (emitter->debug.builder)
    LLVMSetCurrentDebugLocation2(emitter->builder, location(emitter, line));
}
