// Tells LLVM what is known of the regions of arrays: that they are apart, how long their arrays
// are, and where a single array is.
#include "irgen/llvm/emit/emitter.h"

// A single array has its header just before a cache line, as a large one has in the heap.
enum { CACHE_LINE = 64 };

static LLVMValueRef elements_of(const Emitter *emitter, const Region *region) {
  LLVMTypeRef element = region->element == UPP_FLAG ? emitter->byte : emitter->word;
  unsigned length = (unsigned)region->length->constant;
  if (!region->contents)
    return LLVMConstNull(LLVMArrayType2(element, length));
  g_autofree LLVMValueRef *values = g_new(LLVMValueRef, length);
  for (unsigned i = 0; i < length; i++)
    values[i] = LLVMConstInt(element, (uint32_t)region->contents[i], false);
  return LLVMConstArray2(element, values, length);
}

// Its length is there from the start, since LLVM is told that a length never changes.
static LLVMValueRef add_single(const Emitter *emitter, const Region *region, const char *name) {
  LLVMValueRef parts[] = {
      LLVMConstNull(LLVMArrayType2(emitter->byte, CACHE_LINE - sizeof(int32_t))),
      emit_word(emitter, region->length->constant), elements_of(emitter, region)};
  LLVMValueRef contents =
      LLVMConstStructInContext(emitter->context, parts, G_N_ELEMENTS(parts), false);
  LLVMValueRef global = LLVMAddGlobal(emitter->module, LLVMTypeOf(contents), name);
  LLVMSetInitializer(global, contents);
  LLVMSetGlobalConstant(global, region->contents != NULL);
  LLVMSetLinkage(global, LLVMInternalLinkage);
  LLVMSetAlignment(global, CACHE_LINE);
  return global;
}

LLVMValueRef emit_single_array(const Emitter *emitter, const Region *region) {
  if (!region || !region->is_single || !emitter->options.platform.has_room_for_arrays)
    return NULL;
  g_autofree char *name = g_strdup_printf("array.%s.%d", region->name, region->number);
  LLVMValueRef global = LLVMGetNamedGlobal(emitter->module, name);
  LLVMValueRef offset = emit_word(emitter, CACHE_LINE);
  return LLVMConstInBoundsGEP2(emitter->byte, global ? global : add_single(emitter, region, name),
                               &offset, 1);
}

IrSingleArray ir_single_array(LLVMValueRef global) {
  LLVMTypeRef type = LLVMGlobalGetValueType(global);
  if (!g_str_has_prefix(ir_name(global), "array.") || LLVMGetTypeKind(type) != LLVMStructTypeKind)
    return (IrSingleArray){0};
  LLVMTypeRef elements = LLVMStructGetTypeAtIndex(type, LLVMCountStructElementTypes(type) - 1);
  return (IrSingleArray){(int32_t)LLVMGetArrayLength2(elements), CACHE_LINE,
                         LLVMGetIntTypeWidth(LLVMGetElementType(elements)) == 8 ? PPC_BOOLEANS
                                                                                : PPC_INTEGERS};
}

bool is_in_table(const Emitter *emitter, const UppExpr *array) {
  const Region *region = arrays_region(emitter->facts->arrays, array);
  return region && region->contents && emit_single_array(emitter, region);
}

LLVMValueRef emit_indexed_array(Emitter *emitter, const UppExpr *array, bool call_follows) {
  LLVMValueRef single =
      array->kind == UPP_VARIABLE
          ? emit_single_array(emitter, arrays_region_if_allocated(emitter->facts->arrays, array))
          : NULL;
  return single ? single : emit_operand(emitter, array, call_follows);
}

// A row's header is seldom on the same cache line as its element, so it is better not read.
static LLVMValueRef emit_row_length(Emitter *emitter, const UppExpr *array, LLVMValueRef value) {
  const Region *region = arrays_region(emitter->facts->arrays, array);
  if (array->kind != UPP_LOAD || !emitter->options.speculator || !region || !region->length ||
      !upp_is_constant(region->length))
    return emit_length(emitter, value);
  LLVMValueRef is_nil = LLVMBuildICmp(emitter->builder, LLVMIntEQ, value,
                                      emit_constant(emitter, UPP_ADDRESS, 0), "is_nil");
  return LLVMBuildSelect(emitter->builder, is_nil, emit_word(emitter, 0),
                         emit_expr(emitter, region->length), "length");
}

// Arrays that share a length then share their checks, and a loop's own test may prove them.
LLVMValueRef emit_length_of(Emitter *emitter, const UppExpr *array, LLVMValueRef value) {
  const Arrays *arrays = emitter->facts->arrays;
  const Region *region = arrays_region_if_allocated(arrays, array);
  bool is_in_kernel = !emitter->current.roots; // which has few of the program's variables
  const UppExpr *known =
      region && !is_in_kernel ? arrays_length_in(arrays, region, emitter->current.routine) : NULL;
  if (!known)
    return emit_row_length(emitter, array, value);
  LLVMValueRef length = emit_expr(emitter, known);
  if (known->kind == UPP_VARIABLE && known->variable->is_global)
    emit_range(emitter, length, PPC_MAX_LENGTH);
  return length;
}

// A region's class lies under that of its sort, which stands for any region.
void emit_element_class(Emitter *emitter, LLVMValueRef instruction, const UppExpr *array,
                        UppSort element) {
  const Region *region = arrays_region(emitter->facts->arrays, array);
  emit_alias_subclass(emitter, instruction, element, region ? region->number : -1);
}
