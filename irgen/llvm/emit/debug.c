// Debug information. The language is Pascal, so gdb reads `=` as a comparison everywhere. The views
// use just the line table, to tie instructions to the source.
#include "irgen/llvm/emit/emitter.h"

#include <string.h>

enum { DWARF_BOOLEAN = 0x02, DWARF_SIGNED = 0x05, DWARF_CHARACTER = 0x08, DWARF_VERSION = 4 };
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
      options.is_optimised, WITH_LENGTH(""), 0, WITH_LENGTH(""),
      options.debug >= IR_DEBUG_VARIABLES ? LLVMDWARFEmissionFull : LLVMDWARFEmissionLineTablesOnly,
      0, false, false, WITH_LENGTH(""), WITH_LENGTH(""));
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

// Levels of array, and the sort inside them.
typedef struct {
  int dimensions;
  UppSort innermost;
} Shape;

// Only a debugger needs to see inside an array, and UPP's text does not say what one holds.
static Shape shape_of(const Emitter *emitter, const UppVariable *variable) {
  bool is_known = variable->dimensions && emitter->options.debug == IR_DEBUG_FULL;
  return is_known ? (Shape){variable->dimensions, variable->innermost} : (Shape){0, variable->sort};
}

static LLVMMetadataRef describe_scalar(const Emitter *emitter, UppSort sort) {
  LLVMDIBuilderRef builder = emitter->debug.builder;
  uint64_t address_bits = 8 * (uint64_t)emitter->program->machine.address_size;
  if (sort == UPP_ADDRESS)
    return LLVMDIBuilderCreatePointerType(builder, NULL, address_bits, 0, 0, "", 0);
  if (sort == UPP_FLAG)
    return LLVMDIBuilderCreateBasicType(builder, WITH_LENGTH("boolean"), 8, DWARF_BOOLEAN, 0);
  if (sort == UPP_BYTE)
    return LLVMDIBuilderCreateBasicType(builder, WITH_LENGTH("byte"), 8, DWARF_CHARACTER, 0);
  return LLVMDIBuilderCreateBasicType(builder, WITH_LENGTH("integer"), 32, DWARF_SIGNED, 0);
}

static LLVMMetadataRef describe_element(Emitter *emitter, Shape shape);

// An array is described as the elements themselves, so that gdb prints them.
static LLVMMetadataRef describe_type(Emitter *emitter, Shape shape) {
  if (shape.dimensions == 0)
    return describe_scalar(emitter, shape.innermost);
  LLVMMetadataRef indexes = describe_indexes(emitter);
  LLVMMetadataRef element =
      describe_element(emitter, (Shape){shape.dimensions - 1, shape.innermost});
  LLVMMetadataRef array =
      LLVMDIBuilderCreateArrayType(emitter->debug.builder, 0, 0, element, &indexes, 1);
  g_autoptr(GString) name = g_string_new("");
  for (int i = 0; i < shape.dimensions; i++)
    g_string_append(name, "array of ");
  g_string_append(name, shape.innermost == UPP_FLAG   ? "boolean"
                        : shape.innermost == UPP_BYTE ? "byte"
                                                      : "integer");
  return LLVMDIBuilderCreateTypedef(emitter->debug.builder, array, name->str, name->len, NULL, 0,
                                    NULL, 0);
}

// An element or a result holds an array's address.
static LLVMMetadataRef describe_element(Emitter *emitter, Shape shape) {
  LLVMMetadataRef described = describe_type(emitter, shape);
  return shape.dimensions == 0 ? described
                               : LLVMDIBuilderCreateReferenceType(emitter->debug.builder,
                                                                  DWARF_REFERENCE_TYPE, described);
}

// So does a variable, which is why the debugger must follow it.
static LLVMMetadataRef describe_place(const Emitter *emitter, const UppVariable *variable) {
  uint64_t follow = DWARF_DEREFERENCE;
  return LLVMDIBuilderCreateExpression(emitter->debug.builder, &follow,
                                       shape_of(emitter, variable).dimensions > 0);
}

void debug_describe_global(Emitter *emitter, const UppVariable *variable, LLVMValueRef global) {
  if (emitter->options.debug != IR_DEBUG_FULL || upp_is_temporary(variable))
    return;
  const DebugInfo *debug = &emitter->debug;
  LLVMMetadataRef description = LLVMDIBuilderCreateGlobalVariableExpression(
      debug->builder, debug->unit, WITH_LENGTH(variable->name), "", 0, debug->file,
      (unsigned)variable->position.line, describe_type(emitter, shape_of(emitter, variable)), true,
      describe_place(emitter, variable), NULL, 0);
  LLVMGlobalSetMetadata(global, LLVMGetMDKindIDInContext(emitter->context, WITH_LENGTH("dbg")),
                        description);
}

static LLVMMetadataRef describe_signature(Emitter *emitter, const UppRoutine *routine) {
  g_autoptr(GPtrArray) types = g_ptr_array_new();
  g_ptr_array_add(types, routine->result
                             ? describe_element(emitter, shape_of(emitter, routine->result))
                             : NULL);
  for (const UppVariable *formal = routine->variables;
       formal && formal->slot < routine->formal_count; formal = formal->next)
    g_ptr_array_add(types, describe_element(emitter, shape_of(emitter, formal)));
  return LLVMDIBuilderCreateSubroutineType(emitter->debug.builder, emitter->debug.file,
                                           (LLVMMetadataRef *)types->pdata, types->len, 0);
}

void debug_start_function(Emitter *emitter, const char *name, int line) {
  const DebugInfo *debug = &emitter->debug;
  if (!debug->builder)
    return;
  LLVMMetadataRef signature = describe_signature(emitter, emitter->current.routine);
  LLVMSetSubprogram(emitter->current.function,
                    LLVMDIBuilderCreateFunction(debug->builder, debug->file, WITH_LENGTH(name), "",
                                                0, debug->file, (unsigned)line, signature, false,
                                                true, (unsigned)line, LLVMDIFlagPrototyped,
                                                emitter->options.is_optimised));
  LLVMSetCurrentDebugLocation2(emitter->builder, NULL);
}

static LLVMMetadataRef scope(const Emitter *emitter) {
  return LLVMGetSubprogram(emitter->current.function);
}

static LLVMMetadataRef location(const Emitter *emitter, Position position) {
  return LLVMDIBuilderCreateDebugLocation(emitter->context, (unsigned)position.line,
                                          (unsigned)position.column, scope(emitter), NULL);
}

void debug_describe_local(Emitter *emitter, const UppVariable *variable) {
  if (emitter->options.debug < IR_DEBUG_VARIABLES ||
      (emitter->options.debug == IR_DEBUG_FULL && upp_is_temporary(variable)))
    return;
  const DebugInfo *debug = &emitter->debug;
  const UppRoutine *routine = emitter->current.routine;
  int line = variable->position.line;
  LLVMMetadataRef type = describe_type(emitter, shape_of(emitter, variable));
  LLVMMetadataRef description =
      variable->slot < routine->formal_count
          ? LLVMDIBuilderCreateParameterVariable(
                debug->builder, scope(emitter), WITH_LENGTH(variable->name),
                (unsigned)variable->slot + 1, debug->file, (unsigned)line, type, true, 0)
          : LLVMDIBuilderCreateAutoVariable(debug->builder, scope(emitter),
                                            WITH_LENGTH(variable->name), debug->file,
                                            (unsigned)line, type, true, 0, 0);
  LLVMDIBuilderInsertDeclareRecordAtEnd(debug->builder, emit_variable_address(emitter, variable),
                                        description, describe_place(emitter, variable),
                                        location(emitter, (Position){.line = line}),
                                        LLVMGetInsertBlock(emitter->builder));
}

void debug_set_position(Emitter *emitter, Position position) {
  if (emitter->debug.builder)
    LLVMSetCurrentDebugLocation2(emitter->builder, location(emitter, position));
}

void debug_set_line(Emitter *emitter, int line) {
  debug_set_position(emitter, (Position){.line = line});
}
